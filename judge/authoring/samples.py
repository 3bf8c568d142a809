"""Lets the reference write the outputs that a problem's samples lack."""

import contextlib
from pathlib import Path

from msgspec.structs import replace

from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem
from judge.core.problem import Problem, Test
from judge.core.streams import content_of, size_of
from judge.core.verdict import Verdict
from judge.engine.session import Session
from judge.errors import UsageError
from judge.languages.host import Host
from judge.problem.loader import load_despite_faults
from judge.problem.search import is_zip
from judge.text.yaml_editing import KeyPath, set_texts

MAX_SAMPLE_BYTES = 64 << 10


def fill_samples(path: Path) -> list[int]:
    """Returns the numbers of the samples that it wrote to. What a person wrote is never replaced."""
    problem, findings = load_despite_faults(path)
    key = "dialogue" if problem.interactor else "output"
    tests = [test for test in problem.tests if test.is_sample]
    lacking = {
        place: tests[place]
        for place, sample in enumerate(problem.definition.samples)
        if not (sample.dialogue if problem.interactor else sample.output)
    }
    if not lacking:
        return []
    if is_zip(path):
        raise UsageError(f"{path} is a zip, which cannot be edited. Unpack it first.")
    # After any other fault, a sample may not be at the place in the file that it has here.
    if others := [it for it in findings if f"lacks the key '{key}'" not in it.message]:
        raise BrokenProblem(*others)
    if not problem.reference:
        message = "nothing can write the samples' outputs. Add a reference to 'solutions'."
        raise BrokenProblem(problem.finding(problem.lines.get("samples"), message))
    host = Host.detect(hide=[problem.folder, problem.folder.parent])
    with contextlib.closing(Session(problem, host)) as session:
        write = _dialogue if problem.interactor else _output
        made = {place: write(session, replace(it, answer=None)) for place, it in lacking.items()}
    texts: dict[KeyPath, str] = {
        ("samples", place, key): text
        for place, text in made.items()
        if text or f"samples.{place}.{key}" not in problem.lines
    }
    if texts:
        set_texts(problem.folder / DEFINITION, texts)
    return [int(place) + 1 for _, place, _ in texts]


def _output(session: Session, test: Test) -> str:
    with session.data.open(test) as files:
        if size_of(files.answer) > MAX_SAMPLE_BYTES:
            raise _unfit(session.problem, test, "its output is over 64 KiB. Make it smaller")
        lines = content_of(files.answer).decode(errors="replace").rstrip().split("\n")
    # Trailing whitespace never counts, and editors would strip it from the file anyway.
    return "".join(f"{line.rstrip()}\n" for line in lines) if any(lines) else ""


def _dialogue(session: Session, test: Test) -> str:
    run = session.run(session.jury.built_reference(), test)
    if run.result.verdict is not Verdict.AC:
        why = f"the reference gets {run.result.verdict}. {run.result.message} Mend it"
        raise _unfit(session.problem, test, why)
    if not all(line.startswith(("<", ">")) for line in run.output.splitlines()):
        raise _unfit(session.problem, test, "its dialogue is too long to show. Make it smaller")
    return run.output


def _unfit(problem: Problem, test: Test, why: str) -> BrokenProblem:
    return BrokenProblem(problem.finding_at(test, f"{test.name} cannot be filled in: {why}."))

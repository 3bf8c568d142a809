"""A problem to read, with sample outputs even where only its reference can give them."""

import contextlib
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import Sample
from judge.core.problem import Problem, Test
from judge.core.streams import content_of
from judge.errors import JudgeError
from judge.problem.loader import load_to_read


def load_with_sample_outputs(path: Path) -> Problem:
    problem = load_to_read(path)
    samples = problem.definition.samples
    if problem.interactor or not problem.reference or all(it.output is not None for it in samples):
        return problem
    from judge.engine.session import Session  # which most statements need not load
    from judge.languages.host import Host

    def answered(sample: Sample) -> Sample:
        test = Test("sample", "samples", sample.input, sample.output, is_transient=True)
        with session.data.open(test) as files:
            return replace(sample, output=content_of(files.answer).decode(errors="replace"))

    try:
        with contextlib.closing(Session(problem, Host.detect(hide=[problem.folder]))) as session:
            samples = [answered(sample) for sample in samples]
    except JudgeError as error:
        return replace(
            problem, notes=(*problem.notes, f"The samples' outputs are missing. {error}")
        )
    return replace(problem, definition=replace(problem.definition, samples=samples))

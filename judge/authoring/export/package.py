"""The package as a whole: its settings and data, and its place on disk."""

import contextlib
import itertools
import math
import os
import re
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path

import yaml

from judge.authoring.export.names import numbered, package_name
from judge.authoring.export.programs import has_own_validation, included_files, validator_files
from judge.authoring.export.solutions import submission_files
from judge.authoring.export.statement import statement_files
from judge.core.hashing import cache_key
from judge.core.problem import Group, Problem, Test
from judge.engine.options import Listener
from judge.engine.parallel import core_count
from judge.engine.session import Session
from judge.errors import UsageError
from judge.languages.host import Host
from judge.problem.icpc.loader import EXPORT_NOTE
from judge.storage.cache import file_digest
from judge.storage.locations import make_output_folder
from judge.storage.problem_folders import is_library_checker
from judge.storage.streams import save_as

# `verify` holds accepted solutions to half the limit, so a limit measured this way is no higher.
TIME_MULTIPLIER = 2
SCORE_DECIMALS = 6  # as many as the format's grader keeps
NOTE = """Written by `judge export`. The time limit was set for CPython, not PyPy.
A later export replaces this folder only while its files still have this fingerprint:
"""


def export(problem: Problem, out: Path, jobs: int | None, tell: Listener) -> tuple[Path, list[str]]:
    """Returns the package's folder, and notes on what it leaves out."""
    if problem.package:
        raise UsageError(f"{problem.id} is an ICPC package already. Copy it as it is.")
    if is_library_checker(problem.folder):
        raise UsageError(f"{problem.id} is Library Checker's. Write its tests with `judge data`.")
    if problem.definition.named_files():
        raise UsageError(
            f"{problem.id} reads or writes named files, which an ICPC package cannot ask for. "
            "Remove 'files' from a copy, and have its solutions use standard input and output."
        )
    make_output_folder(out)
    target = out / package_name(problem.id)
    if os.path.lexists(target) and not _is_untouched_export(target):
        raise UsageError(
            f"{target} was not written by the judge, or has been edited since. "
            "Move it away, or choose another --out. Nothing was changed."
        )
    notes: list[str] = []
    files = {
        **dict(_settings_files(problem)),
        **{name: _as_yaml(settings) for name, settings in _group_settings(problem)},
        **statement_files(problem, notes),
        **dict(validator_files(problem)),
        **dict(included_files(problem, notes)),
        **{f"attachments/{file.name}": file.read_bytes() for file in problem.starter_files},
    }
    host = Host.detect(hide=[problem.folder, problem.folder.parent, out])
    with contextlib.closing(Session(problem, host)) as session:
        jobs = jobs or core_count()
        session.prepare(jobs, tell)
        files.update(submission_files(session, _subtasks(problem), jobs, notes))
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as temporary:
            draft = Path(temporary, "new")
            for name, content in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
                if name.endswith(("/build", "/run")):
                    (draft / name).chmod(0o755)
            _write_data(session, draft / "data")
            (draft / EXPORT_NOTE).write_bytes(f"{NOTE}{_fingerprint(draft)}\n".encode())
            if target.exists():
                target.rename(Path(temporary, "old"))
            draft.rename(target)
    return target, notes


def _secret_groups(problem: Problem) -> dict[str, Group]:
    """By folder. The format demands secret tests, so samples stand in if there are no others."""
    groups = [group for group in problem.groups if not group.tests[0].is_sample] or problem.groups
    return {
        f"secret/{numbered(place, len(groups), group.name)}": group
        for place, group in enumerate(groups)
    }


def _subtasks(problem: Problem) -> set[str]:
    """The secret groups, if a program can get part of the score."""
    groups = _secret_groups(problem).values()
    scored = [group for group in groups if group.points]
    has_partial_scores = len(scored) > 1 or any(group.has_partial_credit for group in scored)
    return {group.name for group in groups} if has_partial_scores else set()


def _settings_files(problem: Problem) -> Iterator[tuple[str, bytes]]:
    definition, limits = problem.definition, problem.definition.limits
    settings: dict[str, object] = {
        "name": definition.title,
        "uuid": str(uuid.UUID(cache_key(problem.id, definition.title)[:32], version=4)),
        "type": "scoring",
        "grading": {"show_test_data_groups": True},
        "keywords": " ".join(re.sub(r"\s+", "-", tag) for tag in definition.tags),
        "limits": {
            "memory": limits.memory,
            "output": math.ceil(limits.output),
            "time_multiplier": TIME_MULTIPLIER,
        },
    }
    if has_own_validation(problem):
        settings["validation"] = "custom interactive" if problem.interactor else "custom"
    elif not definition.checker.ignore_case:
        settings["validator_flags"] = "case_sensitive"
    yield "problem.yaml", _as_yaml(settings)
    yield ".timelimit", f"{limits.time:g}\n".encode()


def _group_settings(problem: Problem) -> Iterator[tuple[str, dict[str, object]]]:
    """The first failure gives the verdict, and each group its own points, as in our own format."""
    groups = _secret_groups(problem)
    # Rounding the running total keeps six shares of 100 from adding up to more than that.
    sums = itertools.accumulate((group.points for group in groups.values()), initial=0)
    totals = [round(total, SCORE_DECIMALS) for total in sums]
    whole = {"on_reject": "continue", "grader_flags": "first_error sum", "range": f"0 {totals[-1]}"}
    if _subtasks(problem):  # the format discards the score of whatever is not AC
        yield "data/testdata.yaml", {**whole, "grader_flags": "first_error sum ignore_sample"}
        yield (
            "data/secret/testdata.yaml",
            {"grader_flags": "first_error sum accept_if_any_accepted"},
        )
    else:
        yield "data/testdata.yaml", {**whole}
    if (first := problem.groups[0]).tests[0].is_sample:
        yield "data/sample/testdata.yaml", _rules_of(first, 0)
    for folder, (before, after) in zip(groups, itertools.pairwise(totals), strict=True):
        points = round(after - before, SCORE_DECIMALS)
        yield f"data/{folder}/testdata.yaml", _rules_of(groups[folder], points)


def _rules_of(group: Group, points: float) -> dict[str, object]:
    rules: dict[str, object] = {
        "on_reject": "break",
        "grader_flags": "first_error min",
        "range": f"0 {points}",
        "accept_score": points,
        "input_validator_flags": f"--group {group.name}",
    }
    if points and group.has_partial_credit:
        rules |= {
            "on_reject": "continue",
            "grader_flags": "first_error sum accept_if_any_accepted",
            "accept_score": points / len(group.tests),
        }
    return rules


def _as_yaml(settings: dict[str, object]) -> bytes:
    given = {key: value for key, value in settings.items() if value != ""}
    return yaml.safe_dump(given, sort_keys=False, allow_unicode=True).encode()


def _write_data(session: Session, data: Path) -> None:
    def write(folder: Path, tests: list[Test]) -> list[Path]:
        stems = [folder / numbered(place, len(tests), it.name) for place, it in enumerate(tests)]
        for stem, test in zip(stems, tests, strict=True):
            with session.data.open(test) as files:
                save_as(files.input, stem.with_suffix(".in"))
                save_as(files.answer, stem.with_suffix(".ans"))
        return stems

    problem = session.problem
    stems = write(data / "sample", [test for test in problem.tests if test.is_sample])
    for stem, sample in zip(stems, problem.definition.samples, strict=True):
        if problem.interactor:
            lines = re.findall(r"(?m)^([<>]) ?(.*)", sample.dialogue)
            transcript = "".join(f"{speaker}{said}\n" for speaker, said in lines)
            stem.with_suffix(".interaction").write_bytes(transcript.encode())
    for folder, group in _secret_groups(problem).items():
        write(data / folder, group.tests)


def _is_untouched_export(folder: Path) -> bool:
    note = folder / EXPORT_NOTE
    return note.is_file() and note.read_bytes() == f"{NOTE}{_fingerprint(folder)}\n".encode()


def _fingerprint(folder: Path) -> str:
    files = sorted(it for it in folder.rglob("*") if it.is_file() and it != folder / EXPORT_NOTE)
    return cache_key([(it.relative_to(folder).as_posix(), file_digest(it)) for it in files])

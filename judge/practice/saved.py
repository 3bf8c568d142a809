"""Counterexamples, kept as NAME.in and NAME.ans for `judge test` to replay."""

import contextlib
import os
from pathlib import Path

from msgspec.structs import replace

from judge import locations
from judge.cache import digest_of
from judge.engine.report import Counterexample
from judge.practice.search import KEPT_BYTES
from judge.problem.model import Problem, Test

REPLAYED = 5


def save(problem: Problem, example: Counterexample) -> Counterexample:
    """Returns the example with its path, or as it was if it cannot be saved."""
    if max(len(example.input), len(example.expected)) >= KEPT_BYTES:
        return example  # it is clipped, so no longer an input
    path = _folder(problem) / f"{digest_of([example.input.encode()])[:8]}.in"
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file, text in (path.with_suffix(".ans"), example.expected), (path, example.input):
            draft = file.with_suffix(f".{os.getpid()}")
            draft.write_text(text, encoding="utf-8")
            draft.replace(file)
        return replace(example, saved_as=str(path))
    return example


def saved_tests(problem: Problem) -> list[Test]:
    """The newest few. A reference answers them afresh, in case the problem has changed."""
    newest = sorted(_folder(problem).glob("*.in"), key=os.path.getmtime, reverse=True)[:REPLAYED]
    can_answer = problem.reference or problem.interactor
    return [
        Test(f"saved-{path.stem}", "saved", path, None if can_answer else path.with_suffix(".ans"))
        for path in newest
    ]


def _folder(problem: Problem) -> Path:
    return locations.data_folder() / "counterexamples" / problem.id

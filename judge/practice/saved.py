"""Counterexamples, kept for `judge test` to replay. Answers are not kept, as they could go stale."""

import contextlib
import itertools
import os
from pathlib import Path

from msgspec.structs import replace

from judge.core.hashing import cache_key
from judge.core.problem import Problem, Test
from judge.core.report import Counterexample
from judge.engine.session import KEPT_BYTES
from judge.storage import locations
from judge.storage.replacing import move_into_place

REPLAYED = 5
SAVED = "saved"
REMEMBERED = "failed-test"


def save(problem: Problem, example: Counterexample) -> Counterexample:
    """Returns the example with its path, or as it was if it cannot be saved."""
    if len(example.input) >= KEPT_BYTES:
        return example  # it is clipped, so no longer an input
    if problem.is_improvised and problem.sample_prefix:
        return _save_as_sample(problem.sample_prefix, example, problem.can_answer)
    name = (example.test or "").replace("/", "-") or f"{SAVED}-{cache_key(example.input)[:8]}"
    path = _folder(problem) / f"{name}.in"
    with contextlib.suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(example.input.encode())
        move_into_place(draft, path)
        return replace(example, saved_as=str(path))
    return example


def _save_as_sample(prefix: Path, example: Counterexample, has_answer: bool) -> Counterexample:
    """Among the user's own files, of which none is overwritten."""
    files = {".in": example.input.encode()}
    if has_answer and len(example.expected) < KEPT_BYTES:
        files[".out"] = example.expected.encode()
    with contextlib.suppress(OSError):
        for number in itertools.count(1):
            wanted = {Path(f"{prefix}-{number}{suffix}"): it for suffix, it in files.items()}
            taken = [Path(f"{prefix}-{number}{suffix}") for suffix in (".in", ".out", ".ans")]
            if not any(map(os.path.lexists, taken)):
                for path, content in wanted.items():
                    with open(path, "xb") as file:
                        file.write(content)
            if all(path.is_file() and path.read_bytes() == it for path, it in wanted.items()):
                return replace(example, saved_as=str(taken[0]))
    return example


def remember(problem: Problem, test: Test) -> None:
    """A failed test of the problem's own, too large to replay unasked."""
    with contextlib.suppress(OSError):
        _folder(problem).mkdir(mode=0o700, parents=True, exist_ok=True)
        (_folder(problem) / REMEMBERED).write_bytes(test.name.encode())


def remembered_tests(problem: Problem) -> list[Test]:
    try:
        name = (_folder(problem) / REMEMBERED).read_bytes()
    except OSError:
        return []
    return [test for test in problem.tests if test.name.encode() == name]


def saved_tests(problem: Problem) -> list[Test]:
    """The newest few. One that was a test of the problem's own is replayed as that test."""
    own = {test.file_name: test for test in problem.tests}
    newest = sorted(_folder(problem).glob("*.in"), key=os.path.getmtime, reverse=True)[:REPLAYED]
    return [
        own.get(path.stem) or problem.test_of(path, path.stem, SAVED)
        for path in newest
        if path.stem in own or problem.can_answer
    ]


def _folder(problem: Problem) -> Path:
    """Two courses may each have a problem of this id."""
    name = f"{problem.id}-{cache_key(str(problem.folder.resolve()))[:6]}"
    return locations.data_folder() / "counterexamples" / name

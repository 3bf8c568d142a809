"""Writes a problem's tests as files."""

import contextlib
from pathlib import Path

from judge.core.problem import Problem
from judge.engine.options import Listener
from judge.engine.parallel import core_count
from judge.engine.session import Session
from judge.errors import UsageError
from judge.languages.host import Host
from judge.storage.locations import make_output_folder
from judge.storage.streams import save_as


def write_data(problem: Problem, out: Path, jobs: int | None, tell: Listener) -> None:
    """Files of the same names are replaced, and all others are left alone."""
    if out.resolve().is_relative_to((problem.folder / problem.tests_folder).resolve()):
        raise UsageError(f"{out} holds the problem's hand-written tests. Choose another folder.")
    make_output_folder(out)
    host = Host.detect(hide=[problem.folder, problem.folder.parent, out])
    with contextlib.closing(Session(problem, host)) as session:
        session.prepare(jobs or core_count(), tell)
        for test in problem.tests:
            with session.data.open(test) as files:
                for suffix, content in (".in", files.input), (".ans", files.answer):
                    save_as(content, out / f"{test.file_name}{suffix}")

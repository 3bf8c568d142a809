"""Carries the bank's tests from one system to another.

`save FOLDER` writes each test's input and answer. `check FOLDER`, on the other system, generates
each input again, compares its bytes, and judges the reference solution against the saved answer.
"""

import functools
import sys
from pathlib import Path

from msgspec.structs import replace

from judge import engine
from judge.core.streams import content_of
from judge.engine.parallel import for_each
from judge.problem.search import all_problems
from judge.storage import locations

OPTIONS = engine.Options(time_factor=3)  # Wine is slow to start a program


def save(submission, folder, test):
    with submission.session.data.open(test) as files:
        (folder / f"{test.file_name}.in").write_bytes(content_of(files.input))
        (folder / f"{test.file_name}.ans").write_bytes(content_of(files.answer))


def check(submission, folder, test):
    test = replace(test, answer=folder / f"{test.file_name}.ans")
    with submission.session.data.open(test) as files:
        if content_of(files.input) != (folder / f"{test.file_name}.in").read_bytes():
            sys.exit(f"The input of {test.name} differs between the systems.")
    if (result := submission.run(test).result).verdict != "AC":
        sys.exit(f"The reference gets {result.verdict} on {test.name}. {result.message}")


def main(action, saved):
    step = {"save": save, "check": check}[action]
    for name, problem in sorted(all_problems([locations.bundled("problems")]).items()):
        (folder := Path(saved, name)).mkdir(parents=True, exist_ok=True)
        with engine.open_submission(problem, problem / "solutions/reference.py", OPTIONS) as opened:
            print(action, name, len(opened.problem.tests), "tests", flush=True)
            for_each(opened.problem.tests, functools.partial(step, opened, folder), opened.jobs)


main(*sys.argv[1:])

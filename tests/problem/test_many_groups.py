"""Problems near the limit of 10,000 tests."""

import sys
import threading

import pytest

from judge.core.report import TestResult as Result
from judge.core.reporting import Circumstances, report_of
from judge.core.scoring import made_needless
from judge.core.verdict import Verdict
from judge.engine.options import ignore
from judge.engine.parallel import Cores
from judge.engine.schedule import Schedule
from judge.engine.trial import Attempt
from judge.errors import ProblemError
from judge.problem.loader import load_problem
from judge.terminal.report_text import report_as_text


def steps_of(action):
    """Lines run and functions called, which unlike time do not depend on the machine's load."""
    steps = 0

    def count(frame, event, argument):
        nonlocal steps
        steps += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    threading.settrace(count)
    try:
        action()
    finally:
        sys.settrace(before)
        threading.settrace(before)
    return steps


@pytest.mark.parametrize("entry", ["{{file: {}-a.in}}", "{{file: {}-*.in}}", "{{generator: g{}}}"])
def test_loading_grows_with_the_groups(problem, entry):
    def steps(count):
        groups = [f"{{name: g{n}, tests: [{entry.format(n + 1)}]}}" for n in range(count)]
        settings = f"groups: [{', '.join(groups)}]\nsolutions: [{{file: a.py}}]"
        files = {"generators.py": "", "solutions/a.py": ""}
        folder = problem(settings, (), files, name=f"p{count}")
        (folder / "tests").mkdir()
        for n in range(count):
            (folder / f"tests/{n + 1}-a.in").touch()
        return steps_of(lambda: load_problem(folder))

    assert 12 * steps(40) > steps(400)


def test_scheduling_scoring_and_printing_grow_with_the_groups(problem):
    def fail(test, is_wanted):
        return Attempt(Result(test.name, test.group, Verdict.WA, 0, 0), False)

    def judge(loaded):
        schedule = Schedule(loaded.tests, made_needless(loaded.root), fail, Cores(1), ignore)
        circumstances = Circumstances("a.py", "python", "Python", 1, None)
        assert "0/2 passed" in report_as_text(report_of(loaded, circumstances, schedule.run(1)))

    def steps(count):
        tests = "[{input: 1, output: 2}, {input: 2, output: 4}]"
        groups = ", ".join(f"{{name: g{n}, tests: {tests}}}" for n in range(count))
        loaded = load_problem(problem(f"groups: [{groups}]", ()))
        return steps_of(lambda: judge(loaded))

    assert 12 * steps(40) > steps(400)


def test_a_chain_of_required_groups_is_skipped_as_one_span(write):
    folder = write("q/problem.yaml", "problem_format_version: 2025-09\ntype: scoring").parent
    for n in range(100):
        required = f"secret/{n - 1:03}" if n else "[]"
        write(f"q/data/secret/{n:03}/test_group.yaml", f"max_score: 1\nrequire_pass: {required}")
        write(f"q/data/secret/{n:03}/1.in", "")
        write(f"q/data/secret/{n:03}/1.ans", "")
    needless = made_needless(load_problem(folder).root)
    assert [[*filter(None, spans)] for spans in needless[:-1]] == [
        [range(n + 1, 100)] for n in range(99)
    ]


def test_hand_written_tests_count_towards_the_limit(problem):
    folder = problem("solutions: [{file: a.py}]", files={"solutions/a.py": ""})
    for number in range(2, 10_001):
        (folder / f"tests/{number}.in").touch()
    assert len(load_problem(folder).tests) == 10_000
    (folder / "tests/one-more.in").touch()
    with pytest.raises(ProblemError, match="more than 10000 tests"):
        load_problem(folder)

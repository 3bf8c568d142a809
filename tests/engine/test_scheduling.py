import threading
import time

import pytest

from judge import engine
from judge.core import problem as model
from judge.core import report as reports
from judge.core.verdict import Verdict
from judge.engine.options import ignore
from judge.engine.parallel import Cores
from judge.engine.schedule import Schedule
from judge.engine.trial import Attempt

GROUPS = """
    groups:
      - {name: first, points: 30, tests: [{file: "[1-4].in"}]}
      - {name: second, points: 45.5, tests: [{file: "[5-6]"}]}
      - {name: third, points: 24.5, tests: [{file: tests/7.in}]}
"""
TESTS = [(f"{n}", f"{n}") for n in range(1, 8)]
# The earliest failure is the last to end.
MIXED = """
    import time
    n = int(input())
    time.sleep(0.3 * (n == 2))
    print(0 if n == 2 else 1 // 0 if n in (3, 7) else n)
"""


@pytest.mark.parametrize("jobs", [1, 2, 7])
def test_the_result_is_that_of_running_in_order(problem, submit, jobs):
    report = submit(problem(GROUPS, TESTS), MIXED, jobs=jobs)
    results = [(test.name, test.verdict) for test in report.tests]
    assert results == [("1", "AC"), ("2", "WA"), ("5", "AC"), ("6", "AC"), ("7", "RE")]
    assert (report.verdict, report.score, report.max_score) == ("WA", 45.5, 100)


def test_all_runs_past_failures(problem, submit):
    report = submit(problem(GROUPS, TESTS), MIXED, run_all=True)
    assert [test.verdict for test in report.tests] == ["AC", "WA", "RE", "AC", "AC", "AC", "RE"]
    assert report.verdict == "WA"


def test_a_failure_stops_the_later_tests_that_are_running(problem, submit):
    folder = problem("limits: {time: 600}", TESTS[:2])
    report = submit(folder, "while input() == '1': exit()\nwhile True: pass", jobs=2)
    assert [test.verdict for test in report.tests] == ["WA"]


def test_a_borderline_timeout_is_run_again(problem, write):
    """The program is slow only while a file exists that the first result removes."""
    crowd = write("crowd", "")
    code = f"""
        import os, time
        while os.path.exists({str(crowd)!r}) and time.process_time() < 1.05: pass
        print(input())
    """
    failures_seen = []

    def listen(progress):
        if progress.failed:
            failures_seen.append(progress.failed)
            crowd.unlink(missing_ok=True)

    folder = problem("limits: {time: 1}", TESTS[:3])
    options = engine.Options(jobs=1)
    report = engine.submit(folder, write("my.py", code), options, on_progress=listen)
    assert failures_seen == [1]
    assert [test.verdict for test in report.tests] == ["AC"] * 3


def test_tests_run_side_by_side(problem, submit):
    code = "import time\nstart = time.time()\ntime.sleep(1)\nprint(start, time.time())"
    report = submit(problem(tests=TESTS[:3]), code, jobs=3, run_all=True)
    spans = [list(map(float, test.failure.output.lines[0].split())) for test in report.tests]
    assert max(start for start, _ in spans) < min(end for _, end in spans)


def test_the_last_program_takes_over_the_cores_that_fall_idle():
    cores, events = Cores(2), []
    has_begun, both_running = threading.Event(), threading.Barrier(2, timeout=20)

    def trial(test, is_wanted):
        events.append(test.name)
        if test.name == "first":
            has_begun.set()
            while cores.share == 1:
                time.sleep(0.01)
            events.append("alone until now")
        else:
            both_running.wait()
        return Attempt(reports.TestResult(test.name, "", Verdict.AC, 0, 0, ""), False)

    tests = [model.Test(name, "", "", "") for name in ("first", "second", "third")]
    schedule = Schedule(tests, None, trial, cores, ignore)
    cores.share_among([lambda: schedule.run(2), has_begun.wait], lambda work: work())
    assert events[:2] == ["first", "alone until now"] and len(events) == 4

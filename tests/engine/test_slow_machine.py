"""A slow machine is played by programs that spend a fixed CPU time."""

import pytest

from judge.core.verdict import Verdict


def spending(seconds):
    return f"import time\nwhile time.process_time() < {seconds}: pass\nprint(2 * int(input()))"


@pytest.fixture
def with_reference(problem):
    def write_problem(seconds):
        settings = "limits: {time: 0.3}\nsolutions: [{file: r.py}]"
        return problem(settings, files={"solutions/r.py": spending(seconds)})

    return write_problem


def test_the_limit_stretches_to_twice_what_the_reference_needs(with_reference, write, cli):
    done = cli("submit", with_reference(0.3), write("my.py", spending(0.45)))
    assert done.returncode == 0 and "stretched from 0.3 s to 0." in done.stdout


def test_a_program_that_is_slow_beside_the_reference_stays_too_slow(with_reference, submit):
    report = submit(with_reference(0.2), spending(9))
    assert report.verdict is Verdict.TLE and 0.4 <= report.time_limit_seconds < 0.7


def test_a_quick_reference_changes_nothing(with_reference, submit):
    report = submit(with_reference(0), spending(0.45))
    assert (report.verdict, report.time_limit_seconds, report.remarks) == (Verdict.TLE, 0.3, ())


def test_a_time_factor_counts_towards_the_stretch(with_reference, submit):
    report = submit(with_reference(0.2), spending(9), time_factor=3)
    assert report.time_limit_seconds == pytest.approx(0.9) and not report.remarks


def test_a_reference_that_never_ends_stretches_nothing(with_reference, submit):
    assert submit(with_reference(99), spending(0.45)).verdict is Verdict.TLE

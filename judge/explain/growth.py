"""How a slow program's time grew with the size of its input, beside the reference's."""

from judge.core.report import GrowthPoint, Report, TestResult
from judge.core.streams import size_of
from judge.engine.parallel import for_each
from judge.engine.submission import Submission

LEAST_POINTS, MOST_POINTS = 3, 5
LEAST_STEP = 1.5  # between the sizes shown


def time_growth(submission: Submission, report: Report) -> tuple[GrowthPoint, ...]:
    """Empty unless several sizes lead up to a test on which the program was busy for too long."""
    session, slow = submission.session, report.first_failure
    if not slow or slow.cpu_seconds < report.time_limit_seconds or not session.problem.reference:
        return ()
    tests = {test.name: test for test in session.problem.tests}

    def size(result: TestResult) -> int:
        with session.data.open_input(tests[result.name])[0] as test_input:
            return size_of(test_input)

    passed = [(size(result), result) for result in report.tests[: report.tests.index(slow)]]
    chosen = [(size(slow), slow)]
    while len(chosen) < MOST_POINTS:
        smaller = [pair for pair in passed if 0 < pair[0] * LEAST_STEP <= chosen[0][0]]
        if not smaller:
            break
        top = max(bytes_ for bytes_, _ in smaller)
        alike = [pair for pair in smaller if pair[0] * LEAST_STEP > top]
        chosen.insert(0, max(alike, key=lambda pair: pair[1].cpu_seconds))
    # If a much larger input passed on the way, it is not the size that makes the program slow.
    if len(chosen) < LEAST_POINTS or any(bytes_ > 2 * chosen[-1][0] for bytes_, _ in passed):
        return ()

    program = session.jury.built_reference()
    reference: dict[str, float] = {}

    def time_reference(name: str) -> None:
        reference[name] = session.run(program, tests[name], submission.seconds).result.cpu_seconds

    for_each([result.name for _, result in reversed(chosen)], time_reference, submission.jobs)
    return tuple(
        GrowthPoint(
            it.name,
            bytes_,
            min(it.cpu_seconds, report.time_limit_seconds),
            it is slow,
            reference[it.name],
        )
        for bytes_, it in chosen
    )

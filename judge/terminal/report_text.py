"""A report for people. click drops the colours when the output is not a terminal."""

from collections.abc import Iterator, Sequence

from judge.core.report import GroupResult, Report, TestResult
from judge.core.verdict import Verdict
from judge.terminal.failure import clipped, joined
from judge.terminal.text import bold, dim, one_line, printable, status, wrapped

NAMES = (
    (Verdict.AC, "Accepted"),
    (Verdict.WA, "Wrong answer"),
    (Verdict.TLE, "Time limit exceeded"),
    (Verdict.MLE, "Memory limit exceeded"),
    (Verdict.OLE, "Output limit exceeded"),
    (Verdict.RE, "Runtime error"),
    (Verdict.CE, "Compile error"),
    (Verdict.JE, "Judge error"),
)


def report_as_text(report: Report) -> str:
    """The verdict. The failing input follows with the explanation."""
    language = one_line(report.language_name)
    heading = f"{bold(one_line(report.title))}  {dim(f'{one_line(report.file)}, {language}')}"
    sections = [[heading]]
    if report.verdict is Verdict.CE:
        sections.append(clipped(report.message))
    else:
        sections.append(list(_group_table(report)))
    sections.append(list(_summary(report)))
    return joined(sections)


def _group_table(report: Report) -> Iterator[str]:
    width = max(len(group.name) for group in report.groups)
    for group, tests in report.groups_with_tests():
        yield _group_row(group, tests, width, report.time_limit_seconds)
        failures = [test for test in tests if test.verdict is not Verdict.AC]
        if len(failures) > 1:
            names = ", ".join(f"{one_line(test.name)} {test.verdict}" for test in failures)
            yield from map(dim, wrapped(names, indent=" " * (width + 4)))


def _group_row(group: GroupResult, tests: Sequence[TestResult], width: int, limit: float) -> str:
    if not group.verdict or not tests:
        return f"  {group.name.ljust(width)}  {dim('not run')}"
    passed = sum(test.verdict is Verdict.AC for test in tests)
    seconds = max(test.cpu_seconds for test in tests)
    points = f"{group.score:.4g}/{group.max_score:.4g} points" if group.max_score else ""
    cells = [
        group.name.ljust(width),
        status(group.verdict.ljust(3), group.verdict is Verdict.AC),
        f"{passed}/{group.test_count} passed".rjust(14),
        points.rjust(14),
        dim((f"> {limit:g} s" if seconds > limit else f"{seconds:.2f} s").rjust(8)),
        dim(f"{max(test.memory_mib for test in tests):5.0f} MiB"),
    ]
    return "  " + "  ".join(cells)


def score_as_text(score: float, max_score: float) -> str:
    """Some packages have no such thing as full marks."""
    return f"{score:g}/{max_score:g}" if max_score or not score else f"{score:g}"


def verdict_name(verdict: Verdict) -> str:
    return dict(NAMES)[verdict]


def verdict_line(verdict: Verdict) -> str:
    return status(f"{verdict}  {verdict_name(verdict)}", verdict is Verdict.AC)


def _summary(report: Report) -> Iterator[str]:
    failed = report.first_failure
    where = f" on test {one_line(failed.name)}" if failed else ""
    yield verdict_line(report.verdict) + where
    figures = [f"Score {score_as_text(report.score, report.max_score)}"]
    if report.tests:
        seconds = max(test.cpu_seconds for test in report.tests)
        memory = max(test.memory_mib for test in report.tests)
        limit = report.time_limit_seconds
        # A slow program is stopped, so its time says nothing of how near it came.
        figures.append(f"time {'over' if seconds > limit else f'{seconds:.2f} of'} {limit:g} s")
        figures.append(f"memory {memory:.0f} of {report.memory_limit_mib} MiB")
    yield ", ".join(figures)
    if report.verdict is Verdict.JE:
        yield from clipped(report.message)
        yield "This is a fault of the problem or the judge, not of your program."
    elif failed:
        yield from wrapped(printable(failed.message.expandtabs(1)))
    for remark in report.remarks:
        yield from wrapped(printable(remark))

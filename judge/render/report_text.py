"""A report for people. click drops the colours when the output is not a terminal."""

from collections.abc import Iterator, Sequence

from judge.engine.report import Excerpt, GroupResult, Report, TestResult
from judge.languages.table import language_named
from judge.render.text import bold, dialogue_lines, dim, one_line, printable, status, wrapped
from judge.verdict import Verdict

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
MESSAGE_LINES = 24
MESSAGE_WIDTH = 300


def report_as_text(report: Report) -> str:
    language = language_named(report.language).name
    heading = f"{bold(one_line(report.title))}  {dim(f'{one_line(report.file)}, {language}')}"
    sections = [[heading]]
    if report.verdict is Verdict.CE:
        sections.append(_clipped(report.message, head=MESSAGE_LINES))
    else:
        sections.append(list(_group_table(report)))
    if failed := report.first_failure:
        sections += _failure(report, failed)
    sections.append(list(_summary(report)))
    return "\n\n".join("\n".join(section) for section in sections if section)


def _group_table(report: Report) -> Iterator[str]:
    width = max(len(group.name) for group in report.groups)
    for group in report.groups:
        tests = [test for test in report.tests if test.group == group.name]
        yield _group_row(group, tests, width)
        failures = [test for test in tests if test.verdict is not Verdict.AC]
        if len(failures) > 1:
            names = ", ".join(f"{one_line(test.name)} {test.verdict}" for test in failures)
            yield from map(dim, wrapped(names, indent=" " * (width + 4)))


def _group_row(group: GroupResult, tests: Sequence[TestResult], width: int) -> str:
    passed = sum(test.verdict is Verdict.AC for test in tests)
    points = f"{group.score:.4g}/{group.max_score:.4g} points" if group.max_score else ""
    cells = [
        group.name.ljust(width),
        status(group.verdict.ljust(3), group.verdict is Verdict.AC),
        f"{passed}/{group.test_count} passed".rjust(14),
        points.rjust(14),
        dim(f"{max(test.cpu_seconds for test in tests):6.2f} s"),
        dim(f"{max(test.memory_mib for test in tests):5.0f} MiB"),
    ]
    return "  " + "  ".join(cells)


def _failure(report: Report, test: TestResult) -> Iterator[list[str]]:
    title = bold(f"Test {one_line(test.name)}")
    if test.verdict is Verdict.JE:
        yield [title, *_clipped(test.message, head=MESSAGE_LINES)]
        return
    yield [title, *wrapped(printable(test.message))]
    if not (failure := test.failure):
        return
    if report.is_interactive:
        yield _excerpt("What the judge knew", failure.input)
        yield [bold("Dialogue"), *dialogue_lines(failure.transcript)]
    else:
        yield _excerpt("Input", failure.input)
        if test.verdict is Verdict.WA:
            label = "One right answer" if report.has_several_answers else "Expected"
            yield _excerpt(label, failure.expected)
        if test.verdict is Verdict.WA or failure.output.lines:
            yield _excerpt("Your output", failure.output)
    if failure.stderr.strip():
        yield [bold("Your stderr"), *_clipped(failure.stderr, head=MESSAGE_LINES // 3)]


def _excerpt(label: str, excerpt: Excerpt) -> list[str]:
    if not excerpt.lines:
        return [bold(label), dim("  (empty)")]
    width = len(str(excerpt.first_line + len(excerpt.lines) - 1))
    rows = [bold(label)]
    for number, line in enumerate(excerpt.lines, excerpt.first_line):
        is_marked = number == excerpt.marked_line and len(excerpt.lines) > 1
        gutter = f"{'>' if is_marked else ' '} {number:{width}} |"
        rows.append(f"{bold(gutter) if is_marked else dim(gutter)} {printable(line)}".rstrip())
    return [*rows, dim(f"  {' ' * width} | ...")] if excerpt.continues else rows


def _summary(report: Report) -> Iterator[str]:
    verdict = f"{report.verdict}  {dict(NAMES)[report.verdict]}"
    failed = report.first_failure
    where = f" on test {one_line(failed.name)}" if failed else ""
    yield status(verdict, report.verdict is Verdict.AC) + where
    figures = [f"Score {report.score:g}/{report.max_score:g}"]
    if report.tests:
        seconds = max(test.cpu_seconds for test in report.tests)
        memory = max(test.memory_mib for test in report.tests)
        figures.append(f"time {seconds:.2f} of {report.time_limit_seconds:g} s")
        figures.append(f"memory {memory:.0f} of {report.memory_limit_mib} MiB")
    yield ", ".join(figures)
    if report.verdict is Verdict.JE:
        yield "This is a fault of the problem or the judge, not of your program."
    if not report.confined:
        yield from wrapped(f"Not confined, only limited: {report.why_unconfined}.")


def _clipped(text: str, head: int) -> list[str]:
    """At most MESSAGE_LINES indented lines: `head` from the start, and the rest from the end."""
    lines = text.rstrip().expandtabs(4).split("\n")
    if (surplus := len(lines) - MESSAGE_LINES) > 1:
        lines[head : head + surplus] = [f"[{surplus} lines left out]"]
    return [
        f"  {printable(line[:MESSAGE_WIDTH].rstrip())}{'...' * (len(line) > MESSAGE_WIDTH)}"
        for line in lines
    ]

"""What a diagnosis or a stress search found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from judge.core.report import GrowthPoint, Report
from judge.core.verdict import Verdict
from judge.terminal.failure import Section, clipped, failure_sections, joined
from judge.terminal.report_text import verdict_line
from judge.terminal.text import bold, dim, one_line, printable, status, wrapped

if TYPE_CHECKING:
    from judge.practice.stress import StressReport


def diagnosis_as_text(report: Report) -> str:
    """Empty if nothing was found. It follows the report's own text."""
    example, shown = report.counterexample, report.first_failure
    is_shown = bool(example and shown and example.test == shown.name)
    if report.is_interactive and shown and shown.failure and not shown.failure.transcript:
        is_shown = False  # the dialogue was recorded only the second time
    sections = list(_findings(report, is_shown))
    sections.insert(0, wrapped(printable(report.note or "")))
    return joined([*sections, _growth(report.growth)])


def stress_as_text(report: StressReport) -> str:
    effort = f"{report.cases} random inputs in {report.seconds:.1f} s, seed {report.seed}"
    if report.verdict is Verdict.AC:
        return f"{status('No failure found', True)} on {effort}."
    if report.verdict is Verdict.CE:
        return joined([clipped(report.message), [verdict_line(report.verdict)]])
    return joined([[f"{verdict_line(report.verdict)} after {effort}"], *_findings(report, False)])


def _findings(report: Report | StressReport, is_shown: bool) -> Iterator[Section]:
    example = report.counterexample
    if example and not is_shown:
        kinds = report.is_interactive, report.has_several_answers
        title = "Smallest failing input"
        yield from failure_sections(
            title, example.verdict, example.message, example.failure, *kinds
        )
    if report.hint:
        yield [bold("Hint"), *wrapped(one_line(report.hint))]
    if example and example.saved_as:
        yield [dim("The failing input is saved, and `judge test` replays it.")]


def _growth(points: Sequence[GrowthPoint]) -> Section:
    if not points:
        return []
    width = max(len(one_line(point.test)) for point in points)
    rows = [dim(f"  {'test':{width}}  {'input bytes':>11}  {'yours':>9}  {'reference':>9}")]
    for point in points:
        yours = f"{'> ' * point.is_too_slow}{point.cpu_seconds:.2f} s"
        rows.append(
            f"  {one_line(point.test):{width}}  {point.input_bytes:11,}  {yours:>9}  "
            f"{point.reference_seconds:7.2f} s"
        )
    return [bold("How the time grew"), *rows]

"""What a diagnosis or a stress search found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from judge.core.report import Counterexample, Excerpt, GrowthPoint, Report, TestResult
from judge.core.verdict import Verdict
from judge.terminal.causes import cause_sections
from judge.terminal.failure import Section, clipped, failure_sections, joined
from judge.terminal.report_text import verdict_line
from judge.terminal.shell import command_line, shown_path
from judge.terminal.text import bold, counted, dim, one_line, printable, status, wrapped

if TYPE_CHECKING:
    from judge.practice.stress import StressReport

SAVED = "The failing input is saved, and `judge test` replays it."
FEW_INPUTS = 20


def diagnosis_as_text(report: Report, problem: str, file: str) -> str:
    """What follows the verdict: the causes, and one input. `problem` and `file` are as typed."""
    failed = report.first_failure
    if not failed or failed.verdict is Verdict.JE:
        return ""
    sections = list(cause_sections(report))
    if example := report.counterexample:
        sections += _input_sections(report, example.test, example, told=failed.message)
    else:
        sections += _input_sections(report, failed.name, failed, told=failed.message)
    sections.append(wrapped(printable(report.note or "")))
    notes = []
    if example and example.saved_as:
        notes.append(SAVED)
    elif failed.failure and _is_clipped(failed.failure.input):
        notes.append(_how_to_replay(problem, file, failed.name))
    if report.mend:
        notes.append(
            f"To see an edit that mends it: {command_line(['judge', 'hint', problem, '--mend'])}"
        )
    return joined([*sections, [dim(printable(note)) for note in notes], _growth(report.growth)])


def stress_as_text(report: StressReport, problem: str | None, file: str) -> str:
    effort = (
        f"{counted(report.cases, 'random input')} in {report.seconds:.1f} s, seed {report.seed}"
    )
    if report.verdict is Verdict.CE:
        return joined([clipped(report.message), [verdict_line(report.verdict)]])
    if not (example := report.counterexample):
        lines = [f"{status('No failure found', True)} on {effort}."]
        if not report.is_checked:
            lines += wrapped("Only crashes and limits were looked for. --brute checks answers too.")
        if report.has_run_dry and report.cases < FEW_INPUTS:
            lines += wrapped(
                "The generator gave no other inputs. If it is a program, seed it with its "
                "first argument."
            )
        return "\n".join(lines)
    note = (
        SAVED if example.saved_as else example.test and _how_to_replay(problem, file, example.test)
    )
    if example.saved_as and report.is_saved_as_sample:
        replay = command_line(["judge", "test", file])
        note = f"Saved as {shown_path(example.saved_as)}, which `{replay}` runs."
    when = "on an input that it failed before" if report.failed_before else f"after {effort}"
    return joined(
        [
            [f"{verdict_line(report.verdict)} {when}"],
            *cause_sections(report),
            *_input_sections(report, example.test, example),
            [dim(printable(note))] if note else [],
        ]
    )


def _input_sections(
    report: Report | StressReport,
    test: str | None,
    run: Counterexample | TestResult,
    told: str = "",
) -> Iterator[Section]:
    """A message that was `told` with the verdict is not repeated."""
    title = f"Test {one_line(test)}" if test else "Smallest failing input"
    message = "" if run.message == told else run.message
    kinds = report.is_interactive, report.has_several_answers
    return failure_sections(title, run.verdict, message, run.failure, *kinds)


def _is_clipped(excerpt: Excerpt) -> bool:
    return excerpt.continues or any(line.endswith("...") for line in excerpt.lines)


def _how_to_replay(problem: str | None, file: str, test: str) -> str:
    named = [problem, file] if problem else [file]
    return f"To replay this test: {command_line(['judge', 'test', *named, '--input', test])}"


def _growth(points: Sequence[GrowthPoint]) -> Section:
    if not points:
        return []
    width = max(len(one_line(point.test)) for point in points)
    rows = [dim(f"  {'test':{width}}  {'input bytes':>11}  {'yours':>9}  {'reference':>9}")]
    for point in points:
        yours = f"{'> ' if point.is_too_slow else ''}{point.cpu_seconds:.2f} s"
        rows.append(
            f"  {one_line(point.test):{width}}  {point.input_bytes:11,}  {yours:>9}  "
            f"{point.reference_seconds:7.2f} s"
        )
    return [bold("How the time grew"), *rows]

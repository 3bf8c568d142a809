"""Past attempts, and progress by topic."""

from collections.abc import Sequence

from judge.core.source import Source
from judge.practice.history import PastAttempt
from judge.practice.progress import Overview
from judge.storage.decoding import decoded
from judge.terminal.report_text import score_as_text
from judge.terminal.text import bold, dim, one_line, printable, status, table, wrapped

BAR_WIDTH = 20


def history_as_text(attempts: Sequence[PastAttempt]) -> str:
    if not attempts:
        return "No attempts yet. `judge submit` records each one."
    rows = [
        (
            str(attempt.number),
            attempt.when,
            one_line(attempt.problem),
            status(attempt.verdict, attempt.verdict == "AC"),
            score_as_text(attempt.score, attempt.max_score),
            one_line(attempt.file),
        )
        for attempt in reversed(attempts)
    ]
    return table(("No.", "When", "Problem", "Verdict", "Score", "File"), rows)


def source_as_text(source: Source) -> str:
    """Each file of several has its name above it."""
    texts = {name: printable(decoded(content).expandtabs(4)) for name, content in source.files}
    if not source.helpers:
        return texts[source.name]
    parts = (f"{bold(one_line(name))}\n{text.rstrip()}\n" for name, text in texts.items())
    return "\n".join(parts)


def progress_as_text(overview: Overview) -> str:
    rows = []
    for tag, solved, total in overview.topics:
        filled = round(BAR_WIDTH * solved / total)
        bar = status("#" * filled, True) + dim("." * (BAR_WIDTH - filled))
        rows.append((one_line(tag), f"{solved}/{total}", bar))
    _, solved, total = overview.overall
    lines = [bold(f"{solved} of {total} problems solved"), "", table(("Topic", "Solved", ""), rows)]
    if overview.next_problem:
        advice = one_line(f"Try {overview.next_problem} next: {overview.reason}.")
        lines += ["", *wrapped(advice)]
    return "\n".join(lines)

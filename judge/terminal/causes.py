"""The causes of a failure, each under the line that it names."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from judge.terminal.failure import Section
from judge.terminal.text import bold, dim, one_line, printable, wrapped

if TYPE_CHECKING:
    from judge.core.report import Report
    from judge.explain.evidence import Explanation
    from judge.practice.stress import StressReport


def cause_sections(found: Report | StressReport | Explanation) -> Iterator[Section]:
    for rank, cause in enumerate(found.causes):
        title = "Also" if rank else "Cause"
        heading = [bold(title)]
        if cause.line and (cited := found.cited_lines.get(cause.line)):
            heading = [bold(f"{title}, {cited.place}"), f"{dim('  |')} {printable(cited.text)}"]
        yield heading + wrapped(one_line(cause.message))
    if found.hint:
        yield [bold("Hint"), *wrapped(one_line(found.hint))]

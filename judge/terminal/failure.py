"""One failed run: its message, and the parts of its input and output that matter."""

from collections.abc import Iterator

from judge.core.report import Excerpt, Failure
from judge.core.verdict import Verdict
from judge.terminal.text import bold, dialogue_lines, dim, printable, wrapped

MESSAGE_LINES = 24
MESSAGE_WIDTH = 300

Section = list[str]


def joined(sections: list[Section]) -> str:
    return "\n\n".join("\n".join(section) for section in sections if section)


def failure_sections(
    title: str,
    verdict: Verdict,
    message: str,
    failure: Failure | None,
    is_interactive: bool,
    has_several_answers: bool,
) -> Iterator[Section]:
    if verdict is Verdict.JE or not failure:
        yield [bold(title), *clipped(message)]
        return
    yield [bold(title), *wrapped(printable(message.expandtabs(1)))]
    if is_interactive:
        parts = _excerpt("What the judge knew", failure.input)
        if failure.transcript:
            parts += [bold("Dialogue"), *dialogue_lines(failure.transcript)]
    elif failure.call:
        parts = [bold("Call"), *clipped(failure.call)]
        if verdict is Verdict.WA:
            label = "One right answer" if has_several_answers else "Expected"
            parts += _value(label, failure.expected) + _value("Returned", failure.output)
    else:
        parts = _excerpt("Input", failure.input)
        if verdict is Verdict.WA:
            label = "One right answer" if has_several_answers else "Expected"
            parts += _excerpt(label, failure.expected)
        if verdict is Verdict.WA or failure.output.lines:
            parts += _excerpt("Your output", failure.output)
    if failure.stderr.strip():
        parts += [
            bold("Printed" if failure.call else "Your stderr"),
            *clipped(failure.stderr, head=MESSAGE_LINES // 3),
        ]
    yield parts


def clipped(text: str, head: int = MESSAGE_LINES) -> Section:
    """At most MESSAGE_LINES indented lines: `head` from the start, and the rest from the end."""
    lines = text.rstrip().expandtabs(4).split("\n")
    if (surplus := len(lines) - MESSAGE_LINES) > 1:
        lines[head : head + surplus] = [f"[{surplus} lines left out]"]
    return [
        f"  {printable(line[:MESSAGE_WIDTH].rstrip())}{'...' if len(line) > MESSAGE_WIDTH else ''}"
        for line in lines
    ]


def _value(label: str, excerpt: Excerpt) -> Section:
    return [bold(label), *clipped("\n".join(excerpt.lines))] if excerpt.lines else []


def _excerpt(label: str, excerpt: Excerpt) -> Section:
    if not excerpt.lines:
        return [bold(label), dim("  (empty)")]
    width = len(str(excerpt.first_line + len(excerpt.lines) - 1))
    rows = [bold(label)]
    for number, line in enumerate(excerpt.lines, excerpt.first_line):
        is_marked = number == excerpt.marked_line and len(excerpt.lines) > 1
        gutter = f"{'>' if is_marked else ' '} {number:{width}} |"
        rows.append(f"{bold(gutter) if is_marked else dim(gutter)} {printable(line)}".rstrip())
    return [*rows, dim(f"  {' ' * width} | ...")] if excerpt.continues else rows

"""How far an edited text is from the learner's own."""

import difflib
from collections import Counter
from collections.abc import Iterator

from judge.explain.edits.borrowing import TOKEN
from judge.explain.edits.edit import LINE_END

MOST_LINES = 5
FREE_TOKENS, MOST_SHARE = 16, 0.4  # a change may take this many tokens, or this share of them


def changed_lines(old: str, new: str) -> tuple[int, ...]:
    """Those of `old` that change or go, and for new lines the one that they follow."""
    lines: set[int] = set()
    for start, end, _, _ in _differences(old, new):
        lines.update(range(start + 1, end + 1) or [max(1, start)])
    return tuple(sorted(lines))


def lines_touched(old: str, new: str) -> int:
    return sum(max(b - a, d - c) for a, b, c, d in _differences(old, new))


def is_small(old: str, new: str) -> bool:
    """Whether it is still the learner's program."""
    ours, theirs = Counter(TOKEN.findall(old)), Counter(TOKEN.findall(new))
    changed = max((ours - theirs).total(), (theirs - ours).total())
    is_brief = changed <= max(FREE_TOKENS, MOST_SHARE * ours.total())
    return is_brief and lines_touched(old, new) <= MOST_LINES


def line_before(old: str, new: str, line: int) -> int:
    """Where a line of `new` stood in `old`."""
    shift = 0
    for start, end, new_start, new_end in _differences(old, new):
        if line <= new_start:
            break
        if line <= new_end:
            return max(1, min(start + line - new_start, end))
        shift = end - new_end
    return line + shift


def _differences(old: str, new: str) -> Iterator[tuple[int, int, int, int]]:
    matcher = difflib.SequenceMatcher(None, LINE_END.split(old), LINE_END.split(new), False)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            yield start, end, new_start, new_end

"""The learner's program after some edits."""

from typing import NamedTuple

from judge.explain.edits.edit import Edit, Kind, Page, Replacement, applied
from judge.explain.mending.changes import line_before, lines_touched

EXTRA_LINE = 0.5  # added to the rarity of an edit for each line after its first


class Step(NamedTuple):
    line: int  # of the learner's text
    kind: Kind
    rarity: float
    undoing: tuple[Replacement, ...]  # in the attempt's text; none if a later step overlaps it


class Attempt(NamedTuple):
    original: str
    text: str
    steps: tuple[Step, ...] = ()

    @property
    def rarity(self) -> float:
        return sum(step.rarity for step in self.steps)

    def after(self, edit: Edit) -> "Attempt":
        text = applied(self.text, edit.replacements)
        undoing, shift = [], 0
        for start, end, new in edit.replacements:
            undoing.append(
                Replacement(start + shift, start + shift + len(new), self.text[start:end])
            )
            shift += len(new) - (end - start)
        start, _, new = edit.replacements[0]
        follows = new.startswith(("\r", "\n"))  # a new line is told by the one just before it
        line = Page(self.text).line_at(start) if follows else edit.line
        line = line_before(self.original, self.text, line)
        rarity = edit.rarity + EXTRA_LINE * (lines_touched(self.text, text) - 1)
        earlier = [it._replace(undoing=_carried(it.undoing, edit)) for it in self.steps]
        return Attempt(
            self.original, text, (*earlier, Step(line, edit.kind, rarity, tuple(undoing)))
        )

    def undoings(self) -> dict[Edit, "Attempt"]:
        """Each edit that takes back one of the earlier steps, with what then remains."""
        found = {}
        for step in self.steps[:-1]:
            if step.undoing:
                edit = Edit(step.line, step.kind, 0, step.undoing)
                undone = self.after(edit)
                kept = zip(undone.steps, self.steps, strict=False)
                found[edit] = undone._replace(steps=tuple(new for new, old in kept if old != step))
        return found


def _carried(replacements: tuple[Replacement, ...], edit: Edit) -> tuple[Replacement, ...]:
    """Where they fall once the edit is made."""
    carried = []
    for start, end, text in replacements:
        if any(it.start < end and start < it.end for it in edit.replacements):
            return ()
        shift = sum(len(new) - (b - a) for a, b, new in edit.replacements if b <= start)
        carried.append(Replacement(start + shift, end + shift, text))
    return tuple(carried)

"""Edits of Python programs."""

from judge.explain.edits.edit import NO_CLUES, Clues, Edit, distinct
from judge.explain.edits.python.borrowed import borrowed_edits
from judge.explain.edits.python.calls import call_edits
from judge.explain.edits.python.expressions import expression_edits
from judge.explain.edits.python.names import name_edits
from judge.explain.edits.python.statements import statement_edits
from judge.explain.edits.python.tree import parsed
from judge.explain.edits.wording import text_edits


def edits_of(text: str, clues: Clues = NO_CLUES) -> list[Edit]:
    """The commonest mistakes first. A text that is not Python has none."""
    if not (tree := parsed(text)):
        return []
    edits = [*expression_edits(tree), *call_edits(tree), *name_edits(tree), *statement_edits(tree)]
    their_texts = []
    if clues.reference and (reference := parsed(clues.reference)):
        edits += borrowed_edits(tree, reference)
        their_texts = [reference.text[start:end] for start, end in reference.literals()]
    edits += text_edits(tree, tree.literals(), clues, their_texts)
    return distinct(text, edits)

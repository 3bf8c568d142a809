"""Edits of C and C++ programs."""

from judge.explain.edits.c.borrowed import borrowed_edits
from judge.explain.edits.c.declarations import declaration_edits
from judge.explain.edits.c.expressions import expression_edits
from judge.explain.edits.c.printing import printing_edits
from judge.explain.edits.c.statements import statement_edits
from judge.explain.edits.c.tree import Tree
from judge.explain.edits.edit import NO_CLUES, Clues, Edit, distinct
from judge.explain.edits.wording import text_edits


def edits_of(text: str, clues: Clues = NO_CLUES, is_cpp: bool = False) -> list[Edit]:
    """The commonest mistakes first. What only a macro's expansion would explain is passed over."""
    tree = Tree(text, is_cpp)
    edits = [
        *expression_edits(tree),
        *statement_edits(tree),
        *declaration_edits(tree),
        *printing_edits(tree, clues),
    ]
    their_texts = []
    if clues.reference:
        reference = Tree(clues.reference, is_cpp)
        edits += borrowed_edits(tree, reference)
        their_texts = [reference.text[start:end] for start, end in reference.literals()]
    edits += text_edits(tree, tree.literals(), clues, their_texts)
    return distinct(text, edits)

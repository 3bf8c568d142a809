"""Puts a short piece of the reference into the words of another program."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

TOKEN = re.compile(r"""\w+|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[-+*/<>=!&|]+|\S""")
# Quoted text and what follows a dot name no variable. Nor does a keyword argument.
NAME = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.\w+|\w+=(?!=)|(\w+)""")
MOST_TOKENS = 32  # anything longer is the reference's work, and no longer a hint
MOST_RENDERINGS = 24
BRIEF_TOKENS = 8
ALIKE, RIVAL = 0.5, 0.75

Roles = Mapping[str, Collection[str]]  # for each variable, labels such as "parameter 0" or "loop"


class Rendering(NamedTuple):
    text: str
    strain: float  # 0 if every variable has found one of the same name or role


def renderings(piece: str, theirs: Roles, ours: Roles) -> list[Rendering]:
    """The piece with our variables in place of theirs, in the likeliest ways."""
    if len(TOKEN.findall(piece)) > MOST_TOKENS:
        return []
    names = [name for name in dict.fromkeys(NAME.findall(piece)) if name in theirs]
    width = {0: 0, 1: 8, 2: 5, 3: 4}.get(len(names), 2)
    choices = [
        sorted((_strain(name, theirs[name], own, ours[own]), own) for own in ours)[:width]
        for name in names[:6]
    ]
    found = []
    for choice in sorted(itertools.product(*choices), key=lambda it: sum(s for s, _ in it)):
        renaming = dict(zip(names, (own for _, own in choice), strict=False))
        if len(set(renaming.values())) == len(names):
            found.append(Rendering(_renamed(piece, renaming), sum(strain for strain, _ in choice)))
        if len(found) == MOST_RENDERINGS:
            break
    return found


def substitutes(
    old: str, offers: Collection[Rendering], results: Collection[str]
) -> Iterator[tuple[str, float]]:
    """The offers that may stand for `old`, each with its rarity.

    `results` are the variables that hold the program's own work. An offer that drops one must
    resemble what it replaces, or else the reference would be doing that work.
    """
    old_tokens = Counter(TOKEN.findall(old))
    for text, strain in offers:
        tokens = Counter(TOKEN.findall(text))
        likeness = _likeness(tokens, old_tokens)
        drops_work = any(name in results and name not in tokens for name in old_tokens)
        is_brief = max(tokens.total(), old_tokens.total()) <= BRIEF_TOKENS
        if likeness >= ALIKE or (is_brief and not drops_work):
            yield text, 2 + 2.5 * (1 - likeness) + strain * (1.2 - likeness)


def is_new(offer: str, own: Iterable[str]) -> bool:
    """Beside a statement much like it, an offer would take over that one's work."""
    tokens = Counter(TOKEN.findall(offer))
    return all(_likeness(tokens, Counter(TOKEN.findall(it))) < RIVAL for it in own)


def _likeness(left: Counter[str], right: Counter[str]) -> float:
    return 2 * (left & right).total() / (left.total() + right.total())


def _strain(name: str, roles: Collection[str], own: str, own_roles: Collection[str]) -> float:
    shared = len(set(roles) & set(own_roles)) / max(1, len({*roles, *own_roles}))
    return (1 - shared) * (0.3 if name == own else 1.5)


def _renamed(piece: str, renaming: Mapping[str, str]) -> str:
    return NAME.sub(lambda found: renaming.get(found[1], found[0]), piece)

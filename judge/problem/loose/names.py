"""What the name of a sample's file says: its role, its partner, and whose it is."""

import re
from typing import NamedTuple

Words = tuple[str, ...]

INPUT_WORDS = ("in", "input", "inp", "inputs")
# The surest first: beside 1.ans, a 1.out is what some program printed.
ANSWER_WORDS = (
    *("ans", "answer", "answers", "expected", "exp", "ok", "sol"),
    *("out", "output", "outputs"),
)
ROLE_WORDS = (*INPUT_WORDS, *ANSWER_WORDS)
SAVED_WORD = "stress"
# These say nothing of which problem a sample, or a folder of them, is for.
GENERAL_WORDS = frozenset(
    {"test", "tests", "testcase", "testcases", "testdata", "case", "cases", "sample", "samples"}
    | {"example", "examples", "random", "hack", "custom", "my", SAVED_WORD, *ROLE_WORDS}
)
_HAS_ROLE = re.compile(
    rf"(?i)(?<![a-z])(?:{'|'.join(ROLE_WORDS)})(?![a-z])|(?-i:[a-z](?:In|Out|Ans))"
)


class Role(NamedTuple):
    key: Words  # an input and its answer have the same
    word: str

    @property
    def is_input(self) -> bool:
        return self.word in INPUT_WORDS


def words_of(name: str) -> Words:
    """`sampleInput_01` has sample, input and 01."""
    spaced = re.sub(r"(?<=[a-z])(?=In|Out|Ans)", " ", name)
    return tuple(re.findall(r"[0-9]+|[^\W0-9_]+", spaced.casefold()))


def role_of(path: str) -> Role | None:
    """As in 1.in, a.in1, a.in.1, in1.txt, a_input_1.txt and in/1.txt. `path` has slashes."""
    if not _HAS_ROLE.search(path):
        return None
    folders, _, name = path.rpartition("/")
    name = re.sub(r"(?i)\.txt$", "", name)
    _, dot, suffix = name.rpartition(".")
    if dot and not all(word in ROLE_WORDS or word.isdigit() for word in words_of(suffix)):
        return None
    if name.endswith("~"):  # an editor's backup
        return None
    parent = folders.rpartition("/")[2].casefold()
    roles = [word for word in (parent, *words_of(name)) if word in ROLE_WORDS]
    if not roles:
        return None
    word = roles[-1]
    if word not in INPUT_WORDS and "expected" in roles:  # as in expected_output.txt
        word = "expected"
    return Role(tuple(it for it in words_of(f"{folders}/{name}") if it not in ROLE_WORDS), word)


def label_of(words: Words) -> Words:
    """What is left to tell a problem by."""
    return tuple(word for word in words if word not in GENERAL_WORDS)


def is_general(words: Words) -> bool:
    return all(word.isdigit() for word in label_of(words))


def natural_order(words: Words) -> list[tuple[int, str]]:
    """2 precedes 10."""
    return [(len(it.lstrip("0")), it) if it.isdigit() else (1000, it) for it in words]

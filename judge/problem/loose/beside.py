"""Which of the samples around a source file are its own. Several problems may share a folder."""

import contextlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.languages.choose import languages_by_suffix
from judge.problem.loose.names import ROLE_WORDS, SAVED_WORD, Words, is_general, label_of, words_of
from judge.problem.loose.pairs import Pair, TooManyFiles, files_in, pairs_among, visible_entries

# A source that is called by these alone is no other problem's.
HELPER_WORDS = frozenset(
    {"brute", "bruteforce", "force", "bf", "slow", "naive", "gen", "generator", "generate"}
    | {"check", "checker", "validator", "interactor", "template", "debug", "lib", "main"}
    | {"solution", "solve", "fast", "wrong", "wa", "ac", "tle", "correct", "old", "new", "v"}
)
SCRATCH_OUTPUTS = ("output.txt", "out.txt", "output", "out")
NAMES_SHOWN = 3


class Beside(NamedTuple):
    pairs: list[Pair]
    remarks: list[str]
    sample_prefix: Path  # of a new sample that is to be found again


def samples_beside(
    source: Path, helpers: Sequence[Path], has_other_samples: bool, is_one_problem: bool
) -> Beside:
    """`helpers` are sources that serve this one. With `is_one_problem`, they all do."""
    own_name = _problem_name(source.stem)
    files, sources = _surroundings(source.parent, own_name)
    pairs = [it for it in pairs_among(files) if it.answer or _is_surely_input(it, own_name)]
    serving = {path.name for path in helpers}
    others = {} if is_one_problem else _by_problem(it for it in sources if it not in serving)
    rivals = {name: file for name, file in others.items() if not _is_same(name, own_name)}

    own, unclaimed, foreign = [], [], []
    for pair in pairs:
        label = _label(pair)
        if is_one_problem or _is_claimed(label, own_name, rivals):
            own.append(pair)
        elif _is_another_problems(label, own_name, rivals):
            foreign.append(pair)
        else:
            unclaimed.append(pair)
    if has_other_samples or any(SAVED_WORD not in pair.words for pair in own):
        shared = [] if rivals else [it for it in unclaimed if _is_for_whole_folder(it)]
    else:
        shared = unclaimed
    used = {*own, *shared}
    chosen = [pair for pair in pairs if pair in used]

    remarks = []
    if shared and (rivals or not all(map(_is_for_whole_folder, shared))):
        remarks.append(_guess_told(shared, source.name, sorted(rivals.values())))
    # Beside a2.cpp, a2.in is taken for its sample, but may have been the second of a.cpp.
    doubtful = [*unclaimed, *(it for it in foreign if own_name and _label(it)[:-1] == own_name)]
    missed = doubtful if chosen or has_other_samples else foreign
    if left_out := [pair for pair in missed if pair not in used]:
        remarks.append(f"Leaving out {_names(left_out)}, which may not be for {source.name}.")
    for place, pair in enumerate(chosen):
        if pair.answer and not pair.words and pair.answer.name.lower() in SCRATCH_OUTPUTS:
            chosen[place] = pair._replace(answer=None)
            remarks.append(
                f"{pair.answer.name} may be a program's own output. If it is right, "
                "rename it to answer.txt."
            )
    is_shared = bool(rivals or foreign)
    return Beside(chosen, remarks, _sample_prefix(source.parent, own_name, chosen, is_shared))


def _guess_told(pairs: list[Pair], source: str, rivals: list[str]) -> str:
    also = f", and {listed(rivals)} may be for other problems" if rivals else ""
    return f"Using {_names(pairs)}, though not named after {source}{also}."


def _label(pair: Pair) -> Words:
    """1.in may be for 1.cpp, but sample-1.in only counts."""
    label = label_of(pair.words)
    return () if len(label) == 1 and label != pair.words and label[0].isdigit() else label


def _surroundings(folder: Path, own_name: Words) -> tuple[list[tuple[str, str]], list[str]]:
    """Files that may be samples, and the names of sources. No other subfolder is entered."""
    files: list[tuple[str, str]] = []
    sources = []
    suffixes = tuple(languages_by_suffix())
    for entry in visible_entries(folder):
        name = entry.name
        is_zip = name.lower().endswith(".zip")
        if is_zip or entry.is_dir():
            words = words_of(name[:-4] if is_zip else name)
            if words and label_of(words) in ((), own_name):
                with contextlib.suppress(TooManyFiles):  # so it is something else
                    files += list(files_in(Path(entry.path), f"{name[:-4] if is_zip else name}/"))
        elif name.endswith(suffixes):
            sources.append(name)
        elif entry.is_file():
            files.append((name, entry.path))
    return files, sources


def _problem_name(stem: str) -> Words:
    """Both a.cpp and a_slow_2.py give `a`. c2.cpp keeps its number, and main2.cpp has no name."""
    words = words_of(stem)
    kept: list[str] = []
    follows_helper = False
    for word in words:
        follows_helper = (
            word in HELPER_WORDS or not label_of((word,)) or (follows_helper and word.isdigit())
        )
        if not follows_helper:
            kept.append(word)
    return tuple(kept)


def _by_problem(sources: Iterable[str]) -> dict[Words, str]:
    named = {_problem_name(os.path.splitext(file)[0]): file for file in sources}
    return {name: file for name, file in named.items() if name}


def _is_same(left: Words, right: Words) -> bool:
    """`a` and `a_greedy` are one problem. `c` and `c2`, or `game` and `game_tree`, need not be."""
    short, long = sorted((left, right), key=len)
    rest = long[len(short) :]
    if not short or long[: len(short)] != short:
        return False
    return not rest or (any(map(_is_letter, short[-2:])) and not rest[0].isdigit())


def _is_claimed(label: Words, name: Words, rivals: dict[Words, str]) -> bool:
    """Of the sources whose names a label starts with, the longest has it."""
    if any(label[:length] in rivals for length in range(len(name) + 1, len(label) + 1)):
        return False
    if name and label[: len(name)] == name:
        return True
    unnumbered = label[:-1] if label and label[-1].isdigit() else label
    return len(unnumbered) < len(name) and _is_same(unnumbered, name)


def _is_another_problems(label: Words, name: Words, rivals: dict[Words, str]) -> bool:
    if any(label[:length] in rivals for length in range(1, len(label) + 1)):
        return True
    # In a contest, b1.in is not for a.cpp, even before there is a b.cpp.
    return bool(label and name) and _is_letter(label[0]) and _is_letter(name[0])


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


def _is_for_whole_folder(pair: Pair) -> bool:
    """A name in test/ may be anything, as in test/overflow.in."""
    return is_general(pair.words) or pair.name.count("/") == 1


def _is_surely_input(pair: Pair, name: Words) -> bool:
    """Makefile.in and sign-in.txt have no answers because they are no samples."""
    return _is_for_whole_folder(pair) or _is_claimed(_label(pair), name, {})


def _sample_prefix(home: Path, name: Words, pairs: list[Pair], is_shared: bool) -> Path:
    """In the subfolder of the other samples, and with the problem's name wherever that matters."""
    subfolders = (pair.input.parent for pair in pairs if pair.input.parent.parent == home)
    folder = next((it for it in subfolders if it.name.lower() not in ROLE_WORDS), home)
    is_named = folder == home or (is_shared and is_general(words_of(folder.name)))
    return folder / "-".join([*name, SAVED_WORD] if is_named else [SAVED_WORD])


def _names(pairs: list[Pair]) -> str:
    return listed([pair.name for pair in pairs])


def listed(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return ", ".join(names[:NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")

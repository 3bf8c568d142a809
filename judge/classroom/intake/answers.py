"""Accounts for each file of one student: it is judged, superseded, or listed with what it holds."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

from judge.classroom.intake.file_kinds import ARCHIVES, WEB_PAGES
from judge.classroom.intake.imports import is_test
from judge.classroom.intake.problem_names import ProblemNames
from judge.classroom.intake.programs import Candidate, candidates_among
from judge.classroom.intake.sent_files import SentFile
from judge.core.source import Source
from judge.errors import UsageError

UNDECIDED = "Nothing chooses between these files. Move away all but one."
ANY_SUFFIX = ".SUFFIX"


class Holds(IntEnum):
    """Which marks a doubt keeps from being final. Each includes those before it."""

    IF_MISSING = 1
    IF_NOT_FULL = 2
    ALWAYS = 3


class Doubt(NamedTuple):
    """Something for the instructor to look at."""

    path: str
    reason: str  # the cause, then the remedy
    holds: Mapping[str, Holds] = {}  # by problem id
    is_about_a_file: bool = True  # otherwise it is of no interest unless it holds a mark


class Answer(NamedTuple):
    file: str = ""  # where it starts, as a path of the download
    is_late: bool = False
    suffix: str = ""
    program: str = ""  # the digest under which its files are kept


class Work(NamedTuple):
    answers: dict[str, Answer]  # by problem id
    doubts: list[Doubt]
    superseded: list[str]  # earlier versions and identical copies


def sort_files(
    files: Sequence[SentFile], names: ProblemNames, keep: Callable[[Source], str]
) -> Work:
    """`keep` stores a program and returns its digest, so later edits cannot change a run."""
    work = Work({}, [], [])
    own = [it for it in files if not it.is_by_tool]
    chosen: dict[str, Candidate] = {}
    accounted: set[SentFile] = set()
    for problem, candidates in sorted(candidates_among(own, names).items()):
        finalists = _finalists(candidates)
        accounted.update(file for it in finalists for file in it.used)
        paths = ", ".join(sorted(it.entry.path for it in finalists))
        if len(finalists) > 1:
            work.doubts.append(Doubt(paths, UNDECIDED, {problem: Holds.ALWAYS}))
        elif finalists:
            chosen[problem] = candidate = finalists[0]
            try:
                program = keep(candidate.source(problem))
            except UsageError as error:
                work.doubts.append(Doubt(paths, str(error), {problem: Holds.ALWAYS}))
                continue
            is_late = any(it.is_late for it in candidate.used)
            work.answers[problem] = Answer(paths, is_late, candidate.entry.suffix, program)
    work.doubts.extend(_shared_files(chosen, names))
    digests = {it.digest for it in accounted if it.is_source}
    in_programs = {file for it in chosen.values() for file in it.files.values()}
    for file in own:
        if file in accounted or (file in in_programs and not file.may_be_code):
            continue
        is_copy = file.is_source and file.digest in digests and not _names_gap(file, chosen, names)
        if is_copy or any(it.supersedes(file) for it in accounted):
            work.superseded.append(file.path)
        else:
            work.doubts.append(_doubt_of(file, chosen, names))
    has_own_code = any(it.is_source for it in own)
    for file in files:
        doubt = _leftover(file, chosen, has_own_code, names) if file.is_by_tool else None
        if doubt and not (file.is_source and file.digest in digests):
            work.doubts.append(doubt)
    return work


def _finalists(candidates: list[Candidate]) -> list[Candidate]:
    """Those that differ, and that no later version or upload has replaced."""
    last_upload = max((it.entry.upload for it in candidates), default=0)
    current = [
        it
        for it in candidates
        if it.entry.upload in (0, last_upload)
        and not any(other.entry.supersedes(it.entry) for other in candidates)
    ]
    distinct: dict[frozenset[str], Candidate] = {}
    for it in sorted(current, key=lambda it: (it.entry.is_late, len(it.entry.path))):
        distinct.setdefault(frozenset(file.digest for file in it.used), it)
    return list(distinct.values())


def _shared_files(chosen: Mapping[str, Candidate], names: ProblemNames) -> Iterator[Doubt]:
    """A file that was chosen for what it defines may hold the real answer to other problems too."""
    entries = {it.entry for problem, it in chosen.items() if problem in names.functions}
    for file in sorted(entries, key=lambda it: it.path):
        for problem in () if file.problem or file.folder_problem else names.ids:
            rival, function = chosen.get(problem), names.functions.get(problem)
            is_other = function in file.functions and rival and file not in rival.used
            if is_other or not (function or rival):
                reason = (
                    f"It may hold the answer to {problem} too. If so, put that code into "
                    f"{rival.entry.path if rival else f'{problem}.py'}. If not, "
                    + (f"rename its {function}." if rival else f"add an empty {problem}.py.")
                )
                yield Doubt(file.path, reason, {problem: Holds.IF_NOT_FULL}, is_about_a_file=False)


def _names_gap(file: SentFile, chosen: Mapping[str, Candidate], names: ProblemNames) -> bool:
    """One program may be handed in for two problems, such as an easy and a hard version."""
    problem = names.resembled(file.name)
    return bool(problem) and problem not in chosen and not file.problem


def _doubt_of(file: SentFile, chosen: Mapping[str, Candidate], names: ProblemNames) -> Doubt:
    if not file.may_be_code:
        return Doubt(file.path, "It is not code.")
    if is_test(file):
        return Doubt(file.path, "It holds tests, not an answer.")
    everything = dict.fromkeys(names.ids, Holds.IF_NOT_FULL)
    if file.suffix in ARCHIVES:
        newer = [it for it in names.ids if not _is_earlier(file, chosen.get(it))]
        reason = file.fault if file.suffix == ".zip" else ""
        reason = reason or (
            "It is an archive that was not opened. "
            "Replace it with a folder of the same name that holds its files."
        )
        return Doubt(file.path, reason, everything | dict.fromkeys(newer, Holds.ALWAYS))
    if file.is_source and file.problem and file.folder_problem not in (None, file.problem):
        reason = (
            f"Its name says {file.problem} but its folder says {file.folder_problem}. Rename one."
        )
        return Doubt(file.path, reason, everything)

    problem = file.folder_problem or names.resembled(file.name)
    if not problem and len(names.ids) == 1:
        problem = names.ids[0]
    rival = chosen.get(problem or "")
    holds = everything
    if problem and (file.problem or file.folder_problem):
        holds = {problem: Holds.IF_NOT_FULL}
    is_program = any(map(names.is_source, (file.name, os.path.splitext(file.name)[0])))
    any_standard = rival and not _is_earlier(file, rival) and file not in rival.files.values()
    if problem and is_program and any_standard and names.resembled(file.name):
        holds = holds | {problem: Holds.ALWAYS}
    reason = f"{_cause(file, problem, rival)} {_remedy(file, problem, rival, names)}"
    return Doubt(file.path, reason, holds)


def _leftover(
    file: SentFile, chosen: Mapping[str, Candidate], has_own_code: bool, names: ProblemNames
) -> Doubt | None:
    """A backup, or a source in a tool's folder, matters only if it may be the best there is."""
    problem = names.read(file.name.strip(".#~").partition(".")[0]).problem
    if _source_suffix(file, names):
        problem = problem or file.folder_problem
    if file.is_source and file.problem and not file.name.startswith("."):
        holds = {file.problem: Holds.IF_NOT_FULL}
    elif problem and problem not in chosen:
        holds = {problem: Holds.IF_MISSING}
    elif file.is_source and not has_own_code:
        holds = dict.fromkeys(names.ids, Holds.IF_MISSING)
    else:
        return None
    reason = (
        "It looks like a tool's file, but may be the only trace of an answer. If it is one, save "
        f"its code as {problem or 'PROBLEM'}{_source_suffix(file, names) or ANY_SUFFIX} at the top of the student's "
        "folder, in place of any other. Remove it in either case."
    )
    return Doubt(file.path, reason, holds)


def _is_earlier(file: SentFile, candidate: Candidate | None) -> bool:
    return candidate is not None and 0 < file.upload < candidate.entry.upload


def _cause(file: SentFile, problem: str | None, rival: Candidate | None) -> str:
    if file.name.lower() in (*WEB_PAGES, "onlinetext.html"):
        return "It is typed text or a link, not a file."
    if not file.is_source:
        return f"A {file.suffix} file cannot be run." if file.suffix else "It has no suffix."
    if file.fault:
        return file.fault
    if rival:
        return f"It may be another answer to {problem}."
    return "Its name is that of no problem, and no answer uses it."


def _remedy(
    file: SentFile, problem: str | None, rival: Candidate | None, names: ProblemNames
) -> str:
    prefix = os.path.basename(file.path).removesuffix(file.name)  # the course system's
    if file.name.lower() in WEB_PAGES:
        prefix += "0_"  # in place of an upload's number
    name = f"{prefix}{problem or 'PROBLEM'}{_source_suffix(file, names) or ANY_SUFFIX}"
    steps = [f"rename it to {name}" if file.is_source else f"replace it with its code, as {name}"]
    if rival:
        steps.insert(0, f"remove {rival.entry.path}")
    elif not problem:
        steps.insert(0, "remove any other answer to that problem")
    if file.is_source and file.problem:
        del steps[1:]
    remedy = f"If it is the answer to {problem or 'a PROBLEM'}, {' and '.join(steps)}."
    return f"{remedy} If not, remove it."


def _source_suffix(file: SentFile, names: ProblemNames) -> str | None:
    """That of pca.py.txt is .py."""
    suffixes = re.findall(r"\.\w+", file.name.lower())
    return next((it for it in reversed(suffixes) if it in names.suffixes), None)

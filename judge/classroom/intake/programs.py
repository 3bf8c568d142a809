"""Finds, among one student's files, the programs that may answer each problem."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.classroom.intake.course_systems import Parts
from judge.classroom.intake.imports import (
    C_HEADERS,
    files_used_by,
    has_main_function,
    is_test,
    paths_named_in,
)
from judge.classroom.intake.problem_names import ProblemNames
from judge.classroom.intake.sent_files import SentFile
from judge.core.source import Source, file_name_for
from judge.errors import UsageError
from judge.languages import java
from judge.languages.choose import language_of
from judge.languages.language import Product
from judge.languages.projects import assembled, entry_among
from judge.storage.sources import MAX_FILES, MAX_HELPER_BYTES


class Candidate(NamedTuple):
    start: str  # the name of the file that it starts at
    files: dict[str, SentFile]  # by the names that they have when it runs
    used: set[SentFile]  # a folder may also hold sources that play no part
    is_folder: bool

    @property
    def entry(self) -> SentFile:
        return self.files[self.start]

    def source(self, problem: str) -> Source:
        """Raises UsageError if it cannot be judged."""
        contents: dict[str, bytes] = {}
        room = MAX_HELPER_BYTES
        for name, file in self.files.items():
            if file.fault and file in self.used:
                raise UsageError(file.fault if file is self.entry else f"{file.path}: {file.fault}")
            contents[name] = file.content
            if (room := room - len(file.content)) < 0 or len(contents) > MAX_FILES:
                raise UsageError(
                    f"Its program has over 64 MiB or {MAX_FILES} files. Remove those not needed."
                )
        if len(contents) == 1:  # a download's names hold the student's, which no other may see
            return Source(file_name_for(problem, self.entry.suffix), self.entry.content)
        language, start = language_of(self.start), self.start
        if self.is_folder:
            return assembled(contents, language, start)
        if language.product is Product.CLASSES:  # as a file alone would be renamed
            start = java.file_name(self.entry.text.encode(), start)
            contents[start] = contents.pop(self.start)
        source = assembled(contents, language, start)
        texts = [file.text for file in self.files.values()]
        apart = [it for it in source.units if not any(f'"{it}"' in text for text in texts)]
        return source._replace(units=tuple(apart))  # what is included is not compiled again


def candidates_among(files: Sequence[SentFile], names: ProblemNames) -> dict[str, list[Candidate]]:
    """A folder named after a problem is one, and so is a source so named, with what it uses.

    Failing those, so is a source that defines the problem's function.
    """
    ids = names.ids
    files = sorted(files, key=lambda it: (it.upload, it.path))
    found: defaultdict[str, list[Candidate]] = defaultdict(list)
    folders = {it.problem_folder: it.folder_problem for it in files if it.folder_problem}
    filled = set()
    for folder, problem in folders.items():
        if candidates := _folder_candidates(folder, problem, files):
            found[problem] += candidates
            filled.add(folder)
    named = [(it.problem, it) for it in files if it.is_source and it.problem]
    helpers = {file for candidates in found.values() for it in candidates for file in it.used}
    for problem, file in sorted(named, key=lambda it: it[1] in helpers):
        is_in_others = file.folder_problem != problem and file.problem_folder in filled
        if not file.folder_problem or (is_in_others and not (file in helpers and found[problem])):
            found[problem].append(_file_candidate(file, files))
    for problem, function in names.functions.items():
        definers = [] if found.get(problem) else [it for it in files if function in it.functions]
        if candidates := [_file_candidate(it, files) for it in definers if not is_test(it)]:
            found[problem] = candidates
    if len(ids) == 1 and not found:  # any name will do
        for folder in dict.fromkeys(it.upload_folder for it in files):
            together = [it for it in files if it.upload_folder == folder]
            found[ids[0]] += _folder_candidates(folder, ids[0], together)
    return found


def latest(files: Iterable[SentFile]) -> list[SentFile]:
    lineages: defaultdict[object, list[SentFile]] = defaultdict(list)
    for file in files:
        lineages[file.lineage].append(file)
    return [
        file
        for versions in lineages.values()
        for file in versions
        if not any(other.supersedes(file) for other in versions)
    ]


def _file_candidate(entry: SentFile, files: Sequence[SentFile]) -> Candidate:
    around = _by_name(entry.folder, files, renames_sources=True) | {entry.plain_name: entry}
    used = files_used_by(entry.plain_name, around)
    return Candidate(entry.plain_name, used, set(used.values()), is_folder=False)


def _folder_candidates(folder: Parts, problem: str, files: Sequence[SentFile]) -> list[Candidate]:
    """One, unless nothing says where the program starts."""
    inside = _by_name(folder, files, renames_sources=False)
    candidates = []
    for start in _starts(inside, problem):
        entry = inside[start]
        used = set(files_used_by(start, inside).values())
        kept = {name: it for name, it in inside.items() if not entry.supersedes(it)}
        if _is_compiled(entry):  # all of whose sources are linked, but for a second program
            others = {it for it in kept.values() if it.is_source and it not in used}
            kept = {n: it for n, it in kept.items() if not (it in others and has_main_function(it))}
            units = [it for it in kept.values() if it.suffix == entry.suffix]
            used.update(it for it in units if it.name == it.plain_name)
        candidates.append(Candidate(start, kept, used, is_folder=True))
    return candidates


def _starts(inside: dict[str, SentFile], problem: str) -> list[str]:
    """At main, as for `submit`; else at the problem's name; else at what nothing else uses."""
    newest = set(latest(inside.values()))
    sources = [
        name
        for name, it in inside.items()
        if it.is_source and it in newest and it.problem in (None, problem)
    ]
    runnable = [
        it for it in sources if not _is_compiled(inside[it]) or has_main_function(inside[it])
    ]
    sources = runnable or sources
    if mains := [it for it in sources if entry_among([inside[it].plain_name])]:
        depth = min(it.count("/") for it in mains)
        return [it for it in mains if it.count("/") == depth]
    if named := [it for it in sources if inside[it].problem]:
        return named
    programs = [it for it in sources if inside[it].may_be_code and not is_test(inside[it])]
    helpers = {other for it in programs for other in paths_named_in(it, inside) if other != it}
    return [it for it in programs if it not in helpers] or sources


def _by_name(
    folder: Parts, files: Sequence[SentFile], renames_sources: bool
) -> dict[str, SentFile]:
    """The files below a folder. The latest utils-2.py goes by the name that is imported."""
    below = [it for it in files if it.folder[: len(folder)] == folder]

    def is_renamed(file: SentFile) -> bool:
        is_code = file.is_source or file.suffix in C_HEADERS
        return (renames_sources and is_code) or (file.upload > 0 and len(file.folder) == 1)

    def path(file: SentFile, name: str) -> str:
        return os.path.join(*file.folder[len(folder) :], name)

    named = {path(it, it.name): it for it in below if not is_renamed(it)}
    return named | {path(it, it.plain_name): it for it in latest(filter(is_renamed, below))}


def _is_compiled(file: SentFile) -> bool:
    return language_of(file.name).product is not Product.SOURCE

"""Tells who sent each file: by its download name, by --layout, or by the shape of the folders."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from judge.classroom.intake.course_systems import (
    MOODLE,
    Origin,
    Parts,
    Sender,
    read_canvas,
    read_moodle,
)
from judge.classroom.intake.problem_names import ProblemNames
from judge.classroom.intake.spelling import fold, tidy, without_zip
from judge.errors import UsageError

SECTION = re.compile(
    r"(.*[\W_])?(submissions|students|handins|sections?|sec|class|cohort|period|tutorial|late"
    r"|(mon|tues|wednes|thurs|fri)day)([\W\d_].*|[a-z])?"
)
COURSEWORK_WORDS = frozenset(
    {"hw", "homework", "assignment", "lab", "week", "pset", "ps", "exam", "submission"}
)
PROJECT_WORDS = COURSEWORK_WORDS | frozenset(
    re.findall(
        r"\w+",
        "src source sources code main java python cpp lib include bin build out target test tests "
        "doc docs data images project solution solutions answers work my old new final draft copy "
        "backup archive attempt try v version part problem problems task exercise question q p "
        "folder untitled files first second third last latest fixed revised updated resubmission "
        "venv env utils helpers common",
    )
)
GROUP = re.compile(r"(group|team)[\W\d_]*[a-z]?")  # which may be a section or a sender
PART_NUMBER = re.compile(r"\d\d?")  # too short to be taken for a student's id
DEEPEST_STUDENT_FOLDER = 16

RowsNamed = Callable[[str], set[int]]  # those of the roster that a name may stand for


def find_origins(
    paths: Collection[Parts], names: ProblemNames, layouts: Sequence[str], rows_named: RowsNamed
) -> dict[Parts, Origin]:
    """For each path that has one. Raises UsageError if the folders can be read in two ways."""
    origins = {path: origin for path in paths if (origin := read_moodle(path))}
    # The deepest first, so that a layout for one folder is an exception to that of the others.
    by_depth = sorted(layouts, key=lambda it: it.strip("/").count("/"), reverse=True)
    in_folders: dict[Parts, Origin] = {}
    sections: set[Parts] = set()
    for layout in (_Layout(it, names) for it in by_depth):
        for path in paths:
            if path not in origins and path not in in_folders and (found := layout.read(path)):
                section, in_folders[path] = found
                sections.add(section)
    rest = [path for path in paths if path not in origins and path not in in_folders]
    origins |= read_canvas(rest, names.problem_named_by)
    sections.update(path[: -len(origin.parts)] for path, origin in origins.items())
    rest = [path for path in rest if path not in origins]
    in_folders |= _Tree(rest, sections, names, rows_named).origins()
    return origins | _with_one_spelling(in_folders)


def _with_one_spelling(origins: dict[Parts, Origin]) -> dict[Parts, Origin]:
    """Letter case makes no second student, and a section is named only where namesakes need it."""
    senders: dict[tuple[str, str], Sender] = {}
    keys = {it: (fold(it.section), fold(it.name)) for it in {it.sender for it in origins.values()}}
    for sender in sorted(keys):
        senders.setdefault(keys[sender], sender)
    namesakes = Counter(name for _, name in senders)
    for (section, name), sender in senders.items():
        if namesakes[name] == 1:
            senders[section, name] = sender._replace(section="")
    return {path: it._replace(sender=senders[keys[it.sender]]) for path, it in origins.items()}


def _origin(name: str, above: Sequence[str], below: Parts, names: ProblemNames) -> Origin:
    """A problem's folder means the same above a student's as below it."""
    problems = [it for it in above if names.read(it).problem]
    section = "".join(f"{tidy(it)}/" for it in above if it not in problems)
    return Origin(Sender(tidy(name), section=section), (*problems, *below))


class _Layout:
    """A pattern for the start of a path, such as */{student}/ or {problem}/{student}.*"""

    def __init__(self, typed: str, names: ProblemNames) -> None:
        self._names = names
        ids = sorted(names.ids, key=len, reverse=True)
        any_id = "|".join(r"[\s_-]*".join(map(re.escape, re.split("[_-]", it))) for it in ids)
        meanings = {
            "{student}": "(?P<student>[^/]+)",
            "{problem}": f"(?P<problem>{any_id})",
            "*": "[^/]*",
        }
        pieces = re.split(r"(\{\w*\}|\*)", typed.removeprefix("./").strip("/"))
        fields = [it for it in pieces if re.fullmatch(r"\{\w*\}", it)]
        if sorted(fields) not in (["{student}"], ["{problem}", "{student}"]):
            raise UsageError(
                f"The layout {typed} must have {{student}} once, and may have {{problem}} and *. "
                "Write it like '*/{student}/' or '{problem}/{student}.*'."
            )
        end = "$" if re.search(r"\.(\*|\w+)$", typed) else "/"
        pattern = "".join(meanings.get(it) or re.escape(it) for it in pieces)
        self._pattern = re.compile(pattern + end, re.I)

    def read(self, path: Parts) -> tuple[Parts, Origin] | None:
        """The folder that holds the student's, and the path's origin."""
        text = "/".join([*map(without_zip, path[:-1]), path[-1]])
        if not (match := self._pattern.match(text)):
            return None
        section = path[: text.count("/", 0, match.start("student"))]
        above = list(map(without_zip, section))
        if (problem := match.groupdict().get("problem")) and problem not in above:
            above.append(problem)
        below = path[match[0].count("/") :]
        return section, _origin(match["student"], above, below, self._names)


@dataclass
class _Directory:
    path: Parts
    children: dict[str, "_Directory"] = field(default_factory=dict)
    has_own_work: bool = False  # a source that lies directly in it
    has_work: bool = False
    problems: set[str] = field(default_factory=set)  # answered at any depth
    holds_known_students: bool = False

    @property
    def name(self) -> str:
        return fold(self.path[-1]) if self.path else ""


class _Tree:
    """Each folder is a student's, or a section: one that holds students' folders."""

    def __init__(
        self,
        paths: Collection[Parts],
        sections: Collection[Parts],
        names: ProblemNames,
        rows_named: RowsNamed,
    ) -> None:
        self._paths, self._names, self._rows_named = paths, names, rows_named
        self._root = _Directory(())
        for path in sorted(paths):
            directories = list(self._along(path[:-1]))
            if names.is_source(path[-1]) and directories:
                directories[-1].has_own_work = True
                problems = set(filter(None, map(names.problem_named_by, path)))
                for directory in directories:
                    directory.has_work = True
                    directory.problems.update(names.ids if len(names.ids) == 1 else problems)
        for section in sections:
            for directory in self._along(section):
                directory.holds_known_students = True

    def origins(self) -> dict[Parts, Origin]:
        homes = {it.path for it in self._students_in(self._root)}
        found = {}
        for path in self._paths:
            for depth, directory in enumerate(self._along(path[:-1]), 1):
                if directory.path in homes:
                    *above, name = directory.path
                    found[path] = _origin(name, above, path[depth:], self._names)
                    break
        return found

    def _along(self, folders: Parts) -> Iterator[_Directory]:
        directory = self._root
        for name in map(without_zip, folders[:DEEPEST_STUDENT_FOLDER]):
            if MOODLE.fullmatch(name):
                return
            if (key := fold(name)) not in directory.children:
                directory.children[key] = _Directory((*directory.path, name))
            yield (directory := directory.children[key])

    def _students_in(self, parent: _Directory) -> Iterator[_Directory]:
        children = list(parent.children.values())
        people = {it.name: [one for one in self._people_in(it) if one.has_work] for it in children}
        seen = Counter(name for found in people.values() for name in {it.name for it in found})
        known = {it.name: self._is_known_section(it) for it in children}
        working = [it for it in children if it.has_work or it.holds_known_students]
        has_students = any(known[it.name] is False for it in working)
        has_sections = any(known[it.name] or _are_rivals(people[it.name]) for it in working)

        def is_section(folder: _Directory) -> bool:
            inside = people[folder.name]
            if any(it.name in parent.children and it.name != folder.name for it in inside):
                raise _ambiguity(folder, inside)  # such as extra/ann beside ann
            has_rivals, has_company = _are_rivals(inside), len(working) > 1
            is_template = all(seen[it.name] > 1 for it in inside)  # others have them too
            if has_rivals and not has_students and not is_template:
                return True
            is_project = len(inside) == 1 and has_company and (has_students or not has_sections)
            has_parts = folder.has_own_work and (has_company or len(inside) == 1)
            is_project = is_project and not GROUP.fullmatch(folder.name)
            if is_project or has_parts or (is_template and not has_rivals):
                return False
            raise _ambiguity(folder, inside)

        for child in children:
            if known[child.name] or (known[child.name] is None and is_section(child)):
                yield from self._students_in(child)
            else:
                yield child

    def _is_known_section(self, folder: _Directory) -> bool | None:
        """None if only the folders beside it can tell."""
        own_rows = self._rows_named(folder.name)
        if folder.holds_known_students or (self._names.read(folder.name).problem and not own_rows):
            return True
        inner_names = (it.name for it in _descendants(folder))
        inner_rows = [self._rows_named(it) for it in inner_names if not PART_NUMBER.fullmatch(it)]
        if any(rows and rows != own_rows for rows in inner_rows):
            if not own_rows or all(rows <= own_rows for rows in inner_rows):  # a group's members
                return True
            if not folder.has_own_work:
                raise _ambiguity(folder, list(folder.children.values()))
        if own_rows or not (people := self._people_in(folder)):
            return False
        is_named_so = SECTION.fullmatch(folder.name) or _is_made_of(COURSEWORK_WORDS, folder.name)
        if is_named_so:
            return True
        return None if any(it.has_work for it in people) else False

    def _people_in(self, parent: _Directory) -> list[_Directory]:
        """The folders inside it whose names might be those of people."""
        people: list[_Directory] = []
        for name, child in parent.children.items():
            own_words = " ".join(it for it in re.split(r"[\W_]+", name) if it not in PROJECT_WORDS)
            is_topic = self._names.read(name).problem or self._names.read(own_words).problem
            is_wrapper = len(parent.children) == 1 and not child.has_own_work
            if _is_made_of(COURSEWORK_WORDS, name) or name == parent.name or is_topic:
                people += [] if is_topic and child.has_own_work else self._people_in(child)
            elif not _is_made_of(PROJECT_WORDS, name):
                inner = self._people_in(child) if is_wrapper else []
                people += inner if len(inner) > 1 else [child]
        return people


def _descendants(folder: _Directory) -> Iterator[_Directory]:
    for child in folder.children.values():
        yield child
        yield from _descendants(child)


def _are_rivals(folders: list[_Directory]) -> bool:
    """Whether two of them answer one problem, as two students do."""
    problems = [problem for folder in folders for problem in folder.problems]
    return len(problems) > len(set(problems))


def _is_made_of(vocabulary: frozenset[str], name: str) -> bool:
    """True of hw1 and 'final copy (2)'. A long number identifies someone: submission_4711."""
    words = re.findall(r"[^\W\d_]+|\d{3,}", name)
    return bool(words) and vocabulary.issuperset(words)


def _ambiguity(folder: _Directory, inside: list[_Directory]) -> UsageError:
    def layout_beside(student: _Directory) -> str:
        return "--layout " + shlex.quote("/".join([*student.path[:-1], "{student}/"]))

    examples = ", ".join(it.path[-1] for it in inside[:3])
    layouts = " ".join(dict.fromkeys(map(layout_beside, inside)))
    return UsageError(
        f"Cannot tell whether {'/'.join(folder.path)} is a student, or holds students such as "
        f"{examples}.\nIf it and the folders beside it are students, add: {layout_beside(folder)}"
        f"\nIf it holds students, add: {layouts}"
    )

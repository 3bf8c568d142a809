"""Reads the names that Canvas and Moodle give to the files of a bulk download."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from enum import StrEnum
from typing import NamedTuple

from judge.classroom.intake.spelling import tidy

Parts = tuple[str, ...]  # a path split at its slashes; that of a folder ends with ""

MOODLE = re.compile(r"(.+?)(?:_([0-9]+))?_assignsubmission_[a-z]+(?:_(.*))?", re.I)
CANVAS = re.compile(
    r"(?:(?P<anonymous_late>late_)?anon_(?P<anonymous_id>[a-z0-9]{5})"
    r"|(?P<name>.*?)_(?P<late>late_)?(?P<id>[0-9]+))"
    r"_(?:(?P<upload>[0-9]{1,20})_(?P<file>.+)|(?P<page>(?:text|link)\.html))",
    re.I,
)
DATED = re.compile(r"\D*_(19|20)\d\d_[01]\d_[0-3]\d(\D.*)?")


class System(StrEnum):
    CANVAS = "canvas"
    MOODLE = "moodle"
    NONE = ""


class Sender(NamedTuple):
    """A student or a group, as the download names it."""

    name: str
    id: str = ""  # for a group, Canvas gives one member's number, and Moodle the group's own
    system: System = System.NONE
    section: str = ""  # the folders that tell it from a namesake

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.section + self.name


class Origin(NamedTuple):
    sender: Sender
    parts: Parts  # the path as the sender wrote it
    is_late: bool = False
    upload: int = 0  # Canvas's attachment id, which grows with time


def read_moodle(path: Parts) -> Origin | None:
    for depth, part in enumerate(path, 1):
        if "_assignsubmission_" in part.lower() and (match := MOODLE.fullmatch(part)):
            inner = (match[3], *path[depth:]) if match[3] else path[depth:]
            return Origin(Sender(tidy(match[1]), match[2] or "", System.MOODLE), inner or (part,))
    return None


def read_canvas(
    paths: Collection[Parts], problem_named_by: Callable[[str], str | None]
) -> dict[Parts, Origin]:
    found: dict[Parts, Origin] = {}
    for path in paths:
        for depth, part in enumerate(path):
            match = CANVAS.fullmatch(part)
            if not match or DATED.fullmatch(part):
                continue
            # pca_1_2_final.py is no upload, though a student may share a problem's name.
            if problem_named_by(match["name"] or "") and len(match["upload"] or "") < 3:
                continue
            # A folder is an upload unpacked by hand, unless it is a wrapper like cs_101_2_all.
            if depth < len(path) - 1 and "." not in part and len(match["upload"]) < 5:
                continue
            name = tidy(match["name"] or "anon")
            found[path] = Origin(
                Sender(name, match["id"] or match["anonymous_id"], System.CANVAS),
                (match["file"] or match["page"], *path[depth + 1 :]),
                bool(match["late"] or match["anonymous_late"]),
                int(match["upload"] or 0),
            )
            break
    # Students write names like hw_1_2_final.py too, so inside a folder it takes more evidence.
    by_folder: defaultdict[Parts, set[Sender]] = defaultdict(set)
    for path, origin in found.items():
        by_folder[path[: -len(origin.parts)]].add(origin.sender)
    appearances = Counter(sender for senders in by_folder.values() for sender in senders)
    is_download = 2 * len(found) >= sum(bool(path[-1]) for path in paths) and (
        any(len({sender.name for sender in senders}) > 1 for senders in by_folder.values())
        or all(count == 1 for count in appearances.values())
    )
    return {path: it for path, it in found.items() if is_download or len(it.parts) == len(path)}

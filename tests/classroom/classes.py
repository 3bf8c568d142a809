"""Builds downloads, and takes them in without judging anything."""

import contextlib
import io
import zipfile
from collections import defaultdict

from judge.classroom.intake.download import Download
from judge.classroom.intake.hand_ins import take_in
from judge.classroom.intake.problem_names import ProblemNames
from judge.classroom.intake.roster import Roster, read_roster

TITLES = {"pca": "Principal Components", "edit_distance": "Edit Distance"}
SUFFIXES = (".py", ".cpp", ".java")


def zip_of(files, method=zipfile.ZIP_STORED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def nested_zip_of(files):
    """In which a/b.zip/c is the file c of a real zip."""
    plain, inner = {}, defaultdict(dict)
    for path, content in files.items():
        archive, separator, rest = path.partition(".zip/")
        if separator:
            inner[f"{archive}.zip"][rest] = content
        else:
            plain[path] = content
    return zip_of(plain | {name: nested_zip_of(it) for name, it in inner.items()})


def taken_in(folder, files, titles=TITLES, roster=None, **options):
    """In place of a digest, each answer has the text of its files."""
    (folder / "class.zip").write_bytes(nested_zip_of(files))
    (folder / "roster.csv").write_text(roster or "", encoding="utf-8")
    with contextlib.closing(Download(folder / "class.zip")) as download:
        return take_in(
            download,
            ProblemNames(titles, SUFFIXES),
            read_roster(folder / "roster.csv") if roster else Roster(),
            lambda source: b"\n".join(content for _, content in source.files).decode(),
            **options,
        )

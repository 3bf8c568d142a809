"""Which files a text's links bring into the site."""

import os
from pathlib import Path
from urllib.parse import unquote

from judge.core.file_names import DEFINITION
from judge.core.problem import Problem
from judge.problem.icpc.statement import MAX_DOWNLOAD_BYTES
from judge.storage.problem_folders import SECRET_FOLDERS, is_problem

SET_FILES = "_set"  # stands for a problem's id, in the names of the set's own files


class NotPublished(Exception):
    pass


def linked_file(address: str, text_file: Path, problem: Problem | None) -> tuple[str, Path] | None:
    """Its name in the site, and the file. None for a link to a page, or to another site."""
    name = unquote(address.partition("#")[0].partition("?")[0])
    if not name or ":" in name or "\0" in name or name.startswith("/"):
        return None
    top = (problem.folder if problem else text_file.parent).resolve()
    places = (Path(os.path.realpath(it / name)) for it in (text_file.parent, top / "attachments"))
    file = next((it for it in places if os.path.isfile(it) and it.is_relative_to(top)), None)
    if not file and (name.endswith((".html", "/")) or name.startswith("../")):
        return None
    if not file:
        raise NotPublished(
            f"the link to {name[:80]} leads to no file here. Add it, or mend the link."
        )
    if _is_secret(file, top, problem):
        raise NotPublished(
            f"{name} is linked but not published, as it may give away answers. Link a copy."
        )
    if file.stat().st_size > MAX_DOWNLOAD_BYTES:
        raise NotPublished(f"{name} is linked but not published, as it is over 64 MiB.")
    is_download = problem and file in (it.resolve() for it in problem.downloads)
    inner = file.name if is_download else file.relative_to(top).as_posix()
    return f"files/{problem.id if problem else SET_FILES}/{inner}", file


def _is_secret(file: Path, top: Path, problem: Problem | None) -> bool:
    inner = file.relative_to(top)
    if any(part.startswith(".") for part in inner.parts):
        return True
    if not problem:
        return any(is_problem(top / folder) for folder in inner.parents)
    programs = (
        *(problem.generators, *problem.generator_programs.values(), *problem.validators),
        *(*problem.checkers, problem.interactor),
    )
    used = [
        top / DEFINITION,
        *(top / name for name in SECRET_FOLDERS),
        *(top / solution.file for solution in problem.definition.solutions),
        *(program.file for program in programs if program),
        *(it for test in problem.tests if not test.is_sample for it in (test.input, test.answer)),
    ]
    return any(file.is_relative_to(it.resolve()) for it in used if isinstance(it, Path))

"""Tells code from documents, and students' files from those that their tools made."""

import os
import re
from collections.abc import Collection

from judge.classroom.intake.course_systems import Parts

RESULTS_MANIFEST = ".judge-grades.json"  # marks a folder that a run wrote
LIBRARY = r"site-packages|node_modules|\.git"
DEEP_IN_LIBRARY = re.compile(rf"(^|/)({LIBRARY})/[^/]+/")
TOOL_FOLDER = re.compile(rf"{LIBRARY}|__macosx|__pycache__|cmakefiles|\.[^.].*", re.I)
TOOL_FILE = re.compile(
    r"thumbs\.db|desktop\.ini|pyvenv\.cfg|icon\r|\..*|~\$.*|#.*#|.*~"
    r"|.*\.(pyc|pyo|class|o|iml|bak|orig|swp|swo)",
    re.I,
)
VENV_FOLDERS = ("bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts")
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".jar")
WEB_PAGES = ("text.html", "link.html")  # all that there is of a Canvas submission of that kind
NEVER_CODE = re.compile(
    r"(readme|licen[cs]e|makefile|cmakelists|requirements|gradlew|mvnw)([\W_].*)?"
    r"|(run|build|compile|test)\.(sh|bat)"
    r"|.*\.(pdf|docx?|odt|pptx?|xlsx?|png|jpe?g|gif|svg|mp4|mov|tex|bib|csv|tsv|json|xml|ya?ml|toml"
    r"|ini|cfg|lock|mod|sum|gradle|properties|cmake|sln|vcxproj|cbp|in|out|ans|dat|log|exe)",
    re.I,
)
PROSE_SUFFIXES = ("", ".txt", ".md", ".rtf", ".html", ".htm")
SIGN_OF_CODE = re.compile(  # which "O(n log n)" in a student's notes is not
    rb"\b(print\w*!?|input|main|console\.log|write\w*|def \w+) ?\(|#include|\bcout\b|^\s*import \w|git(hub|lab)\.",
    re.M | re.I,
)


def is_deep_in_library(path: str) -> bool:
    """Thousands of files may be, and none is a student's own."""
    return bool(DEEP_IN_LIBRARY.search(path))


def tool_folder_depths(paths: Collection[Parts]) -> dict[Parts, int]:
    """For each path in a tool's folder, how many parts come before that folder."""
    # Not the whole of a virtual environment: students keep their answers in its top folder.
    environments = {path[:-1] for path in paths if path[-1] == "pyvenv.cfg"}
    results = {path[:-1] for path in paths if path[-1] == RESULTS_MANIFEST}
    depths = {}
    for path in paths:
        for depth, folder in enumerate(path[:-1]):
            parent = path[:depth]
            is_in_environment = parent in environments or parent[-1:] == ("venv",)
            if (
                TOOL_FOLDER.fullmatch(folder)
                or (is_in_environment and folder in VENV_FOLDERS)
                or (*parent, folder) in results
            ):
                depths[path] = depth
                break
    return depths


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()


def may_be_code(name: str, start: bytes) -> bool:
    """For a file that has no language's suffix. `start` is the beginning of its content."""
    if suffix_of(name) in ARCHIVES or name.lower() in WEB_PAGES:
        return True
    text = start.replace(b"\0", b"") if start[:2] in (b"\xff\xfe", b"\xfe\xff") else start
    if NEVER_CODE.fullmatch(name) or b"\0" in text or not text.strip():
        return False
    return suffix_of(name) not in PROSE_SUFFIXES or bool(SIGN_OF_CODE.search(text))

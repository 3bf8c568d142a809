"""Tells a problem's folder from others, and knows its secret parts."""

import os
from pathlib import Path

from judge.core.file_names import DEFINITION

LIBRARY_CHECKER_INFO = "info.toml"
# Where the formats keep what a learner must not be shown.
SECRET_FOLDERS = (
    *("tests", "solutions", "generators"),
    *("submissions", "data/secret"),
    *("sol", "gen", "in", "out"),
)


def is_problem(folder: Path) -> bool:
    return os.path.isfile(folder / DEFINITION) or is_library_checker(folder)


def is_library_checker(folder: Path) -> bool:
    has_info = os.path.isfile(folder / LIBRARY_CHECKER_INFO) and os.path.isdir(folder / "sol")
    return has_info and not os.path.isfile(folder / DEFINITION)

"""Every problem that can be found, without reading its tests or code."""

from collections.abc import Sequence
from pathlib import Path

from judge.problem.findings import BrokenProblem, Finding
from judge.problem.schema import Definition
from judge.problem.search import DEFINITION, all_problems
from judge.problem.typed_yaml import read_yaml


def read_catalogue(folders: Sequence[Path]) -> dict[str, Definition | None]:
    """Definitions in order of id. A broken one is None, and does not hide the rest."""
    catalogue: dict[str, Definition | None] = {}
    for name, folder in sorted(all_problems(folders).items()):
        findings: list[Finding] = []
        try:
            definition, _ = read_yaml(folder / DEFINITION, Definition, findings)
            catalogue[name] = None if findings else definition
        except BrokenProblem:
            catalogue[name] = None
    return catalogue

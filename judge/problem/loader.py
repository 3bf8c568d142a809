"""Reads a problem in any format."""

from pathlib import Path

from msgspec.structs import replace

from judge.core.extras import Extras
from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Problem
from judge.problem.search import is_package, is_zip
from judge.storage.problem_folders import is_library_checker, is_problem


def load_problem(path: Path, with_statement: bool = False) -> Problem:
    """Raises BrokenProblem with every fault that can be seen without running anything.

    A package's statement and samples take time to convert, and are left out unless asked for.
    """
    problem, findings = load_despite_faults(path, with_statement)
    if findings:
        raise BrokenProblem(*findings)
    return problem


def load_for(file: Path, path: Path | None, extras: Extras, is_named: bool) -> Problem:
    """What a source is judged on. Unless the problem was named, the samples beside it count too."""
    if path and is_named:
        problem = load_problem(path)
    else:
        from judge.problem.loose.loader import load_beside

        problem = load_beside(file, extras, load_without_need_of_tests(path) if path else None)
    if extras == Extras():
        return problem
    from judge.problem.loose.extras import with_extras

    return with_extras(problem, extras, file)


def load_without_need_of_tests(path: Path, with_statement: bool = False) -> Problem:
    from judge.problem.native.loader import NO_TESTS

    problem, findings = load_despite_faults(path, with_statement)
    if faults := [finding for finding in findings if finding.message != NO_TESTS]:
        raise BrokenProblem(*faults)
    return problem


def load_to_read(path: Path) -> Problem:
    """With its statement, and with notes on that alone. It is not to be judged.

    A package can be read even if it lacks what judging needs.
    """
    if not is_package(folder := _folder_of(path)):
        return replace(load_without_need_of_tests(folder, with_statement=True), notes=())
    from judge.problem.icpc.loader import package_to_read

    return package_to_read(folder)


def load_despite_faults(path: Path, with_statement: bool = False) -> tuple[Problem, list[Finding]]:
    """As much of the problem as makes sense. Raises BrokenProblem only if nothing does."""
    named, path = path, _folder_of(path)
    findings: list[Finding] = []
    if not is_problem(path):
        from judge.problem.loose.loader import load_pairs

        problem = load_pairs(path, named)
    elif is_package(path):
        from judge.problem.icpc.loader import load_package

        problem = load_package(path, findings, with_statement)
    elif is_library_checker(path):
        from judge.problem.library_checker.loader import load_library_checker

        problem = load_library_checker(path, findings, with_statement)
    else:
        from judge.problem.native.loader import load_native

        problem = load_native(path, findings)
    return problem, list(dict.fromkeys(findings))


def _folder_of(path: Path) -> Path:
    if not is_zip(path):
        return path
    from judge.problem.zipped import unpacked

    return unpacked(path)

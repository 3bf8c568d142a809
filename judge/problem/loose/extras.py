"""Puts what the user gave on the command line into a problem of any format."""

import os
import re
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import GeneratorCall
from judge.core.extras import Extras
from judge.core.problem import Convention, JuryCode, Problem
from judge.errors import UsageError
from judge.languages.projects import read_program
from judge.problem.loose.names import SAVED_WORD

GENERATOR = "given generator"  # which no problem can call one of its own


def with_extras(problem: Problem, extras: Extras, file: Path) -> Problem:
    """`file` is the program that is tried."""
    if extras.time_limit is not None:
        problem = problem.with_time_limit(extras.time_limit)
    definition = problem.definition
    if extras.memory_limit is not None:
        limits = replace(definition.limits, memory=extras.memory_limit)
        definition = replace(definition, limits=limits)
    if extras.tolerance is not None:
        if problem.package or problem.checkers or extras.checker:
            raise UsageError("--tolerance is for plain comparing, and here a checker decides.")
        comparison = replace(definition.checker, tolerance=extras.tolerance)
        definition = replace(definition, checker=comparison)
    if extras.generator:
        definition = replace(definition, stress=GeneratorCall(GENERATOR))
        programs = problem.generator_programs | {GENERATOR: _generator(extras.generator)}
        problem = replace(problem, generator_programs=programs)
    if extras.checker:
        problem = replace(problem, checkers=(_checker(extras.checker),))
    if extras.brute:
        problem = replace(
            problem,
            reference=read_program(extras.brute)._replace(driver=definition.driver),
            reference_writes_answers=True,
            solutions_folder=os.path.abspath(extras.brute.parent),
        )
    if extras.brute or extras.generator:
        beside = file.parent / f"{file.stem}-{SAVED_WORD}"
        problem = replace(
            problem, is_improvised=True, sample_prefix=problem.sample_prefix or beside
        )
    return replace(problem, definition=definition)


def _generator(file: Path) -> JuryCode:
    source = read_program(file)
    is_python = source.name.lower().endswith(".py")
    return JuryCode(file, source, Convention.SCRIPT if is_python else Convention.PLAIN)


def _checker(file: Path) -> JuryCode:
    """A Python file that only defines `check` is one as a problem's own would be."""
    source = read_program(file)
    is_function = re.search(rb"(?m)^def check\(", source.content) and b"argv" not in source.content
    return JuryCode(file, source, Convention.KIT if is_function else Convention.PLAIN)

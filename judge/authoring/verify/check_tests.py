"""Can every test be made? Is it valid, repeatable and new?"""

import contextlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from judge.authoring.verify.review import Review
from judge.core.findings import BrokenProblem, Finding
from judge.core.hashing import cache_key, digest_of
from judge.core.problem import Generated, Problem, Test
from judge.core.streams import chunks_of
from judge.engine.jury import Jury
from judge.problem.native.sharing import CARRIED, shared_files

OTHER_HASH_SEEDS = (1, 2, 3, 4)  # a set of two strings has the same order under half of all seeds
CLOCK = rb"(?m)^\s*(import time\b|from time import)|\.(now|utcnow|today)\("


def check_tests(review: Review) -> list[Test]:
    """Returns the tests that solutions can be run on."""
    problem, data = review.problem, review.session.data
    digests: dict[str, str] = {}

    def make(test: Test) -> None:
        was_ready = data.is_ready(test)
        with data.open(test) as files:
            digests[test.name] = digest_of(chunks_of(files.input))
            if was_ready:  # and so not validated just now
                data.check_valid(test, files.input)
            if not problem.validators:
                _check_line_ends(problem, test, files.input)

    # The loader has reported what the others lack.
    makeable = [
        test
        for test in problem.tests
        if (not isinstance(test.input, Generated) or problem.can_generate(test.input.generator))
        and (problem.can_answer or test.answer is not None)
    ]
    usable = review.try_each("tests", makeable, make)
    if not problem.validators:
        review.notes.append("There is no validator.py, so the inputs were not checked.")
    _check_without_group(review, usable)
    _check_distinct(review, usable, digests)
    _check_repeatable(review, usable, digests)
    _check_no_clock(review)
    return usable


def _check_line_ends(problem: Problem, test: Test, test_input: BinaryIO) -> None:
    """Nobody sees such a space, but a program that reads whole lines does."""
    block = b""
    for chunk in chunks_of(test_input):
        block = block[-1:] + chunk
        if b" \n" in block or b"\t\n" in block:
            message = (
                f"test {test.name} has a space at the end of a line. "
                "Remove it, or add a validator.py if the format allows it."
            )
            if isinstance(test.input, Path):
                message += " `judge new FOLDER --trim` removes them from all the files."
            raise BrokenProblem(problem.finding_at(test, message))


def _check_without_group(review: Review, tests: Sequence[Test]) -> None:
    """A learner's own input is in no group, and the validator must be ready for that."""
    data = review.session.data

    def validate(test: Test) -> None:
        with data.open_input(test)[0] as test_input:
            data.check_valid(test, test_input)

    if tests and review.problem.validators:
        name = f"{tests[0].name} (given the group '', as a learner's own input is)"
        review.try_each("tests", [replace(tests[0], name=name, validated_as="")], validate)


def _check_distinct(review: Review, tests: Sequence[Test], digests: dict[str, str]) -> None:
    first_with: dict[str, Test] = {}
    repeats = []
    for test in tests:
        if (first := first_with.setdefault(digests[test.name], test)) is not test:
            message = f"test {test.name} has the same input as {first.name}. Change or remove one."
            repeats.append(review.problem.finding_at(test, message))
    review.report_once_per_place(repeats)


def _check_repeatable(review: Review, tests: Sequence[Test], digests: dict[str, str]) -> None:
    """Generate again with other hash seeds, unless this very recipe has passed before."""
    host, data = review.session.host, review.session.data
    calls = {test.name: test.input for test in tests if isinstance(test.input, Generated)}
    proofs = {
        name: cache_key("repeats", data.input_key(call), digests[name])
        for name, call in calls.items()
    }
    unproved = [t for t in tests if t.name in calls and not host.cache.find(proofs[t.name])]
    for seed in OTHER_HASH_SEEDS:
        one_per_generator = list({calls[test.name].generator: test for test in unproved}.values())
        tried = unproved if seed == OTHER_HASH_SEEDS[0] else one_per_generator
        with contextlib.closing(Jury(review.problem, host._replace(hash_seed=seed))) as jury:

            def repeat(test: Test, jury: Jury = jury) -> None:
                with jury.generate(call := calls[test.name], test.name) as again:
                    if digest_of(chunks_of(again)) != digests[test.name]:
                        raise BrokenProblem(_unrepeatable(review, call.generator))

            passed = {test.name for test in review.try_each("generators", tried, repeat)}
        failed = {calls[test.name].generator for test in tried if test.name not in passed}
        unproved = [test for test in unproved if calls[test.name].generator not in failed]
    for test in unproved:
        host.cache.store(proofs[test.name], [])


def _unrepeatable(review: Review, generator: str) -> Finding:
    if program := review.problem.generator_programs.get(generator):
        message = "gives another input each time it runs. Seed it from its last argument alone."
        return Finding(program.file, None, message)
    assert review.problem.generators
    code = review.problem.generators.source.content
    place = code.find(f"def {generator}(".encode())
    return Finding(
        review.problem.folder / "generators.py",
        code.count(b"\n", 0, place) + 1 if place >= 0 else None,
        f"{generator} gives another input each time it runs. Draw only from its `rng`, not from "
        "the clock or the `random` module, and sort a set before you go through it.",
    )


def _check_no_clock(review: Review) -> None:
    """Two runs in the same second would not show this."""
    for name, code in review.problem.generators.source.files if review.problem.generators else ():
        if name.endswith(".py") and (use := re.search(CLOCK, code)):
            line = code.count(b"\n", 0, use.end()) + 1
            message = "uses the clock, so its tests cannot be made again. Draw only from `rng`."
            folder = review.problem.folder
            file = shared_files(folder).get(f"{CARRIED}/{name}", folder / name)
            review.findings.append(Finding(file, line, message))

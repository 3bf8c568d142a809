"""Gives each test's input and answer, making and caching them on first use."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from judge.core.findings import BrokenProblem
from judge.core.hashing import cache_key, digest_of
from judge.core.problem import Generated, JuryCode, Test
from judge.core.rulings import TestFiles
from judge.core.source import function_digest
from judge.core.streams import chunks_of
from judge.engine.interaction import answer_by_dialogue
from judge.engine.jury import Jury
from judge.engine.jury.programs import language_of_code
from judge.engine.written import open_answer_file, written_chunks
from judge.languages.start import compiler_fingerprint
from judge.storage import locations
from judge.storage.streams import sealed_stream


class InvalidTest(BrokenProblem):
    """The validator refuses an input."""


class TestData:
    """Any entry may be evicted or damaged at any time, and is then simply made again."""

    def __init__(self, jury: Jury) -> None:
        self._jury = jury
        self._cache = jury.host.cache
        self._generator_digests: dict[str, str] = {}

    def is_ready(self, test: Test) -> bool:
        """Whether opening the test should need no program to be run."""
        if test.answer is not None:
            return True
        if isinstance(test.input, Generated):
            stored = self._cache.find(self.input_key(test.input))
            return bool(stored and self._is_valid_and_answered(test, os.path.basename(stored)))
        return self._is_valid_and_answered(test, digest_of(self._written(test.input)))

    @contextlib.contextmanager
    def open(self, test: Test) -> Iterator[TestFiles]:
        test_input, digest = self.open_input(test)
        with test_input, self._open_answer(test, test_input, digest) as answer:
            yield TestFiles(test_input, answer)

    @contextlib.contextmanager
    def open_once(self, test: Test) -> Iterator[TestFiles]:
        """A generated test that is not worth a place in the cache."""
        assert isinstance(test.input, Generated)
        with self._jury.generate(test.input, test.name) as made:
            test_input = sealed_stream(chunks_of(made))
        with test_input:
            self.check_valid(test, test_input)
            with self._answer_once(test, test_input) as answer:
                yield TestFiles(test_input, answer)

    def open_input(self, test: Test) -> tuple[BinaryIO, str | None]:
        """The input, with its digest if that is known without reading it again."""
        if not isinstance(test.input, Generated):
            return sealed_stream(self._written(test.input)), None
        key = self.input_key(test.input)
        if stored := self._cache.open(key):
            with stored:
                return sealed_stream(chunks_of(stored)), os.path.basename(stored.name)
        with self._jury.generate(test.input, test.name) as made:
            digest = self._cache.store(key, chunks_of(made))
            return sealed_stream(chunks_of(made)), digest

    def check_valid(
        self, test: Test, test_input: BinaryIO, validators: Sequence[JuryCode] = ()
    ) -> None:
        """By all of the problem's validators, unless some are named."""
        validators = validators or self._jury.problem.validators
        if reason := self._jury.why_invalid(test, test_input, validators):
            names = " or ".join(code.file.name for code in validators)
            message = f"test {test.name} is not valid: {reason}. Mend the test or {names}."
            raise InvalidTest(self._jury.problem.finding_at(test, message))

    def input_key(self, call: Generated) -> str:
        if call.generator not in self._generator_digests:
            if code := self._jury.problem.generator_programs.get(call.generator):
                tool = compiler_fingerprint(language_of_code(code), self._jury.host)
                digest = cache_key(code.source.digest(), tool)
            else:
                assert self._jury.problem.generators
                digest = function_digest(self._jury.problem.generators.source, call.generator)
            self._generator_digests[call.generator] = digest
        return cache_key("input", self._generator_digests[call.generator], self._kit_digest, call)

    def _open_answer(self, test: Test, test_input: BinaryIO, digest: str | None) -> BinaryIO:
        counts_spaces = test.settings.rules and test.settings.rules.same_spaces
        if isinstance(test.answer, Path) and not counts_spaces:
            return open_answer_file(test.answer, self._jury.problem.keeps_encoding)
        if test.answer is not None:
            return sealed_stream(self._written(test.answer))
        if test.is_transient:
            return self._answer_once(test, test_input)
        digest = digest or digest_of(chunks_of(test_input))
        if not self._is_valid_and_answered(test, digest):
            self.check_valid(test, test_input)
            if self._jury.problem.validators:
                self._cache.store(self._validity_key(test, digest), [])
        if not (answer := self._cache.open(key := self._answer_key(digest))):
            answer = self._answer_once(test, test_input)
            self._cache.store(key, chunks_of(answer))
        return answer

    def _answer_once(self, test: Test, test_input: BinaryIO) -> BinaryIO:
        if self._jury.problem.is_answered_by_dialogue:
            return answer_by_dialogue(self._jury, test, test_input)
        if self._jury.problem.interactor or not self._jury.problem.reference:
            return sealed_stream([])
        with self._jury.solve(test, test_input) as made:
            return open(os.dup(made.fileno()), "rb", buffering=0)

    def _written(self, content: str | Path) -> Iterator[bytes]:
        return written_chunks(content, self._jury.problem.keeps_encoding)

    def _is_valid_and_answered(self, test: Test, input_digest: str) -> bool:
        keys = [self._answer_key(input_digest)]
        if self._jury.problem.validators:
            keys.append(self._validity_key(test, input_digest))
        return all(map(self._cache.find, keys))

    def _validity_key(self, test: Test, input_digest: str) -> str:
        return cache_key("valid", self._validators_digest, test.validated_as, input_digest)

    def _answer_key(self, input_digest: str) -> str:
        return cache_key("answer", self._reference_digest, input_digest)

    @functools.cached_property
    def _kit_digest(self) -> str:
        files = sorted((locations.PACKAGE / "kit").rglob("*.py"))
        return digest_of([sys.version.encode(), *map(Path.read_bytes, files)])

    @functools.cached_property
    def _validators_digest(self) -> str:
        return cache_key([code.source.digest() for code in self._jury.problem.validators])

    @functools.cached_property
    def _reference_digest(self) -> str:
        problem = self._jury.problem
        if not problem.reference or (problem.interactor and not problem.is_answered_by_dialogue):
            return ""
        tool = compiler_fingerprint(language_of_code(self._jury.reference), self._jury.host)
        writer = problem.definition.function and self._kit_digest
        interactor = problem.interactor and problem.interactor.source.digest()
        files = problem.definition.named_files()
        return cache_key(problem.reference.digest(), tool, interactor, writer, files)

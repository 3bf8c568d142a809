"""The program to be mended, and the ways to edit and run it."""

import contextlib
import functools
from collections.abc import Iterator, Sequence

from judge.core.source import Source
from judge.engine.submission import Submission
from judge.explain.edits.edit import Clues, Edit
from judge.explain.evidence import Evidence
from judge.explain.mending.bulk import Screener
from judge.explain.mending.versions import Bench, OneByOne, Versions
from judge.languages.choose import language_of
from judge.languages.encoding import in_utf8
from judge.languages.table import CPP, PYPY, PYTHON, C

MOST_CHARACTERS = 20_000  # of a source that is searched
MOST_ATTEMPTS, MOST_BINARIES = 300, 30  # that are built on, however long the search may last


class Patient:
    def __init__(self, bench: Bench, stack: contextlib.ExitStack) -> None:
        self.bench = bench
        self._stack = stack
        submission = bench.submission
        self._language = submission.program.language
        self.is_python = self._language.id in (PYTHON.id, PYPY.id)
        self.text = bench.evidence.text
        self.most_attempts = MOST_ATTEMPTS if self.is_python else MOST_BINARIES
        self._screener = self._screener_for(submission.source) if self.is_python else None

    @classmethod
    @contextlib.contextmanager
    def of(cls, evidence: Evidence) -> Iterator["Patient"]:
        with contextlib.ExitStack() as stack:
            host = evidence.submission.session.host
            host = host if host.pool else stack.enter_context(host.sharing_launchers())
            yield cls(Bench(evidence, host), stack)

    @property
    def can_be_edited(self) -> bool:
        is_known = self.is_python or self._language.id in (C.id, CPP.id)
        return is_known and len(self.text) <= MOST_CHARACTERS

    def edits(self, text: str, misprints: tuple[tuple[str, str], ...]) -> list[Edit]:
        if self.is_python:
            from judge.explain.edits import python

            return python.edits_of(text, Clues(self._reference_in(PYTHON.id), misprints))
        from judge.explain.edits import c  # the parser is loaded only for those who need it

        clues = Clues(self._reference_in(C.id, CPP.id), misprints)
        return c.edits_of(text, clues, self._language.id == CPP.id)

    def versions(self, text: str, edits: Sequence[Edit]) -> Versions:
        """By the quickest way that suits the language and the problem."""
        if self._screener:
            return self._screener.versions(text, edits)
        has_arguments = any(it.settings.arguments for it in self.bench.submission.problem.tests)
        if self.is_python or has_arguments or not edits:
            return OneByOne(self.bench, text, edits)
        from judge.explain.mending.switched import switched_versions

        return switched_versions(self.bench, text, edits, self._stack)

    @property
    def is_in_bulk(self) -> bool:
        """Whether one more run costs next to nothing."""
        return self._screener is not None

    @functools.cached_property
    def reference_in_bulk(self) -> Versions | None:
        reference = self.bench.submission.problem.reference
        if not (reference and (text := self._reference_in(PYTHON.id))):
            return None
        screener = self._screener_for(reference)
        return screener.versions(text, []) if screener else None

    def _reference_in(self, *language_ids: str) -> str:
        reference = self.bench.submission.problem.reference
        if not reference or len(reference.content) > MOST_CHARACTERS:
            return ""
        language = language_of(reference.name)
        if language.id not in language_ids:
            return ""
        return in_utf8(reference, language).content.decode(errors="replace")

    def _screener_for(self, source: Source) -> Screener | None:
        if not _needs_only_streams(self.bench.submission):
            return None
        return self._stack.enter_context(contextlib.closing(Screener(self.bench, source)))


def _needs_only_streams(submission: Submission) -> bool:
    problem = submission.problem
    has_data = any(not name.endswith(".py") for name, _ in submission.source.helpers)
    has_extras = has_data or any(it.settings.files or it.settings.arguments for it in problem.tests)
    is_main = submission.program.source.name == submission.source.name
    return is_main and not (problem.interactor or has_extras)

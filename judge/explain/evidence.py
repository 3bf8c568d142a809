"""What is known of a failure before its cause is looked for."""

import contextlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from judge.core.budget import Budget
from judge.core.problem import Test
from judge.core.report import Cause, CitedLine, Mend, Run
from judge.core.running import Abandoned
from judge.core.source import Source
from judge.engine.submission import Submission
from judge.explain.reading.scene import READ_CHARACTERS, FailedRun, Scene
from judge.languages.admission import as_submitted
from judge.languages.encoding import in_utf8
from judge.languages.language import Language
from judge.languages.program import Program
from judge.languages.table import PYPY, PYTHON

BUILD_POLL_SECONDS = 0.05


class Evidence(NamedTuple):
    submission: Submission
    failures: tuple[FailedRun, ...]  # at least one; the one to lead with, then the smallest
    passing: tuple[Test, ...]  # some that the program is known to pass
    budget: Budget
    answers: tuple[str, ...] = ()  # of some that it passes
    random_inputs_passed: int = 0

    @property
    def smallest(self) -> FailedRun:
        return self.failures[0]

    @property
    def text(self) -> str:
        """The learner's source."""
        source = in_utf8(self.submission.source, self.submission.program.language)
        return source.content.decode(errors="replace")

    def scene(self) -> Scene:
        text, language = self.text, self.submission.program.language.id
        return Scene(
            text if len(text) <= READ_CHARACTERS else "",
            PYTHON.id if language == PYPY.id else language,
            self.submission.problem,
            self.failures,
            self.answers,
        )

    @contextlib.contextmanager
    def built(self, source: Source, language: Language | None = None) -> Iterator[Program]:
        """A variant of the learner's program. Raises CompileError, or Abandoned if time runs out."""
        submission = self.submission
        language = language or submission.program.language
        whole = as_submitted(source, language, submission.problem)
        with submission.session.start(whole, language) as program:
            program.start_building()
            while not program.is_built_within(BUILD_POLL_SECONDS):
                if not self.budget.remains():
                    raise Abandoned
            program.build()
            yield program

    def run(self, program: Program, test: Test, seconds: float | None = None) -> Run:
        """Raises Abandoned if time runs out."""
        if not self.budget.remains():
            raise Abandoned
        seconds = seconds or self.submission.seconds
        return self.submission.session.run(program, test, seconds, self.budget.remains)


class Explanation(NamedTuple):
    causes: tuple[Cause, ...] = ()  # the most likely first
    mend: Mend | None = None
    hint: str | None = None  # by the problem's author
    cited_lines: Mapping[int, CitedLine] = {}

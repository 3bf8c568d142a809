"""What the readers are given, and what they give back."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.checking import rules_for
from judge.core.problem import Problem, Test
from judge.core.report import Cause, Run
from judge.core.verdict import Verdict
from judge.explain.edits.edit import Replacement, applied
from judge.kit.tokens import Rules

READ_CHARACTERS = 100_000  # of a source, an input or an output; a longer one is not read


class FailedRun(NamedTuple):
    test: Test  # one of the problem's own, or a random input with its answer
    run: Run
    is_secret: bool = False  # then nothing of its input or output may be told

    @property
    def verdict(self) -> Verdict:
        return self.run.result.verdict

    def telling(self, detail: str) -> str:
        """A detail drawn from this run, unless it is secret."""
        return "" if self.is_secret else detail


class Scene(NamedTuple):
    text: str  # the learner's source
    language: str  # its id; PyPy's is Python's
    problem: Problem
    failures: tuple[FailedRun, ...]
    passed: tuple[str, ...]  # the answers of some tests that it passes

    @property
    def answers(self) -> tuple[str, ...]:
        """All the right outputs that are known."""
        return (*self.passed, *(it.run.expected[:READ_CHARACTERS] for it in self.failures))

    @property
    def rules(self) -> Rules:
        return self.failures[0].test.settings.rules or rules_for(self.problem.definition.checker)

    @property
    def wrong_answers(self) -> list[FailedRun]:
        """Those whose output can be laid beside a right one."""
        is_function = bool(self.problem.definition.function)
        return [
            failed._replace(run=_as_table(failed.run)) if is_function else failed
            for failed in self.failures
            if failed.verdict is Verdict.WA
            and not self.problem.interactor
            and max(len(failed.run.output), len(failed.run.expected)) <= READ_CHARACTERS
        ]

    @property
    def prints_nothing(self) -> bool:
        return all(it.verdict is Verdict.WA and not it.run.output.strip() for it in self.failures)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


def _as_table(run: Run) -> Run:
    """A function's results, as a program would print them."""
    expected, output = (
        re.sub(r"[\[\](),]", " ", re.sub(r"[\])],", "\n", it)) for it in (run.expected, run.output)
    )
    return replace(run, expected=expected, output=output)


class Standing(Enum):
    """What it takes before a slip may be called a cause."""

    PROVEN = "the failing runs show it already"
    HARMLESS = "undoing it cannot hurt a right program, so curing one failure is proof"
    BOLD = "undoing it changes the program's meaning, so it must cure and break nothing"


class Slip(NamedTuple):
    cause: Cause
    standing: Standing = Standing.PROVEN
    undoing: tuple[Replacement, ...] = ()
    unplaced: str = ""  # the message if there was no time to tell it from others of its kind


def undone(text: str, slips: Iterable[Slip]) -> str:
    """Of replacements that overlap, the first in the text is made."""
    apart: list[Replacement] = []
    for replacement in sorted({it for slip in slips for it in slip.undoing}):
        if not apart or replacement.start >= apart[-1].end:
            apart.append(replacement)
    return applied(text, apart)

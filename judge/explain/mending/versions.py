"""Edited versions of one text, ready to be run."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from judge.core.budget import Budget
from judge.core.problem import Test
from judge.core.report import Run
from judge.core.verdict import Verdict
from judge.engine.parallel import for_each
from judge.engine.submission import Submission
from judge.entries.screening import OUT_OF_TIME
from judge.explain.edits.edit import Edit, applied
from judge.explain.evidence import Evidence
from judge.languages.admission import as_submitted
from judge.languages.host import Host
from judge.languages.language import Product
from judge.languages.program import CompileError, Program
from judge.languages.start import start_program

Item = TypeVar("Item")
Done = TypeVar("Done")

UNEDITED = -1
SMALL_BYTES = 2000
START_SECONDS = 0.3  # what a run in a process of its own may take, beside its work


@dataclasses.dataclass(frozen=True, eq=False)
class Case:
    test: Test
    input: bytes
    answer: bytes
    is_known_to_end: bool = False  # for the learner's program, within the time limit

    @property
    def is_small(self) -> bool:
        return len(self.input) <= SMALL_BYTES


class Task(NamedTuple):
    case: Case
    seconds: float  # for the program's own work


class Result(NamedTuple):
    ending: str  # nothing if it ended well; a dialogue has then been accepted
    output: str = ""
    seconds: float = 0
    lines: frozenset[int] = frozenset()  # those that it reached, if it was traced

    @property
    def behaviour(self) -> tuple[str, str]:
        return self.ending, self.output


class Versions(Protocol):
    batch: int  # how many are worth running at once

    def run(self, indices: Sequence[int], tasks: Sequence[Task]) -> list[list[Result]]:
        """For each edit, its result on each task. Raises Abandoned when the time is up."""

    def trace(self, index: int, tasks: Sequence[Task]) -> list[Result]:
        """On every task, with the lines that are reached as far as they can be told."""

    def can_trace(self, line: int) -> bool: ...

    def effort(self, index: int) -> float:
        """What to add to an edit's rarity, because trying it is slow."""


class Bench(NamedTuple):
    """Where edited programs are run."""

    evidence: Evidence
    host: Host  # whose launchers Python programs share

    @property
    def submission(self) -> Submission:
        return self.evidence.submission

    @property
    def budget(self) -> Budget:
        return self.evidence.budget

    def with_overtime(self, seconds: float) -> "Bench":
        budget = Budget(self.budget.seconds_left() + seconds)
        return self._replace(evidence=self.evidence._replace(budget=budget))

    @contextlib.contextmanager
    def built(self, text: str) -> Iterator[Program]:
        """With this text in its main file. Raises CompileError, or Abandoned if time runs out."""
        language = self.submission.program.language
        source = self.submission.source._replace(content=text.encode())
        if language.product is Product.SOURCE:
            whole = as_submitted(source, language, self.submission.problem)
            with contextlib.closing(start_program(whole, language, self.host)) as program:
                yield program
        else:  # a compiler can be stopped only by closing its launcher, which must be its own
            with self.evidence.built(source) as program:
                yield program

    def seconds_for(self, case: Case, if_small: float) -> float:
        return if_small if case.is_small and not case.is_known_to_end else self.submission.seconds

    def run(self, program: Program, task: Task, spare_seconds: float = START_SECONDS) -> Run:
        """Whatever it prints is taken for right."""
        unchecked, seconds = replace(task.case.test, is_checked=False), task.seconds + spare_seconds
        return self.evidence.run(program, unchecked, seconds)

    def each(self, items: Sequence[Item], work: Callable[[Item], Done]) -> list[Done]:
        """Side by side."""
        done: dict[int, Done] = {}
        places = range(len(items))
        for_each(places, lambda it: done.update({it: work(items[it])}), self.submission.jobs)
        return [done[place] for place in places]


def result_of(run: Run) -> Result:
    verdict = run.result.verdict
    ending = {Verdict.AC: "", Verdict.TLE: OUT_OF_TIME}.get(verdict, str(verdict))
    return Result(ending, run.output, run.result.cpu_seconds)


def until_endless(tasks: Sequence[Task], run: Callable[[Task], Result]) -> list[Result]:
    """A version that runs out of time once is taken to do so on the rest."""
    results: list[Result] = []
    for task in tasks:
        is_endless = bool(results) and results[-1].ending == OUT_OF_TIME
        results.append(results[-1] if is_endless else run(task))
    return results


class OneByOne:
    """Each version is built and run as any submission is."""

    def __init__(self, bench: Bench, text: str, edits: Sequence[Edit]) -> None:
        self._bench, self._text, self._edits = bench, text, edits
        self.batch = 2 * bench.submission.jobs

    def run(self, indices: Sequence[int], tasks: Sequence[Task]) -> list[list[Result]]:
        return self._bench.each(indices, lambda index: self.trace(index, tasks))

    def trace(self, index: int, tasks: Sequence[Task]) -> list[Result]:
        replacements = () if index == UNEDITED else self._edits[index].replacements
        # An edit's allowance follows from the unedited program's time, with its start.
        spare = START_SECONDS if index == UNEDITED else START_SECONDS / 10
        try:
            with self._bench.built(applied(self._text, replacements)) as program:
                return until_endless(
                    tasks, lambda it: result_of(self._bench.run(program, it, spare))
                )
        except CompileError:
            return [Result(str(Verdict.CE)) for _ in tasks]

    def can_trace(self, line: int) -> bool:
        return False

    def effort(self, index: int) -> float:
        return 0

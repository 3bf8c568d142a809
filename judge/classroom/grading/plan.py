"""The problems, the students' answers, and the jobs that follow from the two."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.classroom.grading.jobs import GradingJob, Tools
from judge.classroom.grading.store import Store
from judge.classroom.intake.answers import Answer
from judge.classroom.intake.hand_ins import HandIns
from judge.core.hashing import cache_key
from judge.core.problem import Problem


class SetProblem(NamedTuple):
    problem: Problem  # loaded from a snapshot
    original: Path
    digest: str
    seconds: float
    time_factor: float
    tools: Tools
    weight: float


class PlannedJob(NamedTuple):
    """Its program stays in the store until it is needed."""

    chosen: SetProblem
    answer: Answer

    @property
    def key(self) -> str:
        chosen = self.chosen
        return cache_key(chosen.digest, chosen.seconds, chosen.time_factor, self.answer.program)

    @property
    def tools(self) -> Tools:
        return self.answer.suffix, *self.chosen.tools

    def loaded(self, store: Store) -> GradingJob:
        chosen, source = self.chosen, store.program(self.answer.program)
        return GradingJob(
            self.key,
            chosen.problem.id,
            chosen.digest,
            source,
            chosen.seconds,
            chosen.time_factor,
            self.tools,
        )


class Plan(NamedTuple):
    title: str
    problems: dict[str, SetProblem]
    hand_ins: HandIns

    def jobs(self) -> Iterator[PlannedJob]:
        """One problem's are together."""
        for name, chosen in self.problems.items():
            for student in self.hand_ins.students:
                if answer := student.answers.get(name):
                    yield PlannedJob(chosen, answer)

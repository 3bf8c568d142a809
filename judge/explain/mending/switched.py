"""Runs the versions of a C or C++ program from one binary, whose arguments choose the edit."""

import contextlib
import dataclasses
import math
from collections.abc import Sequence

from msgspec.structs import replace

from judge.entries.screening import OUT_OF_TIME
from judge.explain.edits.c.switching import OUT_OF_STEPS, REACHED, Switched, blamed_edits, switched
from judge.explain.edits.edit import Edit
from judge.explain.mending.versions import (
    UNEDITED,
    Bench,
    OneByOne,
    Result,
    Task,
    Versions,
    result_of,
    until_endless,
)
from judge.languages.program import CompileError, Program
from judge.languages.table import CPP

ROOM, CPP_ROOM = 90_000, 45_000  # characters of copied code, which compile in about half a second
COMPILATIONS = 3  # each without the edits that the last one blamed
STEPS_A_SECOND = 1e8
START_SECONDS = 0.001  # of a process, which is no measure of its work
SPARE_SECONDS = 0.05
UNOPTIMISED = 4  # how much slower the binary may be
BATCH = 60  # for each core
OWN_BUILD, WORTH_A_BUILD = 1.5, 2.7  # its effort, and the highest rarity that gets one


class _SwitchedVersions:
    def __init__(
        self,
        bench: Bench,
        program: Program,
        whole: Switched,
        others: OneByOne,
        edits: Sequence[Edit],
    ) -> None:
        self._bench, self._program, self._whole, self._others = bench, program, whole, others
        self._edits = edits
        self.batch = BATCH * bench.submission.jobs

    def run(self, indices: Sequence[int], tasks: Sequence[Task]) -> list[list[Result]]:
        def results(index: int) -> list[Result]:
            if index != UNEDITED and index not in self._whole.choices:
                return self._others.trace(index, tasks)
            return until_endless(tasks, lambda task: self._run(index, task, traces=False))

        return self._bench.each(indices, results)

    def trace(self, index: int, tasks: Sequence[Task]) -> list[Result]:
        if index != UNEDITED:  # the copies report no lines
            return []
        return [self._run(index, task, traces=True) for task in tasks]

    def can_trace(self, line: int) -> bool:
        return line in self._whole.lines

    def effort(self, index: int) -> float:
        if index in self._whole.choices:
            return 0
        is_hopeful = index in self._whole.homeless and self._edits[index].rarity <= WORTH_A_BUILD
        return OWN_BUILD if is_hopeful else math.inf

    def _run(self, index: int, task: Task, traces: bool) -> Result:
        steps = round(task.seconds * STEPS_A_SECOND)
        arguments = str(steps), str(int(traces)), *self._whole.choices.get(index, ())
        test = replace(
            task.case.test, settings=replace(task.case.test.settings, arguments=arguments)
        )
        task = Task(dataclasses.replace(task.case, test=test), UNOPTIMISED * task.seconds)
        run = self._bench.run(self._program, task, SPARE_SECONDS)
        lines = frozenset(map(int, REACHED.findall(run.stderr)))
        seconds = max(0, run.result.cpu_seconds - START_SECONDS)
        result = result_of(run)._replace(seconds=seconds, lines=lines)
        return result._replace(ending=OUT_OF_TIME) if OUT_OF_STEPS in run.stderr else result


def switched_versions(
    bench: Bench, text: str, edits: Sequence[Edit], stack: contextlib.ExitStack
) -> Versions:
    """The binary lasts as long as the stack. If there can be none, each edit is built alone."""
    is_cpp = bench.submission.program.language.id == CPP.id
    others, room = OneByOne(bench, text, edits), CPP_ROOM if is_cpp else ROOM
    refused: set[int] = set()
    for _ in range(COMPILATIONS):
        if not (whole := switched(text, edits, is_cpp, room, refused)):
            break
        try:
            program = stack.enter_context(bench.built(whole.text))
            return _SwitchedVersions(bench, program, whole, others, edits)
        except CompileError as error:
            if not (blamed := blamed_edits(error.whole) - refused):
                break
            refused |= blamed
    return others

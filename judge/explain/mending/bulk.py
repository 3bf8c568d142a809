"""Runs the versions of a Python program by the hundred, in one confined process a core."""

import ast
import marshal
import warnings
from collections.abc import Sequence

import msgspec

from judge.core.running import MIB, Abandoned, Command, Excess, Limits
from judge.core.source import Source
from judge.core.streams import content_of
from judge.engine.parallel import for_each
from judge.entries import screening
from judge.explain.edits.edit import Edit
from judge.explain.mending.versions import UNEDITED, Bench, Result, Task
from judge.languages.program import Program
from judge.languages.python import interpreter_files, launcher_for
from judge.languages.table import PYTHON
from judge.storage.streams import sealed_stream

BATCH = 160  # for each core
LEAST_SHARE = 12  # versions that are worth another process
SPARE_SECONDS = 0.6  # to start, and to import
SPARE_OUTPUT = 2000  # bytes, beyond twice the answer
READER = msgspec.json.Decoder(tuple[str, str, float, frozenset[int]])


class Screener(Program):
    """It stands where the source would, among the same files, and runs the text it is given."""

    def __init__(self, bench: Bench, source: Source) -> None:
        self._bench = bench
        driver = bench.submission.problem.definition.driver
        self._function = driver.function if driver else ""
        launcher = launcher_for(source._replace(driver=driver), bench.host, screening.__name__)
        super().__init__(source._replace(driver=None), PYTHON, bench.host, launcher)

    def _build(self) -> None:
        self._copy.write_into(self.folder)
        self.access = self.host.access(*interpreter_files(), str(self.folder))

    def command(self, limits: Limits) -> Command:
        return Command((), entry=f"{screening.__name__}:screen")

    def versions(self, text: str, edits: Sequence[Edit]) -> "_BulkVersions":
        return _BulkVersions(self, text, edits, self._bench.submission.jobs)

    def results(
        self, text: str, edits: Sequence[Edit | None], tasks: Sequence[Task], traces: bool
    ) -> list[list[Result]]:
        """A version that ends the process costs only its own results."""
        found: list[list[Result]] = []
        while len(found) < len(edits):
            results, has_died = self._shift(text, edits[len(found) :], tasks, traces)
            if has_died or not results:
                missing = len(tasks) - len(results) % len(tasks)
                results += [Result(screening.OUT_OF_TIME) for _ in range(missing)]
            found += [results[it : it + len(tasks)] for it in range(0, len(results), len(tasks))]
        return found[: len(edits)]

    def _shift(
        self, text: str, edits: Sequence[Edit | None], tasks: Sequence[Task], traces: bool
    ) -> tuple[list[Result], bool]:
        budget, stated = self._bench.budget, self._bench.submission.problem.definition.limits
        if not budget.remains():
            raise Abandoned
        self.build()
        files = self._bench.submission.problem.definition.files
        request = screening.Request(
            str(self.folder / self.source.name),
            self._function,
            (files.input or ".in", files.output or ".out"),
            text,
            [[(a, b, new) for a, b, new in edit.replacements] if edit else [] for edit in edits],
            [(it.case.input, it.seconds, 2 * len(it.case.answer) + SPARE_OUTPUT) for it in tasks],
            traces,
        )
        seconds = screening.SHIFT_SECONDS + SPARE_SECONDS + max(it.seconds for it in tasks)
        limits = Limits(seconds, 2 * seconds, stated.memory * MIB, 64 * MIB)
        with (
            sealed_stream([marshal.dumps(tuple(request))]) as stdin,
            self.run(stdin, limits, budget.remains) as run,
        ):
            if run.outcome.excess is Excess.PATIENCE:
                raise Abandoned
            return _read(content_of(run.stdout)), not run.outcome.succeeded


def _read(lines: bytes) -> list[Result]:
    """The process was the learner's, so it may have written anything."""
    results = []
    for line in lines.splitlines():
        try:
            results.append(Result(*READER.decode(line)))
        except (msgspec.DecodeError, UnicodeError):
            break
    return results


class _BulkVersions:
    def __init__(self, screener: Screener, text: str, edits: Sequence[Edit], jobs: int) -> None:
        self._screener, self._text, self._edits, self._jobs = screener, text, edits, jobs
        self.batch = BATCH * jobs
        self._traceable = _statement_lines(text)

    def run(self, indices: Sequence[int], tasks: Sequence[Task]) -> list[list[Result]]:
        count = max(1, min(self._jobs, len(indices) // LEAST_SHARE))
        found: dict[int, list[Result]] = {}

        def work(share: Sequence[int]) -> None:
            results = self._screener.results(self._text, self._chosen(share), tasks, traces=False)
            found.update(zip(share, results, strict=True))

        for_each([indices[first::count] for first in range(count)], work, count)
        return [found[index] for index in indices]

    def trace(self, index: int, tasks: Sequence[Task]) -> list[Result]:
        return self._screener.results(self._text, self._chosen([index]), tasks, traces=True)[0]

    def can_trace(self, line: int) -> bool:
        return line in self._traceable

    def effort(self, index: int) -> float:
        return 0

    def _chosen(self, indices: Sequence[int]) -> list[Edit | None]:
        return [None if index == UNEDITED else self._edits[index] for index in indices]


def _statement_lines(text: str) -> set[int]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return {it.lineno for it in ast.walk(ast.parse(text)) if isinstance(it, ast.stmt)}
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()

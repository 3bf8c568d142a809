"""Confirms a suspected slip by undoing it, and seeing the failing inputs pass."""

import contextlib
import math
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.problem import Test
from judge.core.report import Cause
from judge.core.running import Abandoned
from judge.core.shrinking import Symptom
from judge.core.verdict import Verdict
from judge.errors import UsageError
from judge.explain.evidence import Evidence
from judge.explain.reading.scene import Slip, Standing, undone
from judge.explain.search import patience_seconds
from judge.languages.program import CompileError

MOST_PASSING_TRIED = 6
MOST_BOLD_TRIED = 8
MOST_PLACES = 3  # a fault that is spread over more is not pinned to one of them


class Confirmed(NamedTuple):
    causes: tuple[Cause, ...] = ()
    cure: str | None = None  # a source that passes all the failing inputs


def confirm(evidence: Evidence, slips: Sequence[Slip]) -> Confirmed:
    """Slips that are proven already are undone along with the others, so that all may pass."""
    undoable = [slip for slip in slips if slip.undoing]
    proven, harmless, bold = (
        [slip for slip in undoable if slip.standing is standing] for standing in Standing
    )
    trials = _Trials(evidence, proven)
    confirmed = Confirmed()
    with contextlib.suppress(Abandoned):
        if proven and not trials.drop_cured():
            return Confirmed(cure=trials.source([]))
        if harmless:
            confirmed = trials.needed_among(harmless)
        for slip in () if confirmed.cure else bold[:MOST_BOLD_TRIED]:
            if cured := trials.most_cured_by(slip):
                return Confirmed((slip.cause, *confirmed.causes), trials.cure([slip], cured))
    return confirmed


class _Trials:
    def __init__(self, evidence: Evidence, proven: list[Slip]) -> None:
        self._evidence = evidence
        self._text = evidence.text
        self._proven = proven
        self._failing = [failed.test for failed in evidence.failures]
        slowest = max(failed.run.result.cpu_seconds for failed in evidence.failures)
        self._seconds = min(
            evidence.submission.seconds, patience_seconds(evidence.submission) + 3 * slowest
        )

    def source(self, slips: list[Slip]) -> str:
        return undone(self._text, [*self._proven, *slips])

    def cure(self, slips: list[Slip], cured: list[Test]) -> str | None:
        return self.source(slips) if cured == self._failing else None

    def drop_cured(self) -> list[Test]:
        """Leaves, and returns, the failing tests that the proven slips do not account for."""
        cured = self._passed([], self._failing)
        self._failing = [test for test in self._failing if test not in cured]
        return self._failing

    def needed_among(self, slips: list[Slip]) -> Confirmed:
        """All are undone at once. If that helps, halves are put back until only the needed stay."""
        if not (cured := self._passed(slips, self._failing)):
            return Confirmed()
        needed, is_narrowed = slips, False
        with contextlib.suppress(Abandoned):
            size = (len(needed) + 1) // 2
            while size and len(needed) > 1:
                for start in reversed(range(0, len(needed), size)):
                    rest = needed[:start] + needed[start + size :]
                    if rest and self._all_pass(rest, cured):
                        needed = rest
                size = (size + 1) // 2 if size > 1 else 0
            is_narrowed = len(needed) <= MOST_PLACES
        causes = [slip.cause for slip in needed]
        if not is_narrowed:
            alike = len({cause.kind for cause in causes}) == 1 and needed[0].unplaced
            causes = [replace(causes[0], line=None, message=alike)] if alike else []
        return Confirmed(tuple(causes), self.cure(needed, cured))

    def most_cured_by(self, slip: Slip) -> list[Test]:
        """The failing tests that now pass, if they hold most of those that fail alike."""
        failures = self._evidence.failures
        symptom = Symptom.of(failures[0].run)
        alike = [it.test for it in failures if Symptom.of(it.run) == symptom]
        passing = list(self._evidence.passing[:MOST_PASSING_TRIED])
        passed = self._passed([slip], [*alike, *passing], failures_allowed=(len(alike) - 1) // 2)
        cured = [test for test in alike if test in passed]
        if 2 * len(cured) <= len(alike) or passed != [*cured, *passing]:
            return []
        return self._passed([slip], self._failing)

    def _all_pass(self, slips: list[Slip], tests: list[Test]) -> bool:
        return self._passed(slips, tests, failures_allowed=0) == tests

    def _passed(
        self, slips: list[Slip], tests: list[Test], failures_allowed: float = math.inf
    ) -> list[Test]:
        evidence, passed = self._evidence, []
        source = evidence.submission.source._replace(content=self.source(slips).encode())
        with contextlib.suppress(CompileError, UsageError), evidence.built(source) as program:
            for test in tests:
                verdict = evidence.run(program, test, self._seconds).result.verdict
                if verdict is Verdict.AC:
                    passed.append(test)
                elif (failures_allowed := failures_allowed - 1) < 0 or verdict is Verdict.TLE:
                    break
        return passed

"""Asks each kind of evidence for causes, shares the time among them, and ranks what they find."""

import itertools
from collections.abc import Iterable

from msgspec.structs import replace

from judge.core.cells import place_of
from judge.core.report import Cause, CitedLine, Mend
from judge.core.verdict import Verdict
from judge.engine.parallel import for_each
from judge.explain.confirming import Confirmed, confirm
from judge.explain.evidence import Evidence, Explanation
from judge.explain.instruments import Observed, observe
from judge.explain.mending import find_mend, holds
from judge.explain.mistakes import matching_hint
from judge.explain.reading.readers import slips_in
from judge.explain.reading.scene import Standing
from judge.explain.slowness import explain_slowness

MOST_CAUSES = 3
CITED_CHARACTERS = 200
MEND_SECONDS_AFTER_A_CAUSE = 2


def explain(evidence: Evidence, wants_mend: bool = True) -> Explanation:
    """Without `wants_mend`, an edit is looked for only if nothing else names a line."""
    hint = matching_hint(evidence)
    scene = evidence.scene()
    slips = list(slips_in(scene))
    early = evidence._replace(budget=evidence.budget.part(0.8))
    observed, confirmed, slowness = Observed(), Confirmed(), Explanation()

    def watch() -> None:
        nonlocal observed, slowness
        observed = observe(early, scene)
        if evidence.smallest.verdict in (Verdict.TLE, Verdict.OLE):
            slowness = explain_slowness(early, scene, evidence.smallest)

    def undo() -> None:
        nonlocal confirmed
        confirmed = confirm(early, slips)

    for_each([watch, undo], lambda step: step(), evidence.submission.jobs)
    proven = [slip.cause for slip in slips if slip.standing is Standing.PROVEN]
    if confirmed.cure:  # then what the outputs have in common is only its effect
        proven = [cause for cause in proven if cause.line]
    faults = observed.faults
    if any(cause.kind == "endless_loop" for cause in slowness.causes):  # whose sums all overflow
        faults = tuple(cause for cause in faults if cause.kind != "overflow")
    causes = _ranked(confirmed.causes, proven, faults, slowness.causes)
    mend = None
    if _has_known_answers(evidence):
        if confirmed.cure and wants_mend:
            mend = holds(evidence, confirmed.cure)
        if not mend and (wants_mend or not any(cause.line for cause in causes)):
            causes, mend = _with_edit(evidence, causes, observed.warnings)
    causes = causes or _ranked((), observed.warnings)  # one may be of a fault that does no harm
    return _cited(Explanation(causes, mend, hint or slowness.hint), evidence.text)


def _with_edit(
    evidence: Evidence, causes: tuple[Cause, ...], warnings: tuple[Cause, ...]
) -> tuple[tuple[Cause, ...], Mend | None]:
    """An edit that mends the program is a cause, and bears out or refutes others."""
    if any(cause.line for cause in causes):
        most = MEND_SECONDS_AFTER_A_CAUSE * evidence.submission.session.host.patience
        evidence = evidence._replace(budget=evidence.budget.part(1, most))
    edit = find_mend(evidence)
    if not (mend := edit.mend):
        return causes, None
    if borne_out := [warning for warning in warnings if warning.line in mend.lines]:
        causes = _ranked((cause for cause in causes if cause.line), borne_out)
    if mend.source.count("return") <= evidence.text.count("return"):
        # Then the function fell off its end only because of a fault elsewhere.
        causes = tuple(it for it in causes if it.kind != "missing_return" or it.line in mend.lines)
    return _ranked(causes, edit.causes), mend


def _has_known_answers(evidence: Evidence) -> bool:
    """An edit that only stops a crash, whatever is then printed, is no mend."""
    can_answer = evidence.submission.problem.can_answer
    tests = (failed.test for failed in evidence.failures)
    return all(test.is_checked and (can_answer or not test.is_transient) for test in tests)


def _ranked(first: Iterable[Cause], *others: Iterable[Cause]) -> tuple[Cause, ...]:
    """In the order given, but those with a line first. The `others` repeat no line and no kind."""
    kept = list(dict.fromkeys(first))  # two slips on one line may read the same
    for cause in itertools.chain(*others):
        alike = [it for it in kept if it.kind == cause.kind or it.line == cause.line]
        if not alike or (cause.line and not any(it.line for it in alike)):
            kept = [*(it for it in kept if it not in alike), cause]
    return tuple(sorted(kept, key=lambda cause: cause.line is None)[:MOST_CAUSES])


def _cited(found: Explanation, text: str) -> Explanation:
    """A line that the source does not have came from a program's own claim, and is dropped."""
    lines = dict(enumerate(text.split("\n"), 1))
    causes = tuple(it if it.line in lines else replace(it, line=None) for it in found.causes)
    cited = {
        line: CitedLine(place_of(text.encode(), line), _shortened(lines[line]))
        for line in (cause.line for cause in causes)
        if line
    }
    return found._replace(causes=causes, cited_lines=cited)


def _shortened(line: str) -> str:
    text = line.strip().expandtabs(1)
    return text if len(text) <= CITED_CHARACTERS else f"{text[:CITED_CHARACTERS]}..."

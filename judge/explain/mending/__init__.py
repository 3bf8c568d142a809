"""Searches for a small edit with which a failing program is accepted."""

import contextlib

from judge.core.report import Cause, Mend
from judge.core.running import Abandoned
from judge.explain.evidence import Evidence, Explanation
from judge.explain.mending.cases import Cases
from judge.explain.mending.changes import changed_lines
from judge.explain.mending.confirming import Confirmation
from judge.explain.mending.patient import Patient
from judge.explain.mending.search import Search, Step


def find_mend(evidence: Evidence) -> Explanation:
    """Its cause names lines and kinds of change, and neither the edit nor any test."""
    with Patient.of(evidence) as patient, contextlib.suppress(Abandoned):
        if patient.can_be_edited and (found := Search(patient, Cases(patient, evidence)).run()):
            text, steps = found
            cause = Cause("edit", steps[0].line, _advice(steps))
            return Explanation((cause,), Mend(changed_lines(patient.text, text), text))
    return Explanation()


def holds(evidence: Evidence, text: str) -> Mend | None:
    """The mend, if this text in place of the learner's passes every test and fresh inputs."""
    with Patient.of(evidence) as patient, contextlib.suppress(Abandoned):
        if Confirmation(patient, Cases(patient, evidence)).accepts(text):
            return Mend(changed_lines(patient.text, text), text)
    return None


def _advice(steps: tuple[Step, ...]) -> str:
    first, *others = steps
    changes = [f"{first.kind} here", *(f"{it.kind} on line {it.line}" for it in others)]
    return f"Every test passes once you {', and '.join(changes)}."

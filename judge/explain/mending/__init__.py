"""Searches for a small edit with which a failing program is accepted."""

import contextlib

from judge.core.cells import place_of
from judge.core.report import Cause, Mend
from judge.core.running import Abandoned
from judge.explain.evidence import Evidence, Explanation
from judge.explain.mending.attempts import Attempt
from judge.explain.mending.cases import Cases
from judge.explain.mending.changes import changed_lines
from judge.explain.mending.confirming import Confirmation
from judge.explain.mending.marking import Marker
from judge.explain.mending.patient import Patient
from judge.explain.mending.search import Search


def find_mend(evidence: Evidence) -> Explanation:
    """Its cause names lines and kinds of change, and neither the edit nor any test."""
    with Patient.of(evidence) as patient, contextlib.suppress(Abandoned):
        if patient.can_be_edited and (found := Search(patient, Cases(patient, evidence)).run()):
            mend = Mend(changed_lines(patient.text, found.text), found.text)
            return Explanation((_cause_of(found),), mend)
    return Explanation()


def holds(evidence: Evidence, text: str) -> Mend | None:
    """The mend, if this text in place of the learner's passes every test and fresh inputs."""
    with Patient.of(evidence) as patient, contextlib.suppress(Abandoned):
        if Confirmation(patient, Cases(patient, evidence), Marker(patient.bench)).holds(text):
            return Mend(changed_lines(patient.text, text), text)
    return None


def _cause_of(mend: Attempt) -> Cause:
    lines = sorted({step.line for step in mend.steps})
    changes = []
    for line in lines:
        kinds = dict.fromkeys(step.kind for step in mend.steps if step.line == line)
        place = "here" if line == lines[0] else f"at {place_of(mend.original.encode(), line)}"
        changes.append(f"{' and '.join(kinds)} {place}")
    return Cause("edit", lines[0], f"Every test passes once you {', and '.join(changes)}.")

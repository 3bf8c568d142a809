"""Runs the failing inputs again, in a build or under a probe that reports what goes wrong."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from judge.core.report import Cause
from judge.core.running import Abandoned
from judge.core.shrinking import Symptom
from judge.core.source import Driver
from judge.core.verdict import Verdict
from judge.errors import UsageError
from judge.explain.evidence import Evidence
from judge.explain.reading.crashes import crash_cause
from judge.explain.reading.probed import numpy_cause, sightings
from judge.explain.reading.sanitizers import sanitizer_cause
from judge.explain.reading.scene import FailedRun, Scene
from judge.explain.reading.warnings import warning_causes
from judge.languages.debugging import debugging_variant
from judge.languages.program import CompileError, Program

MOST_RUNS = 4
BRIEF_SECONDS = 0.1


class Observed(NamedTuple):
    faults: tuple[Cause, ...] = ()  # that happened in a failing run
    warnings: tuple[Cause, ...] = ()  # that may have nothing to do with the failure


def observe(evidence: Evidence, scene: Scene) -> Observed:
    """Where an instrument is absent or too slow, the plain runs' own errors are all there is."""
    failures = _one_of_each_symptom_first(evidence)[:MOST_RUNS]
    faults: list[Cause | None] = []
    warnings: tuple[Cause, ...] = ()
    source = evidence.submission.source
    variant = debugging_variant(evidence.submission.program.language)
    with contextlib.suppress(Abandoned, CompileError, UsageError):
        if scene.language == "python":
            faults.extend(_probed(evidence, scene, failures))
        elif variant and variant.is_debugging:
            with evidence.built(source, variant) as program:
                warnings = tuple(warning_causes(program.warnings, source.name))
                faults.extend(_checked(evidence, scene, program, failures))
    faults += [crash_cause(scene, failed, failed.run.result.message) for failed in failures]
    found = list(filter(None, faults))
    if Symptom.of(evidence.smallest.run).is_finite:  # NaN on other inputs may be a mere effect
        warnings += tuple(cause for cause in found if cause.kind == "not_finite")
    return Observed(tuple(cause for cause in found if cause not in warnings), warnings)


@contextlib.contextmanager
def probed(evidence: Evidence, patience_seconds: float) -> Iterator[Program]:
    """A Python program whose lines are timed once it has run for so long."""
    source = evidence.submission.source._replace(driver=Driver(probe_seconds=patience_seconds))
    with evidence.built(source) as program:
        yield program


def _one_of_each_symptom_first(evidence: Evidence) -> list[FailedRun]:
    """The largest comes early too, since many faults need large values."""
    firsts: dict[Symptom, FailedRun] = {}
    for failed in evidence.failures:
        firsts.setdefault(Symptom.of(failed.run), failed)
    ordered = [*firsts.values(), evidence.failures[-1], *evidence.failures]
    return list({id(failed): failed for failed in ordered}.values())


def _probed(evidence: Evidence, scene: Scene, failures: list[FailedRun]) -> Iterator[Cause | None]:
    telling = [it for it in failures if it.verdict is Verdict.RE or "Warning" in it.run.stderr]
    if not telling:
        return
    with probed(evidence, patience_seconds=10 * evidence.submission.seconds) as program:
        for failed in telling:
            for sighting in sightings(evidence.run(program, failed.test).stderr):
                if sighting.numpy_error:
                    yield numpy_cause(failed, sighting)
                elif sighting.crashed:
                    yield crash_cause(scene, failed, failed.run.result.message, sighting)


def _checked(
    evidence: Evidence, scene: Scene, program: Program, failures: list[FailedRun]
) -> Iterator[Cause]:
    """The first fault that is reported."""
    for failed in failures:
        is_slow = failed.verdict is Verdict.TLE  # perhaps for a fault, which then comes early
        run = evidence.run(program, failed.test, BRIEF_SECONDS if is_slow else None)
        if run.result.verdict is Verdict.TLE and "runtime error" not in run.stderr:
            return
        cause = sanitizer_cause(failed, run.stderr, evidence.submission.source.name)
        if cause := cause or crash_cause(scene, failed, run.result.message):
            yield cause
            return

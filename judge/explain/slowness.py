"""Where a slow program spends its time, and what a problem's author says of such programs."""

import contextlib
from collections.abc import Iterator

from judge.core.running import Abandoned
from judge.core.verdict import Verdict
from judge.engine.parallel import for_each
from judge.errors import JudgeError, UsageError
from judge.explain.evidence import Evidence, Explanation
from judge.explain.instruments import probed
from judge.explain.ladder import Ladder, ladder_for
from judge.explain.reading.probed import Sighting, sightings
from judge.explain.reading.sanitizers import own_line
from judge.explain.reading.scene import FailedRun, Scene
from judge.explain.reading.slow_lines import endless_cause, slow_cause, unflushed_cause
from judge.languages.choose import language_of
from judge.languages.debugging import debugging_variant
from judge.languages.program import CompileError, Program
from judge.problem.native.loader import read_solution

SAMPLED_AT = (0.3, 0.45)  # shares of the time limit
LONGEST_LIMIT_SECONDS = 2
NEAR_LINES = 8
IDLE_SECONDS = 0.1


def explain_slowness(evidence: Evidence, scene: Scene, slow: FailedRun) -> Explanation:
    if slow.verdict is Verdict.OLE:
        return _explain_flood(evidence, scene, slow)
    if slow.run.result.cpu_seconds < evidence.submission.seconds:  # it sat idle
        cause = unflushed_cause(scene, slow)
        return Explanation((cause,) if cause else (), hint=_hint_for_idling(evidence, slow))
    sighting = exponent = reference = hint = None
    with contextlib.suppress(Abandoned, CompileError, UsageError):
        sighting = _hot_line(evidence, scene, slow)
    with contextlib.suppress(Abandoned):
        if ladder := ladder_for(evidence, slow.test):
            exponent = ladder.exponent(evidence.submission.program)
        if ladder and exponent and evidence.submission.problem.reference:
            hint = _hint_for_growth(evidence, ladder, exponent)
            reference = ladder.exponent_at_top(evidence.submission.session.jury.built_reference())
    cause = slow_cause(scene, slow, sighting, exponent, reference)
    return Explanation((cause,) if cause else (), hint=hint)


def _explain_flood(evidence: Evidence, scene: Scene, slow: FailedRun) -> Explanation:
    with contextlib.suppress(Abandoned, CompileError, UsageError):
        hot = _hot_line(evidence, scene, slow)
        if hot and (cause := endless_cause(scene, slow, hot)):
            return Explanation((cause,))
    return Explanation()


def _hot_line(evidence: Evidence, scene: Scene, slow: FailedRun) -> Sighting | None:
    submission = evidence.submission
    lasts = min(submission.seconds, LONGEST_LIMIT_SECONDS, slow.run.result.cpu_seconds)
    moments = [share * lasts for share in SAMPLED_AT]
    if scene.language == "python":
        with probed(evidence, moments[0]) as program:
            seen = sightings(evidence.run(program, slow.test).stderr)
            return next((sighting for sighting in seen if sighting.share), None)
    variant = debugging_variant(submission.program.language)
    if not variant or not variant.stack_signal:
        return None
    lines: list[int] = []
    with evidence.built(submission.source, variant) as program:

        def sample(seconds: float) -> None:
            stack = evidence.run(program, slow.test, seconds).stderr
            if line := own_line(stack.rpartition("Sanitizer: ABRT on")[2], submission.source.name):
                lines.append(line)

        for_each(moments, sample, submission.jobs)
    agree = len(lines) == len(moments) and max(lines) - min(lines) <= NEAR_LINES
    return Sighting(max(lines), share=1) if agree else None


def _hint_for_growth(evidence: Evidence, ladder: Ladder, exponent: int) -> str | None:
    """That of the one solution known to be slow whose time grows as this program's does."""
    hints = {
        hint for hint, program in _slow_solutions(evidence) if ladder.exponent(program) == exponent
    }
    return hints.pop() if len(hints) == 1 and exponent > 1 else None


def _hint_for_idling(evidence: Evidence, slow: FailedRun) -> str | None:
    if "flush" not in slow.run.result.message or evidence.scene().language != "python":
        return None
    with contextlib.suppress(Abandoned):
        for hint, program in _slow_solutions(evidence):
            if (
                evidence.run(program, slow.test, IDLE_SECONDS).result.message
                == slow.run.result.message
            ):
                return hint
    return None


def _slow_solutions(evidence: Evidence) -> Iterator[tuple[str, Program]]:
    problem, session = evidence.submission.problem, evidence.submission.session
    for solution in problem.definition.solutions:
        if solution.hint and solution.expect is Verdict.TLE:
            with contextlib.suppress(JudgeError):  # `verify` reports a broken one
                source = read_solution(problem.folder, solution.file)
                with session.start(source, language_of(source.name)) as program:
                    if program.compiles():
                        yield solution.hint, program

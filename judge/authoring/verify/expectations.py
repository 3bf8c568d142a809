"""Whether one of a package's submissions does what is expected of it."""

from collections.abc import Iterator

from judge.authoring.verify.review import Review
from judge.core.report import Report, TestResult
from judge.core.scoring import SCORE_SLACK
from judge.core.verdict import Verdict
from judge.engine.options import Options
from judge.languages.program import Program
from judge.problem.icpc.submissions import (
    PARTIAL,
    JurySubmission,
    Rule,
    covers,
)

ALL_ACCEPTED = Rule(frozenset({"AC"}), frozenset({"AC"}))


def expected_of(submission: JurySubmission) -> str:
    if submission.folder == PARTIAL:
        return "part"
    required = min(
        (rule.required for rule in submission.rules if rule.scope == "*"), key=len, default=()
    )
    return "/".join(sorted(required)).replace("RTE", "RE") if 0 < len(required) < 4 else "any"


class Candidate:
    def __init__(self, review: Review, submission: JurySubmission, program: Program) -> None:
        assert review.problem.package
        self._review = review
        self._package = review.problem.package
        self._submission = submission
        self._program = program

    def check(self) -> tuple[Report, str | None]:
        """The report, and how it falls short."""
        rules = self._submission.rules
        # In the legacy format the overall verdict will do, which needs fewer tests.
        needs_all = not self._package.is_legacy and rules != (ALL_ACCEPTED,)
        report = self._judge(needs_all)
        if not (fault := self._fault(report, needs_all)):
            return report, None
        if Verdict.TLE in (test.verdict for test in report.tests) and self._package.is_legacy:
            generous = self._judge(False, self._package.safety_margin)
            if not self._fault(generous, False):
                self._review.notes.append(
                    f"{self._submission.name} does as its folder says only at "
                    f"{self._package.safety_margin:g} times the limit, which the format allows."
                )
                return generous, None
        if report.verdict in (Verdict.AC, Verdict.CE, Verdict.JE) or needs_all:
            return report, fault
        if self._submission.folder not in ("accepted", PARTIAL):  # a later test may fail rightly
            whole = self._judge(True)
            return (report, fault) if self._fault(whole, True) else (whole, None)
        return report, fault

    def _judge(self, run_all: bool, time_factor: float = 1) -> Report:
        options = Options(run_all, jobs=self._review.jobs, time_factor=time_factor)
        return self._review.session.judge(self._program, options, seconds=self._review.seconds)

    def _fault(self, report: Report, has_all: bool) -> str | None:
        if report.verdict is Verdict.CE:
            return f"does not compile.\n{report.message}"
        broken = [test.message for test in report.tests if test.verdict is Verdict.JE]
        if broken or report.verdict is Verdict.JE:
            return f"cannot be judged, for this reason:\n{[*broken, report.message][0]}"
        if self._submission.folder == PARTIAL:
            return _partial_fault(report)
        if not has_all and self._package.is_legacy:
            return next(self._overall_faults(report), None)
        return next((it for rule in self._submission.rules for it in _faults(rule, report)), None)

    def _overall_faults(self, report: Report) -> Iterator[str]:
        assert report.grader_verdict
        for rule in self._submission.rules:
            if _in_their_terms(report.grader_verdict) not in rule.required:
                yield f"should get {expected_of(self._submission)}, but {_what_it_gets(report)}"
            yield from _score_faults(rule, report.score)
        is_accepted = self._submission.folder == "accepted"
        if is_accepted and report.max_score and abs(report.score - report.max_score) > SCORE_SLACK:
            yield f"should get full marks, but {_what_it_gets(report)}"


def _partial_fault(report: Report) -> str | None:
    if report.grader_verdict is not Verdict.AC:
        return f"should get part of the score, but {_what_it_gets(report)}"
    if report.max_score and abs(report.score - report.max_score) <= SCORE_SLACK:
        return f"should get part of the score, but gets all of it. {_slowest(report)}"
    return None


def _faults(rule: Rule, report: Report) -> Iterator[str]:
    tests = [test for test in report.tests if covers(rule.scope, test.name)]
    where = "" if rule.scope == "*" else f" in {rule.scope}"
    for test in tests:
        if _in_their_terms(test.verdict) not in rule.permitted:
            yield f"may get only {_listed(rule.permitted)}{where}, but {_failure(test)}"
    if tests and not rule.required & {_in_their_terms(test.verdict) for test in tests}:
        yield f"should get {_listed(rule.required)}{where}, but never does. {_slowest(report)}"
    if rule.message and not any(rule.message in test.message for test in tests):
        yield f"should be told '{rule.message}'{where}, but never is."
    scores = [group.score for group in report.groups if covers(rule.scope, group.name)]
    yield from _score_faults(
        rule, sum(scores) if where and rule.scope != "secret" else report.score
    )


def _score_faults(rule: Rule, score: float) -> Iterator[str]:
    if rule.score and not rule.score[0] - SCORE_SLACK <= score <= rule.score[1] + SCORE_SLACK:
        wanted = " to ".join(f"{bound:g}" for bound in dict.fromkeys(rule.score))
        yield f"should score {wanted}, but scores {score:g}."


def _in_their_terms(verdict: Verdict) -> str:
    return "RTE" if verdict in (Verdict.RE, Verdict.MLE, Verdict.OLE) else verdict


def _listed(verdicts: frozenset[str]) -> str:
    return " or ".join(sorted(verdicts))


def _what_it_gets(report: Report) -> str:
    failed = report.first_failure
    ending = _failure(failed) if failed else f"gets AC. {_slowest(report)}"
    return f"scores {report.score:g} and {ending}" if failed and report.score else ending


def _failure(test: TestResult) -> str:
    return f"gets {test.verdict} on test {test.name}. {test.message}".strip()


def _slowest(report: Report) -> str:
    seconds = max(test.cpu_seconds for test in report.tests)
    return f"Its slowest test takes {seconds:.2f} s of {report.time_limit_seconds:g}."

"""Does each of a package's submissions do what its folder says? Are its inputs valid?"""

from judge.authoring.verify.check_validators import check_validators
from judge.authoring.verify.expectations import Candidate, expected_of
from judge.authoring.verify.results import Skipped, SolutionRow
from judge.authoring.verify.review import Review
from judge.core.findings import BrokenProblem, Finding
from judge.core.report import Report
from judge.engine.parallel import for_each
from judge.engine.time_limit import MEASURING_SECONDS, known_limit
from judge.errors import UsageError
from judge.languages.locate import is_installed
from judge.problem.icpc.submissions import (
    PARTIAL,
    JurySubmission,
    jury_submissions,
    read_submission,
)


def check_package(review: Review) -> tuple[list[SolutionRow], list[Skipped]]:
    """Inputs and submissions side by side, so that no core waits for a validator to compile."""
    results: list[tuple[list[SolutionRow], list[Skipped]]] = []

    def check(is_about_inputs: bool) -> None:
        if is_about_inputs:
            check_validators(review)
        else:
            results.append(_check_submissions(review))

    for_each([True, False], check, review.jobs)
    return results[0]


def _check_submissions(review: Review) -> tuple[list[SolutionRow], list[Skipped]]:
    session = review.session
    submissions = jury_submissions(review.problem)
    outcomes: dict[str, tuple[SolutionRow, str | None] | Skipped] = {}
    reports: list[Report] = []

    def check(submission: JurySubmission) -> None:
        review.announce(submission.name, len(outcomes), len(submissions))
        try:
            if not submission.rules:
                raise UsageError(f"The format gives the folder {submission.folder} no meaning.")
            report, fault = _tried(review, submission)
        except (UsageError, BrokenProblem) as error:
            if isinstance(error, BrokenProblem) and not _is_about(error, submission):
                raise
            outcomes[submission.name] = Skipped(submission.name, str(error))
            return
        reports.append(report)
        row = SolutionRow.of(submission.name, expected_of(submission), report, is_sound=not fault)
        outcomes[submission.name] = row, fault

    first = [it for it in submissions if it.is_timed_as_accepted]
    known = known_limit(review.problem, session.host.cache)
    review.seconds = known or MEASURING_SECONDS
    for_each(first, check, review.jobs)
    if not known:
        review.seconds = session.time_limit.settle(reports)
    rest = [it for it in submissions if not it.is_timed_as_accepted]
    rest.sort(key=lambda it: it.folder not in (PARTIAL, "time_limit_exceeded"))  # the slow first
    # These should fail, which wastes any test that was started early. So only spare cores do that.
    review.cores.share_among(rest, check)

    rows, skipped = [], []
    for submission in submissions:
        if isinstance(outcome := outcomes[submission.name], Skipped):
            skipped.append(outcome)
            continue
        row, fault = outcome
        rows.append(row)
        if fault:
            review.findings.append(Finding(submission.path, None, fault))
    if not any(row.file.startswith("accepted/") for row in rows):
        review.notes.append("No accepted submission was run, so the answers are unproved.")
    return rows, skipped


def _tried(review: Review, submission: JurySubmission) -> tuple[Report, str | None]:
    """A package does not say which Python its jury used, so either may bear the jury out."""
    source, language = read_submission(review.problem, submission)
    if not is_installed(language):
        raise UsageError(f"{language.name} is not installed.")

    def attempt(may_use_pypy: bool) -> tuple[Report, str | None]:
        with review.session.start_own(source, language, may_use_pypy) as program:
            return Candidate(review, submission, program).check()

    first = attempt(may_use_pypy=True)
    if not first[1] or first[0].language != "pypy" or (second := attempt(may_use_pypy=False))[1]:
        return first
    review.notes.append(f"{submission.name} does as its folder says on CPython, but not on PyPy.")
    return second


def _is_about(error: BrokenProblem, submission: JurySubmission) -> bool:
    return error.findings[0].file.is_relative_to(submission.path)

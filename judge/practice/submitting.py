"""A submission's one way, for the terminal and the page alike: judge, record, explain."""

import contextlib
from collections.abc import Callable

from judge.core.report import Report
from judge.core.verdict import Verdict
from judge.engine.options import Listener, Progress, Stage
from judge.engine.submission import Submission
from judge.errors import JudgeError
from judge.practice import history
from judge.practice.identity import ProblemHere

# Takes the report as soon as it has its verdict, and a warning if it could not be recorded.
OnVerdict = Callable[[Report, str | None], None]


def submit(
    submission: Submission,
    tell: Listener,
    on_verdict: OnVerdict,
    explain_seconds: float | None = None,
) -> Report:
    """Returns the report with its explanation."""
    report = submission.judge(tell)
    number = warning = None
    try:
        number = history.record(problem_of(submission), report, submission.source)
    except JudgeError as error:  # which must not cost the learner the verdict
        warning = f"This attempt was not recorded. {error}"
    on_verdict(report, warning)
    if report.verdict is Verdict.AC or explain_seconds == 0:
        return report
    tell(Progress(Stage.DIAGNOSING, 0, 1))
    from judge.practice.diagnosis import diagnose  # slow to import, and AC needs none of it

    report = diagnose(submission, report, seconds=explain_seconds)
    if number and report.mend:
        with contextlib.suppress(JudgeError):  # `hint --mend` will say what is wrong with it
            history.record_mend(number, report.mend.source)
    return report


def problem_of(submission: Submission) -> ProblemHere:
    return ProblemHere(submission.problem_path, submission.problem.definition.title)

"""Do a problem's own starters compile, and do they leave something to do?"""

from judge.authoring.verify.review import Review
from judge.core.findings import Finding
from judge.core.verdict import Verdict
from judge.engine.options import Options
from judge.errors import UsageError
from judge.languages.choose import language_of
from judge.storage.sources import read_source


def check_starters(review: Review) -> None:
    for file in review.problem.starter_files:
        review.announce(file.name)
        try:  # without helpers, as a learner gets it
            with review.session.start(read_source(file), language_of(file.name)) as program:
                report = review.session.judge(program, Options(jobs=review.jobs))
        except UsageError as error:
            review.notes.append(f"{file.name} was not run. {error}")
            continue
        if report.verdict is Verdict.CE:
            message = f"does not compile. Mend it.\n{report.message}"
            review.findings.append(Finding(file, None, message))
        elif report.verdict is Verdict.AC and review.is_complete and report.tests:
            message = "passes every test as it is. Take the solution out of it, or add a test."
            review.findings.append(Finding(file, None, message))
        elif report.score and review.is_complete:
            review.notes.append(f"{file.name} earns {report.score:.4g} points as it is.")

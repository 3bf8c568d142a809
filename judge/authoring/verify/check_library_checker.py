"""Are a Library Checker problem's tests those of its hash.json? Do its solutions do as listed?"""

from judge.authoring.verify.results import Skipped, SolutionRow
from judge.authoring.verify.review import Review
from judge.core.findings import BrokenProblem, Finding
from judge.core.hashing import digest_of
from judge.core.problem import Test
from judge.core.report import Report
from judge.core.streams import chunks_of
from judge.core.verdict import Verdict
from judge.engine.options import Options
from judge.errors import UsageError
from judge.languages.choose import language_of
from judge.problem.library_checker.info import HASHES, ListedSolution, read_hashes, read_info
from judge.problem.library_checker.programs import REFERENCE, Programs

NAMES_SHOWN = 5


def check_library_checker(review: Review) -> tuple[list[SolutionRow], list[Skipped]]:
    rows: list[SolutionRow] = []
    skipped: list[Skipped] = []
    try:
        if review.findings or not _check_tests(review):
            return rows, skipped
        info = read_info(review.problem.folder)
        programs = Programs(review.problem.folder, info)
        solutions = {it.name: it for it in (REFERENCE, *info.solutions)}
        for done, listed in enumerate(solutions.values()):
            review.announce(listed.name, done, len(solutions))
            try:
                rows.append(_check_solution(review, programs, listed))
            except UsageError as error:
                skipped.append(Skipped(listed.name, str(error)))
    except BrokenProblem as error:
        review.findings += error.findings
    return rows, skipped


def _check_tests(review: Review) -> bool:
    """Whether all could be made."""
    problem = review.problem
    made: dict[str, str] = {}

    def make(test: Test) -> None:
        with review.session.data.open(test) as files:
            made[f"{test.name}.in"] = digest_of(chunks_of(files.input))
            made[f"{test.name}.out"] = digest_of(chunks_of(files.answer))

    listed = read_hashes(problem.folder)
    if len(review.try_each("tests", problem.tests, make)) < len(problem.tests):
        return False
    if differing := sorted(name for name in made | listed if made.get(name) != listed.get(name)):
        more = len(differing) - NAMES_SHOWN
        names = ", ".join(differing[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")
        message = (
            f"does not match the tests made here: {names}. "
            "If you changed the problem, write it again with `generate.py --dev`."
        )
        review.findings.append(Finding(problem.folder / HASHES, None, message))
    else:
        review.notes.append(f"All {len(made)} inputs and answers match {HASHES}.")
    return True


def _check_solution(review: Review, programs: Programs, listed: ListedSolution) -> SolutionRow:
    options = Options(run_all=len(listed.permitted) > 1, jobs=review.jobs)
    with review.session.start_own(programs.solution(listed), language_of(listed.name)) as program:
        report = review.session.judge(program, options)
    if fault := _fault(listed, report):
        review.findings.append(Finding(review.problem.folder / "sol" / listed.name, None, fault))
    expected = "/".join(listed.permitted) if listed.expect is Verdict.AC else listed.expect
    return SolutionRow.of(listed.name, expected, report, is_sound=not fault)


def _fault(listed: ListedSolution, report: Report) -> str | None:
    if report.verdict is Verdict.CE:
        return f"does not compile.\n{report.message}"
    for test in report.tests:
        if _in_their_terms(test.verdict) not in listed.permitted:
            permitted = " or ".join(listed.permitted)
            return f"may get only {permitted}, but gets {test.verdict} on test {test.name}. {test.message}"
    verdicts = {_in_their_terms(test.verdict) for test in report.tests}
    if listed.expect not in (Verdict.AC, *verdicts):
        return f"should get {listed.expect}, but never does. Add a test, or mend what is expected."
    return None


def _in_their_terms(verdict: Verdict) -> Verdict:
    return Verdict.RE if verdict in (Verdict.MLE, Verdict.OLE) else verdict

"""A problem's solutions, each in the folder that names what a contest system will say of it."""

from collections.abc import Collection, Iterator
from pathlib import Path

from judge.authoring.export.names import valid_name
from judge.authoring.export.programs import File, under
from judge.core.definition import Solution
from judge.core.source import Source
from judge.core.verdict import Verdict
from judge.engine.options import Options
from judge.engine.session import Session
from judge.errors import UsageError
from judge.languages.choose import language_of
from judge.languages.driving import START
from judge.languages.python import imports_numpy
from judge.problem.icpc.submissions import PARTIAL
from judge.problem.native.loader import read_solution

FOLDERS = (
    (Verdict.AC, "accepted"),
    (Verdict.WA, "wrong_answer"),
    (Verdict.TLE, "time_limit_exceeded"),
    (Verdict.RE, "run_time_error"),
    (Verdict.MLE, "run_time_error"),
)
NUMPY_FOLDER = "numpy_submissions"


def submission_files(
    session: Session, subtasks: Collection[str], jobs: int, notes: list[str]
) -> Iterator[File]:
    """`subtasks` are the groups of which any one is enough for AC, if the package has such."""
    problem, driver = session.problem, session.problem.definition.driver
    solutions = [
        (it, read_solution(problem.folder, it.file)._replace(driver=driver))
        for it in problem.definition.solutions
    ]
    # Contest systems have no numpy. But a package needs an accepted submission, whatever it uses.
    can_spare = any(it.expect is Verdict.AC and not imports_numpy(code) for it, code in solutions)
    if not solutions:
        notes.append("No solutions are listed, and other tools need an accepted one. Add one.")
    if can_spare and any(imports_numpy(source) for _, source in solutions):
        notes.append(f"Solutions that need numpy are in {NUMPY_FOLDER}/, as contests lack it.")
    for solution, source in solutions:
        try:
            if subtasks and solution.expect not in (Verdict.AC, Verdict.CE):
                folder = _folder_by_subtasks(session, subtasks, solution, source, jobs)
            else:
                folder = _folder_for(solution.expect)
        except UsageError as error:
            notes.append(f"{solution.file} is left out. {error}")
            continue
        top = NUMPY_FOLDER if can_spare and imports_numpy(source) else "submissions"
        path = f"{top}/{folder}/{valid_name(solution.file.removeprefix('solutions/'))}"
        suffix = Path(source.name).suffix
        if problem.definition.function and (source.helpers or source.name.lower() == START):
            entry = source._replace(name="solution.py")  # the driver takes the name main.py
            yield from under(path.removesuffix(suffix), iter(entry.files))
        elif source.helpers:
            entry = source._replace(name=source.name if suffix == ".java" else f"main{suffix}")
            yield from under(path.removesuffix(suffix), iter(entry.files))
        else:
            yield path, source.content


def _folder_by_subtasks(
    session: Session, subtasks: Collection[str], solution: Solution, source: Source, jobs: int
) -> str:
    if any(solution.groups.get(name) is Verdict.AC for name in subtasks):
        return PARTIAL  # without a run, which could take the time limit in every other group
    with session.start(source, language_of(source.name)) as program:
        report = session.judge(program, Options(jobs=jobs))
    if report.score == report.max_score:
        raise UsageError("It gets full marks, and so would be accepted.")
    verdicts = [group.verdict for group in report.groups if group.name in subtasks]
    if report.score or Verdict.AC in verdicts:
        return PARTIAL
    return _folder_for(verdicts[0] or report.verdict)


def _folder_for(verdict: Verdict) -> str:
    if not (folder := dict(FOLDERS).get(verdict)):
        raise UsageError(f"No folder stands for {verdict}.")
    return folder

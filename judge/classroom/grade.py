"""A problem set and what a class handed in -> a gradebook."""

import contextlib
import itertools
import shutil
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom.grading.grader import Grader, confined_host
from judge.classroom.grading.jobs import Executor, Result
from judge.classroom.grading.marks import open_matters
from judge.classroom.grading.plan import Plan, PlannedJob, SetProblem
from judge.classroom.grading.setups import tools_of
from judge.classroom.grading.snapshot import problem_digest, take_snapshot
from judge.classroom.grading.store import Store
from judge.classroom.intake.download import Download
from judge.classroom.intake.file_kinds import RESULTS_MANIFEST
from judge.classroom.intake.hand_ins import HandIns, take_in
from judge.classroom.intake.problem_names import ProblemNames
from judge.classroom.intake.roster import Roster, read_roster
from judge.classroom.reports import gradebook
from judge.classroom.reports.pages import page_files
from judge.classroom.reports.summary import Summary
from judge.core.findings import BrokenProblem
from judge.core.problem import Problem
from judge.engine.options import Listener, Progress, Stage, check_time_factor
from judge.engine.parallel import core_count
from judge.engine.session import Session
from judge.errors import ProblemError, UsageError
from judge.languages.choose import languages_by_suffix
from judge.languages.host import Host
from judge.problem.loader import load_problem
from judge.problem.sets import ProblemSet
from judge.site.publish import publish
from judge.site.theme import Theme
from judge.storage.decoding import decoded
from judge.storage.locations import make_output_folder

SNAPSHOTS = ".judge-problems"  # in the output folder, while a run lasts
ATTEMPTS = 3  # at a job that ends in a judge error


class Request(NamedTuple):
    chosen: ProblemSet
    submissions: Path
    out: Path
    roster: Path | None = None
    layouts: Sequence[str] = ()
    ignored: Sequence[str] = ()
    encodings: tuple[str, ...] = ()
    broker: str | None = None
    jobs: int | None = None
    time_factor: float = 1.0
    reveals: bool = False
    regrades: bool = False
    templates: Path | None = None


def grade(request: Request, hide: Sequence[Path], tell: Listener) -> Summary:
    check_time_factor(request.time_factor)
    chosen, out, theme = request.chosen, request.out, Theme(request.templates)
    is_in_problem = any(out.resolve().is_relative_to(it.resolve()) for it in chosen.folders)
    if is_in_problem or out.resolve() == request.submissions.resolve():
        raise UsageError(
            f"{out} is among the problems or the hand-ins. Give the results their own --out."
        )
    host = confined_host([request.submissions, out, *hide, *chosen.folders])
    for encoding in request.encodings:
        _check_encoding(encoding)
    roster = read_roster(request.roster, request.encodings) if request.roster else Roster()
    originals = [load_problem(path) for path in chosen.folders]
    make_output_folder(out, mode=0o700)
    with contextlib.closing(Store(out)) as store, _emptied(out / SNAPSHOTS) as snapshots:
        hand_ins = _hand_ins(request, originals, roster, store)
        problems = {it.id: _set_problem(it, snapshots, request, host, tell) for it in originals}
        plan = Plan(chosen.title, problems, hand_ins)
        if request.regrades:
            store.forget_results()
        distinct = list({job.key: job for job in plan.jobs()}.values())
        with contextlib.closing(_executor(request, plan, host)) as executor:
            pending = _outdated(distinct, store, executor)
            _judge(pending, store, executor, tell)
        matters = open_matters(plan, store)
        tables = [
            ("grades.csv", gradebook.as_csv(plan, store)),
            ("results.json", gradebook.as_json(plan, store, matters)),
        ]
        pages = page_files(plan, store, matters, theme, request.reveals)
        publish(itertools.chain(tables, pages), out, manifest=RESULTS_MANIFEST)
    return Summary(hand_ins, matters, len(pending), len(distinct) - len(pending))


def _check_encoding(name: str) -> None:
    try:
        decoded(b"\xe0\xe1", (name,))
    except ValueError:
        raise UsageError(f"There is no encoding {name}. Try cp1252, gbk or cp866.") from None


@contextlib.contextmanager
def _emptied(folder: Path) -> Iterator[Path]:
    shutil.rmtree(folder, ignore_errors=True)  # a killed run's
    try:
        yield folder.absolute()
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _hand_ins(
    request: Request,
    problems: Sequence[Problem],
    roster: Roster,
    store: Store,
) -> HandIns:
    titles = {it.id: it.definition.title for it in problems}
    functions = {it.id: found.name for it in problems if (found := it.definition.signature)}
    names = ProblemNames(titles, languages_by_suffix(), functions)
    own_files = request.out, request.roster, request.chosen.file, *request.chosen.folders
    download = Download(request.submissions, list(filter(None, own_files)), request.encodings)
    with contextlib.closing(download):
        return take_in(
            download, names, roster, store.keep_program, request.layouts, request.ignored
        )


def _set_problem(
    original: Problem, snapshots: Path, request: Request, host: Host, tell: Listener
) -> SetProblem:
    """What is hashed and judged is a copy, which edits during the run cannot reach."""
    take_snapshot(original.folder, copy := snapshots / original.id)
    try:
        problem = load_problem(copy)
    except BrokenProblem as error:
        raise ProblemError(
            f"{original.folder} needs a file outside its folder, or has just been edited. "
            f"Put all its files, or links to them, inside it.\n{error}"
        ) from None
    with contextlib.closing(Session(problem, host)) as session:
        seconds = session.time_limit.seconds(tell)
    weight = request.chosen.weights.get(problem.id, 1)
    digest, tools = problem_digest(copy), tools_of(problem)
    return SetProblem(problem, original.folder, digest, seconds, request.time_factor, tools, weight)


def _executor(request: Request, plan: Plan, host: Host) -> Executor:
    folders = {it.digest: it.problem.folder for it in plan.problems.values()}
    if request.broker:
        from judge.classroom.remote.dispatch import Dispatcher  # Celery is an extra

        return Dispatcher(request.broker, folders)
    return Grader(host, lambda job: folders[job.problem_digest], request.jobs or core_count())


def _outdated(jobs: list[PlannedJob], store: Store, executor: Executor) -> list[PlannedJob]:
    """Those with no grade, or with one from a setup that is no longer there."""
    tools = {job.tools for job in jobs if store.final_setup(job.key)}
    current = executor.setups(tools) if tools else set()
    return [job for job in jobs if store.final_setup(job.key) not in current]


def _judge(pending: list[PlannedJob], store: Store, executor: Executor, tell: Listener) -> None:
    total, lock = len(pending), threading.Lock()
    settled = 0

    def keep(result: Result) -> None:
        nonlocal settled
        store.keep(result)
        with lock:
            settled += result.is_final
            tell(Progress(Stage.GRADING, settled, total))

    tell(Progress(Stage.GRADING, 0, total))
    for _ in range(ATTEMPTS):
        executor.run_all((job.loaded(store) for job in pending), keep)
        pending = [job for job in pending if not store.final_setup(job.key)]

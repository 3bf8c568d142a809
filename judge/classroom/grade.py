"""A problem set and a pile of files -> a gradebook."""

import contextlib
import itertools
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.classroom import gradebook
from judge.classroom.bundle import problem_digest
from judge.classroom.grader import Grader, confined_host
from judge.classroom.jobs import Result, RunJobs
from judge.classroom.pages import errors_of, page_files
from judge.classroom.pile import Pile
from judge.classroom.plan import Entry, Plan, SetProblem, make_plan
from judge.classroom.roster import read_roster
from judge.classroom.store import MANIFEST, Store
from judge.engine.options import Listener, Progress, Stage, check_time_factor
from judge.engine.parallel import core_count
from judge.engine.session import Session
from judge.errors import UsageError
from judge.languages.choose import languages_by_suffix
from judge.languages.host import Host
from judge.problem.loader import load_problem
from judge.problem.sets import ProblemSet
from judge.site.publish import publish
from judge.site.theme import Theme
from judge.storage.locations import make_output_folder

ATTEMPTS = 3  # at a job that ends in a judge error

Answers = list[tuple[str, Entry]]


class Request(NamedTuple):
    chosen: ProblemSet
    submissions: Path
    out: Path
    roster: Path | None = None
    broker: str | None = None
    jobs: int | None = None
    time_factor: float = 1.0
    reveals: bool = False
    regrades: bool = False
    templates: Path | None = None


class Summary(NamedTuple):
    plan: Plan
    judged: int
    kept: int  # from an earlier run
    errors: dict[tuple[str, str], list[str]]

    @property
    def exit_status(self) -> int:
        return 3 if self.errors else int(any(it.holds_up_a_grade for it in self.plan.queries))


def grade(request: Request, hide: Sequence[Path], tell: Listener) -> Summary:
    check_time_factor(request.time_factor)
    chosen, out, theme = request.chosen, request.out, Theme(request.templates)
    is_in_problem = any(out.resolve().is_relative_to(it.resolve()) for it in chosen.folders)
    if is_in_problem or out.resolve() == request.submissions.resolve():
        raise UsageError(
            f"{out} is among the problems or the hand-ins. Give the results their own --out."
        )
    host = confined_host([request.submissions, out, *hide, *chosen.folders])
    roster = read_roster(request.roster) if request.roster else []
    problems = dict(_set_problems(request, host, tell))
    make_output_folder(out, mode=0o700)
    with contextlib.closing(Store(out)) as store:
        suffixes = list(languages_by_suffix())
        own_files = [path for path in (out, request.roster, chosen.file, *chosen.folders) if path]
        pile = Pile(request.submissions, suffixes, store, own_files)
        plan = make_plan(chosen.title, problems, pile, suffixes, roster)
        del pile
        if request.regrades:
            store.forget_results()
        distinct = list({plan.job_key(*answer): answer for answer in plan.answers()}.values())
        if pending := _unsettled(distinct, plan, store):
            with _executor(request, plan, host) as run_jobs:
                _judge(pending, plan, store, run_jobs, tell)
        tables = [
            ("grades.csv", gradebook.as_csv(plan, store)),
            ("results.json", gradebook.as_json(plan, store)),
        ]
        pages = page_files(plan, store, theme, request.reveals)
        publish(itertools.chain(tables, pages), out, manifest=MANIFEST)
        return Summary(plan, len(pending), len(distinct) - len(pending), errors_of(plan, store))


def _set_problems(request: Request, host: Host, tell: Listener) -> Iterator[tuple[str, SetProblem]]:
    for path in request.chosen.folders:
        problem = load_problem(path)
        with contextlib.closing(Session(problem, host)) as session:
            seconds = session.time_limit.seconds(tell) * request.time_factor
        digest, weight = problem_digest(problem.folder), request.chosen.weights.get(problem.id, 1)
        yield problem.id, SetProblem(problem, path, digest, seconds, weight)


@contextlib.contextmanager
def _executor(request: Request, plan: Plan, host: Host) -> Iterator[RunJobs]:
    if request.broker:
        from judge.classroom.remote.dispatch import Dispatcher

        folders = {it.digest: it.problem.folder for it in plan.problems.values()}
        with contextlib.closing(Dispatcher(request.broker, folders)) as dispatcher:
            yield dispatcher.run_all
        return
    jobs = request.jobs or core_count()
    grader = Grader(host, lambda job: plan.problems[job.problem].path, jobs)
    with contextlib.closing(grader):
        yield grader.run_all


def _unsettled(answers: Answers, plan: Plan, store: Store) -> Answers:
    return [answer for answer in answers if not store.is_settled(plan.job_key(*answer))]


def _judge(pending: Answers, plan: Plan, store: Store, run_jobs: RunJobs, tell: Listener) -> None:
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
        run_jobs((plan.job(*answer, store) for answer in pending), keep)
        pending = _unsettled(pending, plan, store)

"""Judges jobs on this machine, for `judge grade` and for workers alike."""

import contextlib
import threading
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from judge.classroom.grading.jobs import GradingJob, Result, Tools
from judge.classroom.grading.setups import Setups
from judge.engine import Options, Submission
from judge.engine.parallel import Cores, for_each
from judge.engine.session import Session
from judge.errors import JudgeError, ProblemError
from judge.languages.admission import as_submitted
from judge.languages.choose import language_of
from judge.languages.host import Host
from judge.languages.start import start_program
from judge.practice.diagnosis import diagnose
from judge.problem.loader import load_problem
from judge.sandbox.pool import RunnerPool


def confined_host(hide: Iterable[Path] = ()) -> Host:
    host = Host.detect(hide)
    host.require_confinement("Students' code")
    return host


class Grader:
    def __init__(self, host: Host, locate: Callable[[GradingJob], Path], jobs: int) -> None:
        """`locate` gives a job's problem, and is asked once for each."""
        self._pool = RunnerPool(host.confinement)
        self._host = host._replace(pool=self._pool)
        self._locate = locate
        self._jobs = jobs
        self._cores = Cores(jobs)
        self._setups = Setups(host)
        self._lock = threading.Lock()
        self._sessions: dict[tuple[str, float], Session | ProblemError] = {}

    def setups(self, wanted: Collection[Tools]) -> set[str]:
        return set(map(self._setups.of, wanted))

    def run_all(self, jobs: Iterable[GradingJob], on_result: Callable[[Result], None]) -> None:
        for_each(jobs, lambda job: on_result(self.run(job)), self._jobs)

    def run(self, job: GradingJob) -> Result:
        try:
            session = self._session(job)
            language, setup = language_of(job.source.name), self._setups.of(job.tools)
            source = as_submitted(job.source, language, session.problem)
            with contextlib.closing(start_program(source, language, self._host)) as program:
                options = Options(jobs=1, time_factor=job.time_factor)
                submission = Submission(session, program, options, job.source)
                report = submission.judge()
                with self._cores.one():
                    report = diagnose(submission, report, is_for_class=True)
            return Result(job.key, report, setup=setup)
        except (JudgeError, OSError) as error:
            return Result(job.key, error=str(error))

    def start_afresh(self) -> None:
        """Forgets the problems and the tools. Only while nothing runs."""
        self._setups = Setups(self._host)
        for session in self._sessions.values():
            if isinstance(session, Session):
                session.close()
        self._sessions.clear()

    def close(self) -> None:
        self.start_afresh()
        self._pool.close()

    def _session(self, job: GradingJob) -> Session:
        key = job.problem_digest, job.seconds
        with self._lock:
            if key not in self._sessions:
                self._sessions[key] = self._prepared(job)
        if isinstance(found := self._sessions[key], ProblemError):
            raise ProblemError(str(found))
        return found

    def _prepared(self, job: GradingJob) -> Session | ProblemError:
        """A problem whose tests cannot be made is not tried again for every student."""
        with contextlib.ExitStack() as on_failure:
            try:
                problem = load_problem(self._locate(job)).with_time_limit(job.seconds)
                session = Session(problem, self._host, self._cores)
                on_failure.callback(session.close)
                session.prepare(self._jobs)
            except ProblemError as error:
                return error
            on_failure.pop_all()
            return session

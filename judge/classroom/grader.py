"""Judges jobs on this machine, for `judge grade` and for workers alike."""

import contextlib
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from judge.classroom.jobs import Job, Result
from judge.core.source import Source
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
    def __init__(self, host: Host, locate: Callable[[Job], Path], jobs: int) -> None:
        """`locate` gives a job's problem, and is asked once for each."""
        self._pool = RunnerPool(host.confinement)
        self._host = host._replace(pool=self._pool)
        self._locate = locate
        self._jobs = jobs
        self._cores = Cores(jobs)
        self._lock = threading.Lock()
        self._sessions: dict[tuple[str, float], Session | ProblemError] = {}

    def run_all(self, jobs: Iterable[Job], on_result: Callable[[Result], None]) -> None:
        for_each(jobs, lambda job: on_result(self.run(job)), self._jobs)

    def run(self, job: Job) -> Result:
        try:
            session = self._session(job)
            language = language_of(job.file)
            source = as_submitted(Source(job.file, job.source), language, session.problem)
            with contextlib.closing(start_program(source, language, self._host)) as program:
                submission = Submission(session, program, Options(jobs=1))
                report = submission.judge()
                with self._cores.one():
                    return Result(job.key, diagnose(submission, report, is_for_class=True))
        except (JudgeError, OSError) as error:
            return Result(job.key, error=str(error))

    def forget_problems(self) -> None:
        """Only while nothing runs."""
        for session in self._sessions.values():
            if isinstance(session, Session):
                session.close()
        self._sessions.clear()

    def close(self) -> None:
        self.forget_problems()
        self._pool.close()

    def _session(self, job: Job) -> Session:
        key = job.problem_digest, job.seconds
        with self._lock:
            if key not in self._sessions:
                self._sessions[key] = self._prepared(job)
        if isinstance(found := self._sessions[key], ProblemError):
            raise ProblemError(str(found))
        return found

    def _prepared(self, job: Job) -> Session | ProblemError:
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

"""Runs what a served page sends, and answers with pieces of HTML as they become known."""

import queue
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from judge import engine
from judge.core.problem import Test
from judge.core.report import Report
from judge.core.source import Source
from judge.core.streams import size_of
from judge.core.verdict import Verdict
from judge.errors import JudgeError
from judge.explain.evidence import Explanation
from judge.languages.choose import language_named
from judge.languages.program import CompileError
from judge.practice import history, submitting
from judge.practice.diagnosis import explain_tryouts
from judge.practice.identity import ProblemHere
from judge.practice.starter import starter_name
from judge.practice.tryout import Tryout, try_out
from judge.problem.search import problem_id
from judge.site.pictures import Picture, pictures_of
from judge.site.theme import Theme

MAX_JOBS = 4  # one running, and the rest waiting
ATTEMPTS_SHOWN = 10

# Where on the page a piece goes, and the piece.
Update = tuple[Literal["status", "live", "result", "attempts"], str]


class Job(Struct, frozen=True):
    action: Literal["test", "submit"]
    language: str
    code: str


class Busy(Exception):
    pass


class Workbench:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._places = threading.BoundedSemaphore(MAX_JOBS)
        self._turn = threading.Lock()  # one job has all the cores, as on the command line

    def start(self, folder: Path, job: Job) -> Iterator[Update]:
        """The job runs to its end, and is recorded, even if nobody reads its updates."""
        if not self._places.acquire(blocking=False):
            raise Busy
        updates: queue.SimpleQueue[Update | None] = queue.SimpleQueue()
        updates.put(("status", "Waiting"))

        def work() -> None:
            try:
                with self._turn:
                    self._run(folder, job, updates.put)
            except (JudgeError, OSError) as error:
                updates.put(("result", self._piece("error", message=str(error))))
            finally:
                self._places.release()
                updates.put(None)

        threading.Thread(target=work, daemon=True).start()
        return iter(updates.get, None)

    def attempts(self, problem: ProblemHere) -> str:
        try:
            attempts = history.past_attempts(problem, ATTEMPTS_SHOWN)
        except JudgeError as error:
            return self._piece("error", message=str(error))
        return self._piece("attempts", attempts=attempts)

    def _run(self, folder: Path, job: Job, send: Callable[[Update], None]) -> None:
        language = language_named(job.language)
        source = Source(starter_name(problem_id(folder), language), job.code.encode())
        send(("status", "Compiling"))
        chosen = None if language.id == "python" else language.id  # so that PyPy may stand in
        with engine.open_submission(folder, source, language=chosen) as submission:
            (self._submit if job.action == "submit" else self._test)(submission, send)

    def _submit(self, submission: engine.Submission, send: Callable[[Update], None]) -> None:
        def listen(progress: engine.Progress) -> None:
            count = f" {progress.done}/{progress.total}" if progress.total > 1 else ""
            send(("status", progress.stage + count))
            if progress.result:
                send(("live", self._piece("chip", test=progress.result)))

        warnings: list[str | None] = []

        def show_verdict(report: Report, warning: str | None) -> None:
            warnings.append(warning)
            send(("result", self._piece("report", report=report, pictures=None, warning=warning)))
            send(("attempts", self.attempts(submitting.problem_of(submission))))

        report = submitting.submit(submission, listen, show_verdict)
        if report.verdict is not Verdict.AC:
            pictures = _largest_failure_in_pictures(submission, report)
            piece = self._piece("report", report=report, pictures=pictures, warning=warnings[0])
            send(("result", piece))

    def _test(self, submission: engine.Submission, send: Callable[[Update], None]) -> None:
        jury = submission.session.jury
        runs: list[tuple[Tryout, list[Picture]]] = []

        def show(found: Explanation) -> None:
            is_interactive = bool(jury.problem.interactor)
            piece = self._piece("tryouts", runs=runs, is_interactive=is_interactive, found=found)
            send(("result", piece))

        try:
            for tryout in try_out(submission, None):
                pictures = pictures_of(jury, tryout.input, tryout.expected or "", tryout.output)
                runs.append((tryout, pictures))
                show(Explanation())
            if (
                found := explain_tryouts(submission, [tryout for tryout, _ in runs])
            ) != Explanation():
                show(found)
        except CompileError as error:
            send(("result", self._piece("compile_error", message=str(error))))

    def _piece(self, name: str, **values: object) -> str:
        return self._theme.render("results.html", piece=name, **values)


def _largest_failure_in_pictures(
    submission: engine.Submission, report: Report
) -> tuple[str, list[Picture]] | None:
    """A larger image shows a wrong border or channel better than the smallest one does."""
    session = submission.session
    wrong = {result.name for result in report.tests if result.verdict is Verdict.WA}
    if not session.problem.picture or not wrong:
        return None

    def input_bytes(test: Test) -> int:
        with session.data.open_input(test)[0] as test_input:
            return size_of(test_input)

    test = max((test for test in session.problem.tests if test.name in wrong), key=input_bytes)
    run = submission.run(test)
    return test.name, pictures_of(session.jury, run.input, run.expected, run.output)

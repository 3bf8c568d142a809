"""What the checks of one verification share."""

from collections.abc import Callable, Iterable, Sequence

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Problem, Test
from judge.engine.options import Listener, Progress, Stage
from judge.engine.parallel import Cores, for_each
from judge.engine.session import Session

# A broken generator fails all its tests alike, and may take its time limit over each.
ALIKE_FAULTS_TRIED = 3


class Review:
    def __init__(
        self, session: Session, cores: Cores, tell: Listener, findings: list[Finding]
    ) -> None:
        self.session = session
        self.cores = cores
        self.jobs = cores.count
        self.findings = findings
        self.notes: list[str] = []
        self.is_complete = True  # every test could be made
        self.seconds = session.problem.definition.limits.time  # the time limit being tried
        self._tell = tell

    @property
    def problem(self) -> Problem:
        return self.session.problem

    def report(self, key_path: str, message: str) -> None:
        """A finding at a key of problem.yaml."""
        self.findings.append(self.problem.finding(self.problem.lines.get(key_path), message))

    def report_once_per_place(self, findings: Iterable[Finding]) -> None:
        first_by_place: dict[object, Finding] = {}
        for finding in findings:
            first_by_place.setdefault((finding.file, finding.line), finding)
        self.findings += first_by_place.values()

    def announce(self, subject: str, done: int = 0, total: int = 1) -> None:
        self._tell(Progress(Stage.VERIFYING, done, total, 0, f"{self.problem.id}: {subject}"))

    def try_each(
        self, subject: str, tests: Sequence[Test], check: Callable[[Test], object]
    ) -> list[Test]:
        """The tests on which `check` raised no BrokenProblem. Like faults make one finding."""
        passed: set[str] = set()
        faults: dict[str, Finding] = {}
        failures_by_entry: dict[int | None, int] = {}

        def attempt(test: Test) -> None:
            if test.line and failures_by_entry.get(test.line, 0) >= ALIKE_FAULTS_TRIED:
                return
            try:
                check(test)
                passed.add(test.name)
            except BrokenProblem as error:
                faults[test.name] = error.findings[0]
                failures_by_entry[test.line] = failures_by_entry.get(test.line, 0) + 1
            self.announce(subject, len(passed), len(tests))

        for_each(tests, attempt, self.jobs)
        self.report_once_per_place(faults[test.name] for test in tests if test.name in faults)
        return [test for test in tests if test.name in passed]

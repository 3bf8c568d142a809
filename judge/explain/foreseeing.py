"""Asks a brute force in Python for a whole batch of answers in one process.

That saves most of a stress search's time. It is not exact, so no failure rests on it.
"""

import contextlib
import math
from collections.abc import Iterator, Sequence

from judge.core.budget import Budget
from judge.engine.parallel import for_each
from judge.engine.submission import Submission
from judge.engine.written import cleaned_text
from judge.explain.evidence import Evidence
from judge.explain.mending.bulk import Screener
from judge.explain.mending.versions import SMALL_BYTES, Bench, Case, Task
from judge.explain.search import Foresight, random_test
from judge.storage.decoding import decoded

SECONDS_EACH = 0.05  # past this, a process of its own costs little more
ROOM = bytes(8 * SMALL_BYTES)  # in place of an answer, whose size bounds the output


@contextlib.contextmanager
def foresight_for(submission: Submission) -> Iterator[Foresight | None]:
    problem, source = submission.problem, submission.problem.reference
    is_plain = problem.is_improvised and not (problem.interactor or problem.definition.driver)
    if not (is_plain and source and all(name.endswith(".py") for name, _ in source.files)):
        yield None
        return
    bench = Bench(Evidence(submission, (), (), Budget(math.inf)), submission.session.host)
    code = decoded(source.content)
    with contextlib.closing(Screener(bench, source)) as screener:

        def foresee(texts: Sequence[str]) -> dict[str, str]:
            answers: dict[str, str] = {}

            def answer(share: Sequence[str]) -> None:
                cases = [Case(random_test(it), cleaned_text(it).encode(), ROOM) for it in share]
                tasks = [Task(case, SECONDS_EACH) for case in cases]
                results = screener.results(code, [None], tasks, traces=False)[0]
                for text, result in zip(share, results, strict=True):
                    if not result.ending and len(result.output) < len(ROOM):
                        answers[text] = result.output

            in_order, jobs = sorted(set(texts), key=len), submission.jobs
            for_each(filter(None, (in_order[first::jobs] for first in range(jobs))), answer, jobs)
            return answers

        yield foresee

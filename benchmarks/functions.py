"""Function problems: many small calls, and one very large one."""

import ast
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from cases import write, write_problem
from contenders import submit
from timing import Figure, median_seconds, run

from judge import engine

CALLS, SIDE = 30, 1000
SETTINGS = """function: "def standardize(x: np.ndarray) -> np.ndarray"
checker: {tolerance: 1e-6}"""
# It multiplies where the answers were made by dividing, so no output equals its answer.
SOLUTION = """import numpy as np


def standardize(x):
    return (x - x.mean(axis=0)) * (1 / x.std(axis=0))
"""
# What a course's own script does for each test.
ONE_CALL = """import ast, sys
import numpy as np
from solution import standardize
x, answer = (np.array(ast.literal_eval(open(name).read())) for name in sys.argv[1:])
sys.exit(not np.allclose(standardize(x), answer))
"""


def _test(seed: int, rows: int, columns: int) -> tuple[str, str]:
    """Every real has all its 17 digits."""
    x = np.random.default_rng(seed).normal(size=(rows, columns))
    return f"{x.tolist()}\n", f"{((x - x.mean(axis=0)) / x.std(axis=0)).tolist()}\n"


def small_calls(folder: Path) -> Iterator[Figure]:
    problem = write_problem(folder / "p", [_test(seed, 8, 4) for seed in range(CALLS)], SETTINGS)
    source, script = write(folder / "solution.py", SOLUTION), write(folder / "call.py", ONE_CALL)

    def loop() -> None:
        for test_input in sorted(problem.glob("tests/*.in")):
            run(sys.executable, script, test_input, test_input.with_suffix(".ans"))

    ours, fresh = median_seconds(lambda: submit(problem, source), loop)
    yield Figure(
        f"`submit` with {CALLS} small numpy calls, and a loop of fresh interpreters",
        f"{ours:.2f} s / {fresh:.2f} s: {fresh / ours:.1f} times faster",
        "10 times",
        fresh >= 10 * ours,
    )


def large_array(folder: Path) -> Iterator[Figure]:
    test_input, answer = _test(0, SIDE, SIDE)
    problem = write_problem(folder / "p", [(test_input, answer)], SETTINGS)
    source = write(folder / "solution.py", SOLUTION)
    with engine.open_submission(problem, source) as submission:

        def one_test() -> float:
            """From opening the test's files to its verdict."""
            started = time.perf_counter()
            report = submission.judge()
            assert report.verdict == "AC", report.message
            return time.perf_counter() - started

        ours, command, parsing = median_seconds(
            one_test, lambda: submit(problem, source), lambda: ast.literal_eval(test_input)
        )
    yield Figure(
        "A test with a 1,000 x 1,000 array in and out, and `ast.literal_eval` of that array",
        f"{ours:.2f} s / {parsing:.2f} s: {ours / parsing:.3f} of it",
        "under 0.1",
        ours < parsing / 10,
    )
    yield Figure("`submit` with that one test", f"{command:.2f} s")

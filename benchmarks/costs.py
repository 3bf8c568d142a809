"""The judge's own costs, where there is no peer to compare with."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from timing import BIN, median_seconds, run
from workloads import ECHO_CPP, respelt_reals, submit, write_problem, write_source

from judge import locations

# A child's peak memory starts at its parent's, so a new, small interpreter starts the judge.
PEAK_MEMORY = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
pid = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(pid, 0)
print(usage.ru_maxrss)
sys.exit(status != 0)
"""


def first_submission(folder: Path) -> Iterator[tuple[str, str, str, bool]]:
    for name in "edit_distance", "pca", "gaussian_blur":
        reference = locations.bundled("problems") / name / "solutions/reference.py"
        first, later = median_seconds(
            *[lambda name=name, reference=reference: submit(name, reference)] * 2,
            before_each=lambda: shutil.rmtree(os.environ["JUDGE_HOME"], ignore_errors=True),
        )
        figure = f"{first:.2f} s / {later:.2f} s = {first / later:.1f}x"
        yield (
            f"First submission over a later one, `{name}`",
            figure,
            "at most 3x",
            first <= 3 * later,
        )


def checking_memory(folder: Path) -> Iterator[tuple[str, str, str, bool]]:
    settings = "checker: {tolerance: 1e-6}\nlimits: {output: 256}"
    problem = write_problem(folder / "p", [respelt_reals(10**7)], settings)
    source = write_source(folder / "a.cpp", ECHO_CPP)
    submit(problem, source)
    command = BIN / "judge", "submit", problem, source
    mib = int(run(sys.executable, "-c", PEAK_MEMORY, *command)) / 1024
    yield (
        "Peak resident memory while checking 10^7 reals",
        f"{mib:.0f} MiB",
        "under 200 MiB",
        mib < 200,
    )

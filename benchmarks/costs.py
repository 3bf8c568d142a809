"""The judge's own costs, where there is no peer to compare with."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from cases import ECHO_CPP, respelt_reals, write, write_problem
from contenders import submit
from timing import BIN, Figure, median_seconds, peak_mib, with_home

from judge.storage import locations


def first_submission(folder: Path) -> Iterator[Figure]:
    for name in "edit_distance", "pca", "gaussian_blur":
        reference = locations.bundled("problems") / name / "solutions/reference.py"
        with with_home(folder):
            first, later = median_seconds(
                *[lambda name=name, reference=reference: submit(name, reference)] * 2,
                before_each=lambda: shutil.rmtree(folder, ignore_errors=True),
            )
        label = f"`submit {name}` on an empty cache, and again"
        measured = f"{first:.2f} s / {later:.2f} s = {first / later:.1f}x"
        yield Figure(label, measured, "at most 3x", first <= 3 * later)


def checking_memory(folder: Path) -> Iterator[Figure]:
    settings = "checker: {tolerance: 1e-6}\nlimits: {output: 256}"
    problem = write_problem(folder / "p", [respelt_reals(10**7)], settings)
    source = write(folder / "a.cpp", ECHO_CPP)
    submit(problem, source)
    mib = peak_mib(BIN / "judge", "submit", problem, source)
    yield Figure(
        "Peak memory while checking 10^7 reals", f"{mib:.0f} MiB", "under 200 MiB", mib < 200
    )

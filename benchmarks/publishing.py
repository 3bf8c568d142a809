"""Building sites."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from timing import BIN, Comparison, median_seconds, run
from workloads import write_source

from judge import locations

STATEMENT = r"""\problemname{Edit Distance}
Given two words $a$ and $b$, find the fewest edits that turn $a$ into $b$.
\section*{Input}
Two lines, holding $a$ and $b$.
\section*{Output}
One integer, the fewest edits.
"""


def build(out: Path, *arguments: object) -> None:
    shutil.rmtree(out, ignore_errors=True)
    run(BIN / "judge", "site", *arguments, "--out", out)


def whole_bank(folder: Path) -> Comparison:
    """`site`, all 22 problems, beside 3 runs of `problem2html` on one"""
    package = folder / "editdistance"
    write_source(package / "problem.yaml", "name: Edit Distance\n")
    write_source(package / "problem_statement/problem.en.tex", STATEMENT)
    write_source(package / "data/sample/1.in", "cat\nmouse\n")
    write_source(package / "data/sample/1.ans", "5\n")

    def theirs() -> None:
        for _ in range(3):
            run(BIN / "problem2html", "--messy", "--quiet", "-d", folder / "theirs", package)

    return Comparison(lambda: build(folder / "ours"), theirs, target=1, peer_name="problemtools")


def many_problems(folder: Path) -> Iterator[tuple[str, str, str, bool]]:
    bank = sorted(path.parent for path in locations.bundled("problems").glob("*/problem.yaml"))
    for number in range(500):
        shutil.copytree(bank[number % len(bank)], folder / f"p{number}")
    for count in 50, 500:
        listed = ", ".join(f"p{number}" for number in range(count))
        write_source(folder / f"{count}.yaml", f"title: Many\nproblems: [{listed}]\n")
    few, many = median_seconds(
        *(
            lambda name=name: build(folder / "out", folder / name)
            for name in ("50.yaml", "500.yaml")
        )
    )
    figure = f"{many / 500 * 1000:.1f} ms / {few / 50 * 1000:.1f} ms"
    yield "`site`, per problem, with 500 and with 50", figure, "no more", many / 500 <= few / 50

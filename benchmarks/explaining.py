"""Measures how many failing programs are explained, and how soon.

Each FOLDER holds PROBLEM/wrong/*, where PROBLEM is a problem's folder or an id of the bank.
docs/explanations.md gives the method and the data.
"""

import argparse
import json
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.report import Report
from judge.engine import open_submission
from judge.errors import UsageError
from judge.practice.diagnosis import diagnose

SMALL_MEND_LINES = 3


class Measured(NamedTuple):
    program: Path
    report: Report
    seconds: float  # from the verdict to the explanation


def measure(folder: Path, count: int, seed: int, seconds: float | None) -> Iterator[Measured]:
    """The first `count` in a seeded shuffle that build, and fail a test."""
    programs = sorted(path for path in folder.glob("*/wrong/*") if path.is_file())
    random.Random(seed).shuffle(programs)
    for program in programs:
        home = program.parent.parent
        problem = home if (home / "problem.yaml").exists() else home.name
        try:
            with open_submission(problem, program) as submission:
                report = submission.judge()
                if not report.first_failure:
                    continue
                started = time.perf_counter()
                report = diagnose(submission, report, seconds=seconds)
                yield Measured(program, report, time.perf_counter() - started)
        except UsageError:  # such as an empty file
            continue
        if not (count := count - 1):
            return


def row(name: str, measured: list[Measured]) -> str:
    reports = [it.report for it in measured]

    def share(count: int) -> str:
        return f"{count} ({count / len(reports):.0%})"

    cells = [
        name,
        str(len(reports)),
        share(sum(bool(it.causes or it.mend) for it in reports)),
        share(sum(bool(it.causes and it.causes[0].line) for it in reports)),
        share(sum(bool(it.mend and len(it.mend.lines) <= SMALL_MEND_LINES) for it in reports)),
        f"{statistics.median(it.seconds for it in measured):.1f} s",
    ]
    return f"| {' | '.join(cells)} |"


def as_json(measured: Measured) -> str:
    report = measured.report
    causes = [[cause.kind, cause.line, cause.message] for cause in report.causes]
    mend = report.mend and report.mend.lines
    fields = {"verdict": report.verdict, "causes": causes, "mend": mend, "hint": report.hint}
    return json.dumps({"program": str(measured.program), "seconds": measured.seconds, **fields})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--count", type=int, default=50, help="failing programs from each folder")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--explain", type=float, metavar="SECONDS")
    parser.add_argument("--log", default=os.devnull, help="gets a line of JSON for each program")
    options = parser.parse_args()
    print(
        "| Programs | Failing | A cause or a mend | With a line | A mend of up to 3 lines | Median |"
    )
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as home, open(options.log, "w", buffering=1) as log:
        os.environ.setdefault("JUDGE_HOME", home)
        for folder in options.folders:
            by_language = defaultdict(list)
            for measured in measure(folder, options.count, options.seed, options.explain):
                by_language[measured.report.language_name].append(measured)
                print(as_json(measured), file=log)
            for language, group in sorted(by_language.items()):
                print(row(f"{folder.name}, {language}", group), flush=True)


if __name__ == "__main__":
    main()

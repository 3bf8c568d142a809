"""Prints the tables of docs/benchmarks.md. Arguments choose workloads by function name."""

import json
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

import authoring
import costs
import functions
import grading
import interfaces
import loose
import publishing
import teaching
import workloads
from cases import write
from contenders import SAME_PYTHON
from timing import BIN, Comparison, median_seconds

PEERS = ("oj", "BAPCtools", "problemtools", "pisek")
COMPARISONS = (
    workloads.python_tiny,
    workloads.numpy_tiny,
    workloads.cpp_compiled,
    workloads.cpp_edited,
    workloads.million_reals,
    workloads.million_reals_in_rows,
    workloads.thousand_tests,
    workloads.large_input,
    workloads.large_output,
    workloads.wrong_at_the_end,
    workloads.custom_checker,
    workloads.interactive,
    workloads.slow_solution,
    authoring.verifying,
    teaching.stressing,
    loose.loose_samples,
    loose.plain_stress,
    publishing.whole_bank,
)
FIGURES = (
    grading.whole_class,
    grading.larger_class,
    functions.small_calls,
    functions.large_array,
    interfaces.start_up,
    costs.first_submission,
    costs.checking_memory,
    teaching.long_history,
    teaching.counterexamples,
    interfaces.small_commands,
    interfaces.large_bank,
    interfaces.api_and_page,
    interfaces.languages,
)


def isolate(root: Path) -> None:
    """Give the tools empty folders of their own, and keep oj from looking for updates."""
    os.environ.update(JUDGE_HOME=str(root / "home"), XDG_CACHE_HOME=str(root / "cache"))
    os.environ.update(XDG_CONFIG_HOME=str(root / "config"), PATH=f"{BIN}:{os.environ['PATH']}")
    for tool in "problemtools", "bapctools":
        write(root / f"config/{tool}/languages.yaml", SAME_PYTHON)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    checked = {"time": int(time.time()), "version": "0.0.1"}
    (root / "cache/online-judge-tools").mkdir(parents=True)
    (root / "cache/online-judge-tools/pypi.json").write_text(
        json.dumps({"online-judge-tools": checked, "online-judge-api-client": checked})
    )


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def comparison_row(case: Comparison) -> None:
    times = median_seconds(*case.contenders.values(), before_each=case.before_each)
    seconds = dict(zip(case.contenders, times, strict=True))
    lead = min(seconds[name] for name in PEERS if name in seconds) / seconds["judge"]
    if case.most_over_floor:
        over = seconds["judge"] / seconds["floor"]
        target, is_met = (
            f"{case.most_over_floor} x floor; is {over:.2f}",
            over <= case.most_over_floor,
        )
    else:
        target, is_met = f"{case.target:g}", lead >= case.target
    cells = [f"{seconds[it]:.3g}" if it in seconds else "" for it in ("judge", *PEERS, "floor")]
    row(case.label, *cells, f"{lead:.1f}", target + " (missed)" * (not is_met))


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        isolate(root := Path(temporary))
        row("Workload", "judge", *PEERS, "Floor", "Lead", "Target")
        row(*["---"] * (len(PEERS) + 5))
        for workload in COMPARISONS:
            if workload.__name__ in names or not names:
                comparison_row(workload(root / workload.__name__))
                shutil.rmtree(root / workload.__name__)
        print()
        row("Figure", "Measured", "Target")
        row(*["---"] * 3)
        for figures in FIGURES:
            if figures.__name__ in names or not names:
                for label, measured, target, is_met in figures(root / figures.__name__):
                    row(label, measured, target + " (missed)" * (not is_met))


if __name__ == "__main__":
    main(sys.argv[1:])

"""Prints the tables of docs/benchmarks.md. Arguments choose workloads by function name."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import authoring
import costs
import publishing
import teaching
import workloads
from timing import median_seconds

COMPARISONS = (
    workloads.python_tiny,
    workloads.numpy_tiny,
    workloads.cpp_compiled,
    workloads.cpp_edited,
    workloads.million_reals,
    workloads.million_reals_in_rows,
    authoring.verifying,
    teaching.stressing,
    publishing.whole_bank,
)
COSTS = (
    costs.first_submission,
    costs.checking_memory,
    teaching.long_history,
    teaching.counterexamples,
    publishing.many_problems,
)


def isolate(root: Path) -> None:
    """Give both tools empty folders of their own, and keep oj from looking for updates."""
    os.environ.update(JUDGE_HOME=str(root / "home"), XDG_CACHE_HOME=str(root / "cache"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    checked = {"time": int(time.time()), "version": "0.0.1"}
    (root / "cache/online-judge-tools").mkdir(parents=True)
    (root / "cache/online-judge-tools/pypi.json").write_text(
        json.dumps({"online-judge-tools": checked, "online-judge-api-client": checked})
    )


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        isolate(root)
        row("Workload", "judge", "Peer", "Times faster", "Target")
        row(*["---"] * 5)
        for workload in COMPARISONS:
            if workload.__name__ in names or not names:
                case = workload(root / workload.__name__)
                ours, peer = median_seconds(case.ours, case.peer, before_each=case.before_each)
                target = f"{case.target:g}" + " (missed)" * (peer < case.target * ours)
                times = f"{ours:.3f} s", f"{case.peer_name} {peer:.2f} s", f"{peer / ours:.1f}"
                row(workload.__doc__, *times, target)
        print()
        row("Figure", "Measured", "Target")
        row(*["---"] * 3)
        for cost in COSTS:
            if cost.__name__ in names or not names:
                for label, figure, bound, is_met in cost(root / cost.__name__):
                    row(label, figure, bound + " (missed)" * (not is_met))


if __name__ == "__main__":
    main(sys.argv[1:])

"""Prints the tables of docs/benchmarks.md. Arguments choose workloads by function name."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from costs import COSTS
from timing import median_seconds
from workloads import COMPARISONS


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
                peer *= case.peer_scale
                target = f"{case.target:g}" + " (missed)" * (peer < case.target * ours)
                times = f"{ours:.3f} s", f"{case.peer_name} {peer:.2f} s", f"{peer / ours:.1f}"
                row(workload.__doc__, *times, target)
        print()
        row("Cost", "Measured", "At most")
        row(*["---"] * 3)
        for cost in COSTS:
            if cost.__name__ in names or not names:
                for label, figure, bound, is_met in cost(root / cost.__name__):
                    row(label, figure, bound + " (missed)" * (not is_met))


if __name__ == "__main__":
    main(sys.argv[1:])

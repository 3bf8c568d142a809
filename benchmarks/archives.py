"""`judge verify` beside `verifyproblem`, on contest archives: python archives.py FOLDER..."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from cases import write
from timing import BIN

from judge.engine.parallel import core_count

# Its LaTeX run is left out, since the judge has nothing like it.
PARTS = "-p", "config", "validators", "graders", "data", "submissions"
# As it comes it demands Java 21, and with an older one would run no Java at all.
ANY_JAVA = "java: {compile: 'javac -encoding UTF-8 -sourcepath {path} -d {path} {files}'}"


def timed(*command: object) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    return time.perf_counter() - started, done.stdout


def compare(archive: Path) -> Counter[str]:
    totals: Counter[str] = Counter()
    for package in sorted(path.parent for path in archive.rglob("problem.yaml")):
        ours, printed = timed(BIN / "judge", "verify", package, "--json")
        (found,) = json.loads(printed)["problems"]
        for finding in found["findings"]:
            print(f"  {os.path.relpath(finding['file'], archive)}: {finding['message'][:200]}")
        for remark in filter(lambda it: "as its folder says" in it, found["notes"]):
            print(f"  {package.name}: {remark}")
        if not found["solutions"]:
            totals.update(refused=1)
            continue
        theirs, printed = timed(BIN / "verifyproblem", package, "-j", core_count(), *PARTS)
        for line in re.findall(
            r"(?m)^(?:ERROR|WARNING).*(?: got |fully accepted|Compile error).*", printed
        ):
            print(f"    verifyproblem: {line[:200]}")
        print(f"{package.name}: {ours:.1f} s, verifyproblem {theirs:.1f} s", flush=True)
        totals.update(
            packages=1,
            submissions=len(found["solutions"]),
            agreeing=sum(row["is_sound"] for row in found["solutions"]),
            skipped=len(found["skipped"]),
            judge_seconds=ours,
            verifyproblem_seconds=theirs,
            solutions_cpu_seconds=found["solutions_cpu_seconds"],
        )
    return totals


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(JUDGE_HOME=home, XDG_CONFIG_HOME=home)
        write(Path(home, "problemtools/languages.yaml"), ANY_JAVA)
        for name in sys.argv[1:]:
            print(name, {key: round(it) for key, it in compare(Path(name)).items()}, flush=True)

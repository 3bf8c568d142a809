"""Verifying one problem, in the judge's format and as an ICPC package."""

import os
import shutil
import sys
from pathlib import Path

from timing import BIN, Comparison, run
from workloads import sums, write_problem, write_source

from judge.parallel import core_count

READ = "a, b = map(int, input().split())\n"
SOLUTIONS = {
    "accepted/plus.py": READ + "print(a + b)\n",
    "accepted/total.py": READ + "print(sum([a, b]))\n",
    "accepted/minus.py": READ + "print(a - -b)\n",
    "wrong_answer/product.py": READ + "print(a * b)\n",
    "wrong_answer/wraps.py": READ + "print((a + b) % (17 * 10**8))\n",
}
OUR_VALIDATOR = "def validate(lines):\n    lines.integers(2, 0, 10**9)\n"
THEIR_VALIDATOR = """import re, sys
sys.exit(42 if re.fullmatch(r"(0|[1-9]\\d{0,8}) (0|[1-9]\\d{0,8})\\n", sys.stdin.read()) else 43)
"""
# problemtools would use PyPy, which starts more slowly.
SAME_PYTHON = f"""python3:
  compile: '{sys.executable} -m py_compile {{files}}'
  run: '{sys.executable} "{{mainfile}}"'
"""


def verifying(folder: Path) -> Comparison:
    """`verify`, 100 small tests and 5 Python solutions"""
    listed = ", ".join(
        f"{{file: {Path(name).name}, expect: {'AC' if name.startswith('accepted') else 'WA'}}}"
        for name in SOLUTIONS
    )
    ours = write_problem(folder / "ours", sums(100), f"solutions: [{listed}]")
    write_source(ours / "validator.py", OUR_VALIDATOR)
    theirs = folder / "theirs"
    shutil.copytree(ours / "tests", theirs / "data/secret")
    write_source(theirs / "problem.yaml", "name: Benchmark\n")
    write_source(theirs / "problem_statement/problem.en.tex", "\\problemname{Benchmark}\n")
    write_source(theirs / "input_validators/validate.py", THEIR_VALIDATOR)
    for name, code in SOLUTIONS.items():
        write_source(ours / "solutions" / Path(name).name, code)
        write_source(theirs / "submissions" / name, code)
    write_source(folder / "config/problemtools/languages.yaml", SAME_PYTHON)
    os.environ["XDG_CONFIG_HOME"] = str(folder / "config")
    parts = "-p", "config", "validators", "data", "submissions"  # its LaTeX run is left out
    return Comparison(
        lambda: run(BIN / "judge", "verify", ours),
        lambda: run(BIN / "verifyproblem", theirs, "-j", core_count(), *parts),
        target=3,
        peer_name="problemtools",
    )

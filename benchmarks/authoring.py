"""Verifying one problem, in the judge's format and as an ICPC package."""

import shutil
from pathlib import Path

from cases import sums, write, write_problem
from timing import BIN, Comparison, run

from judge.engine.parallel import core_count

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


def verifying(folder: Path) -> Comparison:
    listed = ", ".join(
        f"{{file: {Path(name).name}, expect: {'AC' if name.startswith('accepted') else 'WA'}}}"
        for name in SOLUTIONS
    )
    ours = write_problem(folder / "ours", sums(100), f"solutions: [{listed}]")
    write(ours / "validator.py", OUR_VALIDATOR)
    theirs = folder / "theirs"
    shutil.copytree(ours / "tests", theirs / "data/secret")
    write(theirs / "problem.yaml", "name: Benchmark\n")
    write(theirs / "problem_statement/problem.en.tex", "\\problemname{Benchmark}\n")
    write(theirs / "input_validators/validate.py", THEIR_VALIDATOR)
    for name, code in SOLUTIONS.items():
        write(ours / "solutions" / Path(name).name, code)
        write(theirs / "submissions" / name, code)
    parts = "-p", "config", "validators", "data", "submissions"  # its LaTeX run is left out
    contenders = {
        "judge": lambda: run(BIN / "judge", "verify", ours),
        "problemtools": lambda: run(BIN / "verifyproblem", theirs, "-j", core_count(), *parts),
    }
    return Comparison("`verify`, 100 small tests and 5 Python solutions", contenders, target=3)

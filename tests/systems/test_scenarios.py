"""Judges tests/scenarios/TOPIC/VERDICT/PROGRAM on the topic's problem, with each runner.

A program's comments may give a pattern that the report `says:`, and what it `needs:`.
"""

import re
import sys
from pathlib import Path

import pytest

SCENARIOS = Path(__file__).parents[1] / "scenarios"
TOOLS = {".py": [], ".cpp": ["g++"], ".go": ["go"]}
TRAITS_OF_RUNNERS = {
    "linux": {"confined": {"posix", "linux", "confinement"}, "portable": {"posix", "linux"}},
    "darwin": {"portable": {"posix"}},
    "win32": {"portable": {"windows"}},
}[sys.platform]


def remark(program, name):
    found = re.search(rf"(?m)^(?:#|//) {name}: (.*)", program.read_text(encoding="utf-8"))
    return found[1] if found else ""


def cases():
    for program in sorted(SCENARIOS.glob("*/*/*.*")):
        for runner, traits in TRAITS_OF_RUNNERS.items():
            if program.parent.name.isupper() and set(remark(program, "needs").split()) <= traits:
                marks = [pytest.mark.needs(*TOOLS[program.suffix])]
                if runner == "confined":
                    marks.append(pytest.mark.confined)
                name = f"{runner}-{program.relative_to(SCENARIOS).as_posix()}"
                yield pytest.param(runner, program, id=name, marks=marks)


@pytest.mark.parametrize(("runner", "program"), list(cases()))
def test_scenario(cli, runner, program):
    problem = program.parents[1] / "problem"
    chosen = {"JUDGE_RUNNER": "portable" if runner == "portable" else ""}
    done = cli("submit", problem, program, "--json", "--explain", 0, env=chosen)
    assert (report := done.json), done.stderr
    assert report["verdict"] == program.parent.name, report["message"]
    assert re.search(remark(program, "says"), report["message"])
    assert report["confined"] == (runner == "confined")

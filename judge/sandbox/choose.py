"""Picks the runner for this system. Each imports what only its own systems have, or is slow to."""

import os
import sys

from judge.core.running import Recipe, Runner
from judge.errors import UsageError
from judge.sandbox.confinement import Confinement
from judge.storage.cache import Cache

ON_WINDOWS = "Run the judge inside WSL 2, which `wsl --install` sets up."
ELSEWHERE = (
    "Run the judge in a Linux virtual machine. On a Mac, `brew install lima`, `limactl start` "
    "and `lima` give you one."
)


def detect_confinement(cache: Cache) -> Confinement:
    if (chosen := os.environ.get("JUDGE_RUNNER", "")) not in ("", "portable"):
        raise UsageError(f"JUDGE_RUNNER is '{chosen}'. Set it to portable, or unset it.")
    if sys.platform != "linux":
        remedy = ON_WINDOWS if sys.platform == "win32" else ELSEWHERE
        return Confinement(why_absent="this system is not Linux", remedy=remedy)
    if chosen:
        return Confinement(
            why_absent="JUDGE_RUNNER is set to portable", remedy="Unset JUDGE_RUNNER."
        )
    from judge.sandbox.linux.detection import offered_confinement

    return offered_confinement(cache)


def start_runner(confinement: Confinement, recipe: Recipe) -> Runner:
    if confinement.why_absent:
        from judge.sandbox.portable.runner import PortableRunner

        return PortableRunner(recipe)
    from judge.sandbox.linux.runner import ForkingRunner

    return ForkingRunner(confinement, recipe)


def script_module(confinement: Confinement) -> str | None:
    """The module whose `run` is quicker than a new interpreter, if the runner has one."""
    return None if confinement.why_absent else "judge.sandbox.linux.launcher.script"

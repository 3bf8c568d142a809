"""Picks the runner for this system. Each imports what only its own systems have, or is slow to."""

import sys

from judge.core.running import Recipe, Runner
from judge.sandbox.confinement import Confinement
from judge.storage.cache import Cache


def detect_confinement(cache: Cache) -> Confinement:
    if sys.platform != "linux":
        return Confinement(why_absent="confinement needs Linux")
    from judge.sandbox.linux.detection import offered_confinement

    return offered_confinement(cache)


def start_runner(confinement: Confinement, recipe: Recipe) -> Runner:
    from judge.sandbox.linux.runner import ForkingRunner

    return ForkingRunner(confinement, recipe)

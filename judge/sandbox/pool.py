"""Launchers that serve many programs, since starting one costs as much as ten small tests."""

import threading

from judge.core.running import Abandoned, Recipe, Runner
from judge.sandbox.choose import start_runner
from judge.sandbox.confinement import Confinement

MOST_LAUNCHERS = 16


class RunnerPool:
    def __init__(self, confinement: Confinement) -> None:
        self._confinement = confinement
        self._lock = threading.Lock()
        self._runners: dict[Recipe, Runner] = {}
        self._dead: list[Runner] = []
        self._closed = False

    def runner(self, recipe: Recipe) -> Runner | None:
        """None once the pool is full. The pool closes what it gives out."""
        with self._lock:
            if self._closed:
                raise Abandoned
            if recipe in self._runners and self._runners[recipe].has_died():
                self._dead.append(self._runners.pop(recipe))  # its programs may still be at work
            if recipe not in self._runners and len(self._runners) < MOST_LAUNCHERS:
                self._runners[recipe] = start_runner(self._confinement, recipe)
            return self._runners.get(recipe)

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for runner in *self._runners.values(), *self._dead:
            runner.close()

"""What every program of one judging shares, and what it may read of this machine."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.core.running import Access, Recipe, Runner
from judge.errors import JudgeError
from judge.sandbox.choose import detect_confinement, start_runner
from judge.sandbox.confinement import Confinement
from judge.sandbox.pool import RunnerPool
from judge.storage import locations
from judge.storage.cache import Cache

PORTABLE_PATIENCE = 4
SYSTEM_FILES = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/share/zoneinfo",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
)


class Host(NamedTuple):
    cache: Cache
    confinement: Confinement
    hidden: tuple[str, ...] = ()
    hash_seed: int = 0  # fixed, so that Python's sets iterate alike in every run
    pool: RunnerPool | None = None  # without one, each program starts its own launcher

    @classmethod
    def detect(cls, hide: Iterable[Path] = ()) -> "Host":
        cache = Cache.default()
        own = (
            cache.folder,
            locations.data_folder(),
            locations.bundled("problems"),
            Path(os.path.expanduser("~")),
        )
        hidden = tuple(str(folder.absolute()) for folder in (*own, Path(), *hide))
        return cls(cache, detect_confinement(cache), hidden)

    @property
    def patience(self) -> float:
        """What to multiply the time for many small runs by: each may need a new interpreter."""
        return PORTABLE_PATIENCE if self.confinement.why_absent else 1

    def start_runner(self, recipe: Recipe = Recipe()) -> Runner:
        """Returns at once. The caller closes it."""
        return start_runner(self.confinement, recipe)

    @contextlib.contextmanager
    def sharing_launchers(self) -> Iterator["Host"]:
        """For judging many programs."""
        with contextlib.closing(RunnerPool(self.confinement)) as pool:
            yield self._replace(pool=pool)

    def require_confinement(self, whose: str) -> None:
        if why := self.confinement.why_absent:
            remedy = self.confinement.remedy
            raise JudgeError(f"{whose} may run only under confinement, but {why}. {remedy}")

    def access(self, *readable: str, may_spawn: bool = False) -> Access:
        return Access((*SYSTEM_FILES, *readable), self.hidden, may_spawn)

"""What to run, what it may touch and use, and how it ended."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Protocol

MIB = 1 << 20


class Command(NamedTuple):
    """A program to execute, or with `entry` a function to call in a process of its own."""

    argv: tuple[Any, ...]  # an entry takes any plain values, not only text
    entry: str | None = None  # "module:function"; its runner's recipe must preload the module
    environment: tuple[tuple[str, str], ...] = ()
    folder: str | None = None  # a writable folder to run in, instead of an empty scratch one


class Access(NamedTuple):
    readable: tuple[str, ...]
    hidden: tuple[str, ...] = ()  # cut out of any readable folder that contains them
    may_spawn: bool = False
    writable: tuple[str, ...] = ()  # besides its working folder; not counted as scratch space
    is_build_script: bool = False  # may make links, and run the files that it makes


class Limits(NamedTuple):
    cpu_seconds: float
    wall_seconds: float  # time spent queueing for a busy processor does not count
    memory_bytes: int
    output_bytes: int
    stderr_bytes: int = 64 * MIB
    scratch_bytes: int = 64 * MIB
    scratch_files: int = 1000
    threads: int = 128
    core: int | None = None  # the only one that it may use
    last_signal: int = 0  # sent before it is killed for its time, by a runner that can


class Excess(StrEnum):
    """The limit that a program went past."""

    CPU = "cpu"
    IDLE = "idle"
    STARVED = "starved"  # it wanted the processor, but the machine was too busy
    MEMORY = "memory"
    OUTPUT = "output"
    STDERR = "stderr"
    SCRATCH = "scratch"
    THREADS = "threads"
    PATIENCE = "patience"  # the caller no longer wanted it to go on


class Outcome(NamedTuple):
    exit_code: int  # minus the signal's number if a signal ended it
    cpu_seconds: float
    wall_seconds: float
    memory_bytes: int
    excess: Excess | None
    disk_was_full: bool  # so a failure may not be its own fault
    crash: str | None = None  # the system's name for what ended it, and the usual cause
    refusal: str | None = None  # what confinement denied it, and what to do instead

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and self.excess is None


class Execution(NamedTuple):
    outcome: Outcome
    stdout: BinaryIO
    stderr: str
    driver_seconds: float = 0  # of its CPU time, by the driver's own account
    file_fault: str = ""  # how it failed to use its named files


class NamedFiles(NamedTuple):
    """In a program's working folder, in place of stdin and stdout. None leaves the stream."""

    input: str | None
    output: str | None
    are_optional: bool = False  # the streams serve too


class Abandoned(Exception):
    """A run has no result, because it was no longer wanted or its runner was closed."""


class Recipe(NamedTuple):
    """What all programs of one runner start with."""

    preload: tuple[str, ...] = ()  # modules that a runner may import once for all its entries
    environment: tuple[tuple[str, str], ...] = ()


class Runner(Protocol):
    """Runs programs under limits, from any number of threads. Nothing outlives it or the judge."""

    workspace: Path  # a private temporary folder

    def run(
        self,
        command: Command,
        access: Access,
        limits: Limits,
        files: Sequence[BinaryIO],
        is_wanted: Callable[[], bool],
    ) -> Outcome:
        """Run with `files` as descriptors 0, 1, 2 and so on. Pipes among them are given away."""

    def borrowed_folder(self) -> AbstractContextManager[Path]:
        """An empty folder in the workspace."""

    def has_died(self) -> bool:
        """Whether it can run nothing more."""

    def close(self) -> None:
        """Kill whatever still runs, and wait until it and the workspace are gone."""

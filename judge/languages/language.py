"""What the judge needs to know about a language."""

from enum import StrEnum
from typing import NamedTuple


class Product(StrEnum):
    """What building leaves to be run."""

    SOURCE = "source"  # building only checks the syntax
    BINARY = "binary"
    CLASSES = "classes"


class Language(NamedTuple):
    """docs/languages.md explains the {placeholders} in commands, variables and paths."""

    id: str
    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]  # the first on PATH is used; none means the judge's own Python
    run: tuple[str, ...]
    build: tuple[str, ...] = ()
    product: Product = Product.SOURCE
    flags: tuple[str, ...] = ()
    extras: tuple[tuple[str, ...], ...] = ()  # faster flags, best first, tried on `empty_program`
    other_standards: tuple[str, ...] = ()  # flags to try in turn, for a problem's own programs
    alone: tuple[str, ...] = ()  # flags for running a program that is a single file
    empty_program: str = ""
    environment: tuple[tuple[str, str], ...] = ()
    readable: tuple[str, ...] = ()  # glob patterns, beyond the tool's libraries
    home_query: tuple[str, ...] = ()  # arguments that make a shim print its toolchain's folder
    common_header: str | None = None  # precompiled for the sources that include it
    out_of_memory: str | None = None  # what stderr matches when an allocation is refused
    foreign_frame: str | None = None  # matches a traceback's entries that are not the learner's
    error: str | None = None  # matches an uncaught error, as groups `what` and maybe `line`
    is_debugging: bool = False  # built with checks; the compiler's warnings are then kept
    is_local: bool = False  # built as on its author's machine: LOCAL, and no ONLINE_JUDGE
    stack_signal: int = 0  # sent when its time is up, to make it print where it is
    aliases: tuple[str, ...] = ()
    remedy: str = "Install it, or correct its name in config.yaml."

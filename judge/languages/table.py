"""The languages, as data."""

import os
from typing import NamedTuple

from judge.errors import UsageError, did_you_mean


class Compiler(NamedTuple):
    names: tuple[str, ...]  # the first one on PATH is used
    flags: tuple[str, ...]
    source_flags: tuple[str, ...]  # come just before the source, whatever its suffix
    extras: tuple[tuple[str, ...], ...]  # faster flags, best first, for toolchains that take them
    empty_program: str
    remedy: str
    common_header: str | None = None  # precompiled for the sources that include it
    header_flags: tuple[str, ...] = ()


class Language(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...]
    suffixes: tuple[str, ...]
    out_of_memory: str  # what the run time's last words match when an allocation is refused
    doubler: str  # a program that doubles a number, for `judge doctor`
    compiler: Compiler | None = None  # None runs the source in the judge's own Python


# Static programs start several times faster. Before glibc 2.34, their threads need all of pthread.
STATIC = ("-static", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive")

PYTHON = Language(
    id="python",
    name="Python",
    aliases=("py", "python3"),
    suffixes=(".py",),
    out_of_memory=r"^[\w.]*MemoryError\b",
    doubler="import numpy\nprint(numpy.int64(input()) * 2)\n",
)

CPP = Language(
    id="cpp",
    name="C++",
    aliases=("c++", "cxx"),
    suffixes=(".cpp", ".cc", ".cxx", ".c++"),
    out_of_memory=r"^(terminate|libc\+\+abi).*std::bad_alloc",
    doubler="#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }\n",
    compiler=Compiler(
        names=("g++", "clang++"),
        flags=(
            "-std=gnu++2a",
            "-O2",
            "-pipe",
            "-pthread",
            "-DONLINE_JUDGE",
            # Without this, global arrays over 2 GiB fail to link, which would be CE and not MLE.
            *(["-mcmodel=medium"] if os.uname().machine == "x86_64" else []),
        ),
        source_flags=("-x", "c++"),
        extras=((*STATIC, "-s"), ()),
        empty_program="int main() {}\n",
        remedy="Install g++ (on Debian and Ubuntu: sudo apt install g++).",
        common_header="bits/stdc++.h",
        header_flags=("-x", "c++-header"),
    ),
)

LANGUAGES = (PYTHON, CPP)


def language_named(name: str) -> Language:
    for language in LANGUAGES:
        if name.lower() in (language.id, *language.aliases):
            return language
    ids = [language.id for language in LANGUAGES]
    raise UsageError(
        f"There is no language '{name}'.{did_you_mean(name, ids)} Choose from: {', '.join(ids)}."
    )


def language_of(file_name: str) -> Language:
    suffix = os.path.splitext(file_name)[1].lower()
    for language in LANGUAGES:
        if suffix in language.suffixes:
            return language
    known = ", ".join(f"{language.suffixes[0]} ({language.id})" for language in LANGUAGES)
    raise UsageError(
        f"Cannot tell the language of {file_name} from its suffix. "
        f"End its name in one of {known}, or choose with --lang."
    )

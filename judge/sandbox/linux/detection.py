"""Asks the kernel for Landlock and seccomp."""

import os
from pathlib import Path

from judge.core.hashing import cache_key
from judge.sandbox.confinement import Confinement
from judge.sandbox.linux.launcher import confine
from judge.storage.cache import Cache

CONTAINER_MARKS = ("/.dockerenv", "/run/.containerenv", "/run/secrets/kubernetes.io")
ON_A_MACHINE = (
    "Start Linux 5.13 or later with 'landlock' in the lsm= boot option. If the kernel is not yours "
    "to choose, as in a container, use a machine or virtual machine with Ubuntu 22.04 or later."
)
IN_A_CONTAINER = (
    "A container has its host's kernel. Start it with a recent Docker or Podman on a host with "
    "Ubuntu 22.04, Debian 12 or later, or run the judge in a virtual machine with one of those."
)
IN_WSL = "In Windows, run `wsl --update`, and see that `wsl --list --verbose` shows version 2."
FOR_LIBSECCOMP = "Install it (on Debian and Ubuntu: sudo apt install libseccomp2)."


def offered_confinement(cache: Cache) -> Confinement:
    if not (version := confine.landlock_version()):
        return Confinement(why_absent="this kernel offers no Landlock", remedy=_kernel_remedy())
    if not confine.has_seccomp():
        return Confinement(why_absent="this kernel lacks seccomp", remedy=_kernel_remedy())
    recipe = cache_key(Path(__file__).with_name("syscalls.py").read_bytes(), os.uname().machine)
    try:
        return Confinement(version, _filter(cache, recipe, False), _filter(cache, recipe, True))
    except (ImportError, RuntimeError):  # what pyseccomp raises without its C library
        return Confinement(why_absent="libseccomp is missing", remedy=FOR_LIBSECCOMP)


def _kernel_remedy() -> str:
    if any(map(os.path.exists, CONTAINER_MARKS)):
        return IN_A_CONTAINER
    return IN_WSL if "microsoft" in os.uname().release.lower() else ON_A_MACHINE


def _filter(cache: Cache, recipe: str, may_spawn: bool) -> bytes:
    key = cache_key("seccomp", recipe, may_spawn)
    if not (program := cache.read(key)):
        from judge.sandbox.linux.syscalls import compile_filter

        program = compile_filter(may_spawn)
        cache.store(key, [program])
    return program

"""Asks the kernel for Landlock and seccomp."""

import os
from pathlib import Path

from judge.core.hashing import cache_key
from judge.sandbox.confinement import Confinement
from judge.sandbox.linux.launcher import confine
from judge.storage.cache import Cache


def offered_confinement(cache: Cache) -> Confinement:
    if not (version := confine.landlock_version()):
        return Confinement(
            why_absent="this kernel offers no Landlock; use Linux 5.13 or later, "
            "with 'landlock' in the lsm= boot option"
        )
    if not confine.has_seccomp():
        return Confinement(why_absent="this kernel was built without seccomp")
    recipe = cache_key(Path(__file__).with_name("syscalls.py").read_bytes(), os.uname().machine)
    try:
        return Confinement(version, _filter(cache, recipe, False), _filter(cache, recipe, True))
    except (ImportError, RuntimeError):  # what pyseccomp raises without its C library
        return Confinement(why_absent="libseccomp is missing; install your system's libseccomp2")


def _filter(cache: Cache, recipe: str, may_spawn: bool) -> bytes:
    key = cache_key("seccomp", recipe, may_spawn)
    if not (program := cache.read(key)):
        from judge.sandbox.linux.syscalls import compile_filter

        program = compile_filter(may_spawn)
        cache.store(key, [program])
    return program

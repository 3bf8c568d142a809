"""The precompiled <bits/stdc++.h>. A detached process builds it, so that nobody waits."""

import contextlib
import os
import sys

from judge.core.hashing import cache_key
from judge.core.running import MIB
from judge.core.streams import chunks_of
from judge.languages.choose import language_named
from judge.languages.debugging import debugging_variant, local_variant
from judge.languages.host import Host
from judge.languages.language import Language
from judge.languages.program import BUILD_LIMITS
from judge.languages.toolchain import BINARY, Toolchain

# MinGW's must be loaded at one address, which Windows does not promise.
IS_OFFERED = sys.platform != "win32"
# The file is too large to check before each use. The compiler says this if it is damaged.
DAMAGE = r"PCH|precompiled header|\.gch|internal compiler error"
LARGEST_BYTES = 512 * MIB
PLAIN, DEBUGGING, LOCAL = "plain", "debugging", "local"
HEADER_ARGUMENTS = ("-x", "c++-header", "{source}", "-o", "{binary}")


def find(toolchain: Toolchain) -> str | None:
    return toolchain.host.cache.find(_key(toolchain))


def discard(toolchain: Toolchain) -> None:
    toolchain.host.cache.discard(_key(toolchain))


def build_in_background(language: Language) -> None:
    import subprocess

    kind = LOCAL if language.is_local else DEBUGGING if language.is_debugging else PLAIN
    arguments = language.id, kind
    # The shell exits at once, so this process is left with no child to wait for.
    subprocess.run(
        ["/bin/sh", "-c", '"$@" &', "sh", sys.executable, "-P", "-m", __name__, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


def build(toolchain: Toolchain) -> None:
    host, language = toolchain.host, toolchain.language
    with host.cache.claim(f"precompile-{_key(toolchain)[:8]}") as is_first:
        if not is_first or find(toolchain) or host.cache.limit_bytes < LARGEST_BYTES:
            return
        with contextlib.closing(host.start_runner()) as runner:
            folder = runner.workspace / "header"
            folder.mkdir()
            (folder / "header").write_text(f"#include <{language.common_header}>\n")
            template = [*language.build[: language.build.index("{flags}") + 1], *HEADER_ARGUMENTS]
            limits = BUILD_LIMITS._replace(scratch_bytes=LARGEST_BYTES)
            run = toolchain.build(runner, folder, ["header"], template=template, limits=limits)
            if run.outcome.succeeded and host.cache.folder.exists():
                with open(folder / BINARY, "rb") as result:
                    host.cache.store(_key(toolchain), chunks_of(result))


def _key(toolchain: Toolchain) -> str:
    return cache_key("precompiled header", toolchain.fingerprint)


if __name__ == "__main__":
    os.nice(19)
    row = language_named(sys.argv[1])
    variants = {DEBUGGING: debugging_variant(row), LOCAL: local_variant(row)}
    build(Toolchain(variants.get(sys.argv[-1]) or row, Host.detect()))

"""Notices when a program's files are saved."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import watchfiles

POLL_MILLISECONDS = 1000


class Watcher:
    """Watches files and folders, from the moment that it is made."""

    def __init__(self, paths: Sequence[Path], others: Callable[[], list[Path]] = list) -> None:
        """`others` gives more files, which may change with every save."""
        self._paths = paths
        self._others = others
        self._last_state = self._state()

    def saves(self) -> Iterator[None]:
        # Editors save by replacing a file, so its folder is what is watched. The timeout catches a
        # save made before the watch began, and folders and file systems that report nothing.
        folders = {file.resolve().parent for file in self._last_state}
        for _ in watchfiles.watch(
            *filter(Path.is_dir, folders),
            watch_filter=None,
            recursive=False,
            rust_timeout=POLL_MILLISECONDS,
            yield_on_timeout=True,
        ):
            if all(map(Path.exists, self._paths)) and (state := self._state()) != self._last_state:
                self._last_state = state
                yield

    def _state(self) -> dict[Path, tuple[int, int, int]]:
        state = {}
        for path in *self._paths, *self._others():
            for file in _visible_files(path) if path.is_dir() else [path]:
                with contextlib.suppress(OSError):  # an editor is just replacing it
                    status = file.stat()
                    state[file] = status.st_ino, status.st_size, status.st_mtime_ns
        return state


def _visible_files(folder: Path) -> Iterator[Path]:
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__pycache__"))]
        yield from (Path(parent, name) for name in names if not name.startswith("."))

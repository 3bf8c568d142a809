"""A live progress bar. A run that ends at once never pays for importing rich."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator

from judge.engine.options import Progress, Stage
from judge.terminal.text import one_line

QUIET_SECONDS = 0.2
REFRESH_SECONDS = 0.08


class LiveProgress:
    """A listener that draws on stderr if that is a terminal, and leaves nothing behind."""

    def __init__(self) -> None:
        self._is_shown = sys.stderr.isatty()
        self._latest = Progress(Stage.COMPILING, 0, 1)
        self._is_hidden = threading.Event()
        self._painter: threading.Thread | None = None

    def __call__(self, progress: Progress) -> None:
        self._latest = progress
        if self._is_shown and not self._painter:
            self._is_hidden.clear()
            self._painter = threading.Thread(target=self._paint, daemon=True)
            self._painter.start()

    def hide(self) -> None:
        """Until there is more to tell."""
        if self._painter:
            self._is_hidden.set()
            self._painter.join()
            self._painter = None

    def _paint(self) -> None:
        if self._is_hidden.wait(QUIET_SECONDS):
            return
        from rich import progress as rich
        from rich.console import Console
        from rich.markup import escape

        columns = (
            rich.SpinnerColumn(),
            "{task.description}",
            rich.BarColumn(30),
            "{task.fields[count]}",
        )
        console = Console(stderr=True)
        with rich.Progress(*columns, console=console, transient=True, auto_refresh=False) as bar:
            task = bar.add_task("Starting", count="")
            stage_began: dict[Stage, tuple[float, int]] = {}
            while not self._is_hidden.is_set():
                now = self._latest
                began = stage_began.setdefault(now.stage, (time.monotonic(), now.done))
                # Half a step is held back, since rich stops the spinner of a full bar for good.
                bar.update(
                    task,
                    description=f"{now.stage} {escape(one_line(now.subject))}".strip(),
                    completed=now.done,
                    total=now.total + 0.5,
                    count=_count(now, *began),
                )
                bar.refresh()
                self._is_hidden.wait(REFRESH_SECONDS)


@contextlib.contextmanager
def live_progress() -> Iterator[LiveProgress]:
    progress = LiveProgress()
    try:
        yield progress
    finally:
        progress.hide()


def _count(now: Progress, began: float, done_then: int) -> str:
    parts = [f"{now.done}/{now.total}"] if now.total > 1 else []
    if now.failed:
        parts.append(f"[red]{now.failed} failed")
    if now.stage is Stage.GRADING and now.done > done_then:
        left = round((time.monotonic() - began) * (now.total - now.done) / (now.done - done_then))
        parts.append(f"{left // 60}:{left % 60:02} left")
    return "  ".join(parts)

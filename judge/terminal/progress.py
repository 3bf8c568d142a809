"""A live progress bar. A run that ends at once never pays for importing rich."""

import contextlib
import sys
import threading
import time
from collections.abc import Iterator

from judge.engine.options import Listener, Progress, Stage
from judge.terminal.text import one_line

QUIET_SECONDS = 0.2
REFRESH_SECONDS = 0.08


@contextlib.contextmanager
def live_progress() -> Iterator[Listener]:
    """Draws on stderr if that is a terminal, and leaves nothing behind."""
    latest: list[Progress] = []

    def listen(progress: Progress) -> None:
        latest[:] = [progress]

    if not sys.stderr.isatty():
        yield listen
        return
    finished = threading.Event()
    painter = threading.Thread(target=_paint, args=(latest, finished), daemon=True)
    painter.start()
    try:
        yield listen
    finally:
        finished.set()
        painter.join()


def _paint(latest: list[Progress], finished: threading.Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from rich import progress as rich
    from rich.console import Console
    from rich.markup import escape

    columns = rich.SpinnerColumn(), "{task.description}", rich.BarColumn(30), "{task.fields[count]}"
    console = Console(stderr=True)
    with rich.Progress(*columns, console=console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Starting", count="")
        stage_began: dict[Stage, tuple[float, int]] = {}
        while not finished.is_set():
            for stage, done, total, failed, subject, _ in latest:
                count = f"{done}/{total}" * (total > 1) + f"  [red]{failed} failed" * (failed > 0)
                began, done_then = stage_began.setdefault(stage, (time.monotonic(), done))
                if stage is Stage.GRADING and done > done_then:
                    left = round((time.monotonic() - began) * (total - done) / (done - done_then))
                    count += f"  {left // 60}:{left % 60:02} left"
                # Half a step is held back, since rich stops the spinner of a full bar for good.
                bar.update(
                    task,
                    description=f"{stage} {escape(one_line(subject))}".strip(),
                    completed=done,
                    total=total + 0.5,
                    count=count,
                )
            bar.refresh()
            finished.wait(REFRESH_SECONDS)

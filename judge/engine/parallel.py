"""Threads that each wait on one program. `concurrent.futures` takes too long to import."""

import contextlib
import itertools
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
WAKE_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Seats:
    """Gives out this process's cores by number, each to one user at a time."""

    def __init__(self) -> None:
        self._free = deque(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ())
        self._free.rotate(os.getpid())  # so that other judges tend to start elsewhere

    @contextlib.contextmanager
    def taken(self) -> Iterator[int | None]:
        """None if all are taken."""
        try:
            core = self._free.popleft()
        except IndexError:
            core = None
        try:
            yield core
        finally:
            self._free.extend(() if core is None else (core,))


class Cores:
    """Lets `count` programs run at once, or one run alone."""

    def __init__(self, count: int) -> None:
        self.count = count
        self._free = threading.Semaphore(count)
        self._queue = threading.Lock()  # so that one who waits for all is not overtaken
        self._unfinished: set[int] = set()
        self._holders: set[int] = set()  # threads

    @property
    def share(self) -> int:
        """How many cores one piece of work may use without holding up another."""
        return max(1, self.count // max(1, len(self._unfinished)))

    def share_among(self, items: Sequence[Item], work: Callable[[Item], object]) -> None:
        """Like `for_each`, with a `share` that grows as the last items end."""
        self._unfinished = set(range(len(items)))

        def finish(place: int) -> None:
            work(items[place])
            self._unfinished.discard(place)

        for_each(range(len(items)), finish, self.count)

    def one(self) -> contextlib.AbstractContextManager[None]:
        return self._taken(1)

    def all(self) -> contextlib.AbstractContextManager[None]:
        return self._taken(self.count)

    @contextlib.contextmanager
    def _taken(self, count: int) -> Iterator[None]:
        """A thread that holds a core makes do with it, since waiting for more would never end."""
        if (thread := threading.get_ident()) in self._holders:
            yield
            return
        with self._queue:
            for _ in range(count):
                self._free.acquire()
        self._holders.add(thread)
        try:
            yield
        finally:
            self._holders.remove(thread)
            self._free.release(count)


def for_each(items: Iterable[Item], work: Callable[[Item], object], jobs: int) -> None:
    """Start `work` on the items in order, `jobs` at a time. The earliest item's error is raised."""
    remaining = enumerate(items)
    first = list(itertools.islice(remaining, jobs))
    if len(first) <= 1:
        for _, item in itertools.chain(first, remaining):
            work(item)
        return
    lock, is_over = threading.Lock(), threading.Event()
    errors: dict[int, BaseException] = {}

    def drain(place: int, item: Item) -> None:
        try:
            while True:
                work(item)
                with lock:
                    if errors or is_over.is_set() or not (following := next(remaining, None)):
                        return
                place, item = following
        except BaseException as error:
            errors[place] = error

    threads = [threading.Thread(target=drain, args=start, daemon=True) for start in first]
    try:
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive():
                thread.join(WAKE_SECONDS)
    finally:
        is_over.set()  # after Ctrl-C the threads start nothing new
    if errors:
        raise errors[min(errors)]

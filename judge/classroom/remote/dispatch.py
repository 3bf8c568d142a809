"""Sends jobs to workers, and sends again whatever a dead worker or broker has lost.

Redis holds nothing that cannot be sent again, so it needs no disk. A job that ends up being run
twice counts once.
"""

import contextlib
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from judge.classroom.grading.jobs import GradingJob, Result, Tools
from judge.classroom.grading.snapshot import write_bundle
from judge.classroom.remote import broker
from judge.classroom.remote.broker import OUTAGES, Broker, Order, Reply
from judge.errors import JudgeError

WINDOW = 500  # jobs sent and not yet answered
PIECE_BYTES = 4 << 20
QUIET_SECONDS = 1  # with no result, before the workers are asked what they are doing
SETUPS_SECONDS = 2  # for workers to say which tools they have
PATIENCE_SECONDS = 20  # with no broker, or no worker
RUN_SECONDS = 120  # after a kill, until workers drop the run's jobs
MOST_LOSSES = 5


class Dispatcher:
    def __init__(self, url: str, folders: Mapping[str, Path]) -> None:
        """`folders` has each problem by its digest."""
        self._broker = Broker(url)
        self._redis: Any = self._broker.redis
        self._folders = folders
        self._run = secrets.token_hex(16)
        self._open: dict[str, GradingJob] = {}
        self._unsent: dict[str, None] = {}
        self._suspects: set[str] = set()
        self._losses: Counter[str] = Counter()
        self._heard_at = time.monotonic()  # from any worker

    def setups(self, wanted: Collection[Tools]) -> set[str]:
        """A worker that is slow to answer only has its results judged again."""
        try:
            replies = self._broker.app.control.broadcast(
                broker.SETUPS_COMMAND, {"wanted": list(wanted)}, reply=True, timeout=SETUPS_SECONDS
            )
        except OUTAGES as error:
            raise self._broker.unreachable(error) from None
        return {setup for reply in replies for setups in reply.values() for setup in setups}

    def run_all(self, jobs: Iterable[GradingJob], on_result: Callable[[Result], None]) -> None:
        waiting, reached_at = iter(jobs), time.monotonic()
        while True:
            while len(self._open) < WINDOW and (job := next(waiting, None)):
                self._open[job.key], self._unsent[job.key] = job, None
            if not self._open:
                return
            try:
                results = list(self._step())
                reached_at = time.monotonic()
            except OUTAGES as error:
                if time.monotonic() - reached_at > PATIENCE_SECONDS:
                    raise self._broker.unreachable(error) from None
                time.sleep(QUIET_SECONDS)
                self._heard_at, results = time.monotonic(), []
            for result in results:
                if self._open.pop(result.job, None):
                    self._unsent.pop(result.job, None)
                    on_result(result)

    def close(self) -> None:
        with contextlib.suppress(*OUTAGES):
            self._redis.delete(broker.run_key(self._run), broker.replies_key(self._run))
        self._broker.app.close()

    def _step(self) -> Iterator[Result]:
        self._redis.set(broker.run_key(self._run), 1, ex=RUN_SECONDS)
        for key in list(self._unsent):
            job = self._open[key]
            self._upload(job.problem_digest)
            order = msgspec.json.encode(Order(self._run, job)).decode()
            self._broker.app.send_task(broker.TASK, [order], task_id=key, argsrepr="(...)")
            del self._unsent[key]
        if not (popped := self._redis.blpop([broker.replies_key(self._run)], QUIET_SECONDS)):
            yield from self._look_for_lost_jobs()
            return
        self._heard_at = time.monotonic()
        with contextlib.suppress(msgspec.DecodeError):  # its job is then found to be lost
            reply = msgspec.json.decode(popped[1], type=Reply)
            yield from self._lost(reply.result.job) if reply.lacks_problem else [reply.result]

    def _upload(self, digest: str) -> None:
        if self._redis.expire(key := broker.problem_key(digest), broker.KEPT_SECONDS):
            return
        draft = f"{key}:{secrets.token_hex(8)}"
        with tempfile.TemporaryFile() as file:
            write_bundle(self._folders[digest], file)
            file.seek(0)
            while piece := file.read(PIECE_BYTES):
                self._redis.pipeline().rpush(draft, piece).expire(
                    draft, broker.KEPT_SECONDS
                ).execute()
        self._redis.rename(draft, key)
        self._redis.set(broker.run_key(self._run), 1, ex=RUN_SECONDS)
        self._heard_at = time.monotonic()

    def _look_for_lost_jobs(self) -> Iterator[Result]:
        """Celery would deliver a dead worker's jobs again only after an hour."""
        active = self._broker.app.control.inspect(timeout=QUIET_SECONDS).active()
        if active:
            self._heard_at = time.monotonic()
        elif time.monotonic() - self._heard_at > PATIENCE_SECONDS:
            raise JudgeError(
                f"No worker has answered at {self._broker.shown} for {PATIENCE_SECONDS} s. Start "
                "one with `judge worker --broker ...`, and run the same command again to go on."
            )
        if (
            not active
            or self._redis.llen(broker.QUEUE)
            or self._redis.llen(broker.replies_key(self._run))
        ):
            return
        running = {task["id"] for tasks in active.values() for task in tasks}
        nowhere = self._open.keys() - running
        # A job may just have been on its way, so it must be missed twice.
        lost, self._suspects = nowhere & self._suspects, nowhere - self._suspects
        for key in lost:
            yield from self._lost(key)

    def _lost(self, key: str) -> Iterator[Result]:
        self._losses[key] += 1
        if self._losses[key] > MOST_LOSSES:
            del self._losses[key]
            yield Result(key, error="Workers keep losing this job. Look at what they print.")
        elif key in self._open:
            self._unsent[key] = None

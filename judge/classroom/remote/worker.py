"""A Celery worker that grades. Each of its processes judges one job at a time."""

import contextlib
import os
import secrets
import socket
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from celery import signals
from celery.worker.control import inspect_command

from judge import __version__
from judge.classroom.grading.grader import Grader, confined_host
from judge.classroom.grading.jobs import GradingJob, Result
from judge.classroom.grading.setups import Setups, judging_version
from judge.classroom.grading.snapshot import problem_digest
from judge.classroom.remote import broker
from judge.classroom.remote.broker import Broker, Order, Reply
from judge.core.hashing import cache_key
from judge.languages.host import Host
from judge.storage.archives import extract, members


class ProblemMissing(Exception):
    """Redis has lost or damaged it, so the grading machine must send it again."""


def work(url: str, jobs: int, on_ready: Callable[[str], None]) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    host, connection = confined_host(), Broker(url)
    desk = _Desk(host, connection.redis)
    judging_version()  # of the code that runs, whatever is installed later

    @connection.app.task(name=broker.TASK, shared=False)  # type: ignore[untyped-decorator]
    def grade(order: str) -> None:
        with contextlib.suppress(*broker.OUTAGES):  # the grading machine will send it again
            desk.handle(msgspec.json.decode(order, type=Order))

    @inspect_command(name=broker.SETUPS_COMMAND)  # type: ignore[untyped-decorator]
    def setups(_: object, wanted: list[list[str]]) -> list[str]:
        here = Setups(host)
        return [here.of(tuple(tools)) for tools in wanted]

    signals.worker_ready.connect(lambda **_: on_ready(connection.shown), weak=False)
    worker = connection.app.Worker(
        hostname=f"judge-{secrets.token_hex(4)}@{socket.gethostname()}",
        concurrency=jobs,
        loglevel="ERROR",
        quiet=True,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
        redirect_stdouts=False,
    )
    worker.start()


class _Desk:
    """Made before the worker forks. It starts nothing until a job comes."""

    def __init__(self, host: Host, redis: Any) -> None:
        self._cache = host.cache
        self._redis = redis
        self._grader = Grader(host, self._fetch, jobs=1)
        self._run = ""

    def handle(self, order: Order) -> None:
        if not self._redis.exists(broker.run_key(order.run)):
            return
        if order.run != self._run:  # so that what a long-lived worker holds stays small and fresh
            self._grader.start_afresh()
            self._run = order.run
        key = broker.replies_key(order.run)
        reply = msgspec.json.encode(self._reply_to(order))
        self._redis.pipeline().rpush(key, reply).expire(key, broker.KEPT_SECONDS).execute()

    def _reply_to(self, order: Order) -> Reply:
        if order.version != __version__:
            versions = f"version {__version__} of the judge, not {order.version}"
            return Reply(Result(order.job.key, error=f"A worker has {versions}. Upgrade it."))
        try:
            return Reply(self._grader.run(order.job))
        except ProblemMissing:
            return Reply(Result(order.job.key), lacks_problem=True)

    def _fetch(self, job: GradingJob) -> Path:
        def fill(parent: Path) -> None:
            key = broker.problem_key(job.problem_digest)
            with tempfile.TemporaryFile() as file:
                for place in range(self._redis.llen(key) or 1):
                    if (piece := self._redis.lindex(key, place)) is None:
                        raise ProblemMissing
                    file.write(piece)
                os.mkdir(parent / job.problem)
                with zipfile.ZipFile(file) as archive:
                    extract(archive, members(archive), parent / job.problem)
            if problem_digest(parent / job.problem) != job.problem_digest:
                self._redis.delete(key)
                raise ProblemMissing

        with self._cache.claim("fetch", waits=True):
            return self._cache.folder_for(cache_key("sent", job.problem_digest), fill) / job.problem

"""Tells the user, once, that programs run with their own rights."""

import contextlib

import click

from judge.core.hashing import cache_key
from judge.errors import JudgeError
from judge.sandbox.choose import detect_confinement
from judge.storage.cache import Cache


def say_once_if_unconfined() -> None:
    cache = Cache.default()
    why = detect_confinement(cache).why_absent
    if not why or cache.find(key := cache_key("unconfined notice", why)):
        return
    click.echo(f"Not confined, only limited: {why}. Run only code that you trust.", err=True)
    with contextlib.suppress(JudgeError):  # it is then said again next time
        cache.store(key, [why.encode()])

"""Explains a failure that came of something which confinement refuses on purpose."""

import re
from typing import NamedTuple

from judge.core.running import Execution
from judge.core.source import Source


class Refusal(NamedTuple):
    in_source: bytes
    advice: str


REFUSALS = (
    Refusal(
        rb"\bmmap\s*\(\s*(fileno\s*=\s*)?-1\b|MAP_SHARED\s*\|\s*[\w.]*MAP_ANON"
        rb"|MAP_ANON\w*\s*\|\s*[\w.]*MAP_SHARED",
        "The judge refuses shared anonymous memory, which it could not count. "
        "Map it with MAP_PRIVATE, or use a plain array or bytearray.",
    ),
    Refusal(
        rb"\b(multiprocessing|ProcessPoolExecutor|joblib)\b",
        "The judge refuses multiprocessing: a program is one process. Call the function directly, "
        "or use concurrent.futures.ThreadPoolExecutor. The time of all threads is added up.",
    ),
    Refusal(
        rb"\b(v?fork|popen|posix_spawn)\s*\(|\b(subprocess|child_process|ProcessBuilder)\b"
        rb"|getRuntime\(\)\s*\.exec|\"os/exec\"|\bCommand::new\b",
        "The judge refuses to start other processes. Do the work in the program itself, "
        "or in a thread.",
    ),
)
DENIED = r"(?i)permission ?(error|denied)|not permitted|\bEPERM\b|\bEACCES\b|cannot run program"


def refusal_behind(failed: Execution, source: Source) -> str | None:
    if "Traceback (most recent call last)" in failed.stderr:  # which quotes the very lines
        evidence = [failed.stderr.encode()] if re.search(DENIED, failed.stderr) else []
    elif failed.outcome.crash or re.search(DENIED, failed.stderr):  # C ignores it, and crashes
        evidence = [failed.stderr.encode(), *(code for _, code in source.files)]
    else:
        return None
    found = (it for text in evidence for it in REFUSALS if re.search(it.in_source, text))
    return next((refusal.advice for refusal in found), None)

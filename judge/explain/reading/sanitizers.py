"""Turns the first report of a sanitizer or a checked container into a sentence."""

import re

from judge.core.report import Cause
from judge.explain.reading.crashes import DIVISION, NO_BASE_CASE, Reading
from judge.explain.reading.scene import FailedRun

START = r"runtime error: |ERROR: AddressSanitizer|: Assertion [`'].* failed|terminate called"
OUT_OF_BOUNDS = "is out of bounds. Make the {} larger, or keep the index below its size."

READINGS = (
    Reading(
        r"integer overflow.*type 'int'|shift.*type 'int'",
        "overflow",
        "This arithmetic overflows `int`, which holds about 2 billion. Use `long long`.",
    ),
    Reading(
        r"integer overflow|shift exponent",
        "overflow",
        "This arithmetic overflows 64 bits. Reduce after each step, or keep the values smaller.",
    ),
    Reading(
        r"outside the range of representable",
        "overflow",
        "This turns a real number into an integer type that cannot hold it. Use a wider type.",
    ),
    Reading(r"division by zero|Sanitizer: FPE", "division", DIVISION),
    Reading(
        r"index -\d+ out of bounds",
        "index",
        "An array's index here is negative. Handle the first position separately.",
    ),
    Reading(
        r"out of bounds for type|(stack|global)-buffer-(over|under)flow",
        "index",
        f"An index here {OUT_OF_BOUNDS.format('array')}",
    ),
    Reading(
        r"Assertion .*empty\(\)",
        "empty",
        "This takes an item from an empty container. Check `empty()` first.",
    ),
    Reading(
        r"Assertion '__(n|pos) <|std::out_of_range",
        "index",
        f"An index here {OUT_OF_BOUNDS.format('vector or string')}",
    ),
    Reading(
        r"heap-buffer-overflow|insufficient space",
        "index",
        f"An access here {OUT_OF_BOUNDS.format('allocation')}",
    ),
    Reading(
        r"use-after-(free|scope|return)|double-free",
        "dangling",
        "This uses memory that was already freed or moved, as a vector's is when it grows. "
        "Keep an index, not a pointer or an iterator.",
    ),
    Reading(r"null pointer", "pointer", "This follows a null pointer. Check for it first."),
    Reading(
        r"end of a value-returning function",
        "missing_return",
        "This function can end without returning a value. Add its `return`.",
    ),
    Reading(
        r"variable length array bound",
        "index",
        "This array's size is not positive here. Give the size its value before declaring the array.",
    ),
    Reading(r"stack-overflow", "recursion", NO_BASE_CASE),
    Reading(
        r"Sanitizer: SEGV",
        "pointer",
        "This reaches memory that is not the program's. Check its indexes and pointers.",
    ),
    Reading(
        r": Assertion `",
        "assertion",
        "This assertion fails. Correct it, or the value that it checks.",
    ),
)
DETAIL = r"runtime error: (?:signed integer overflow: (.*) cannot|(index -?\d+) out of bounds.*?(\[\d+\]))"


def sanitizer_cause(failed: FailedRun, stderr: str, file: str) -> Cause | None:
    start = re.search(START, stderr)
    if not start:
        return None
    report = stderr[stderr.rfind("\n", 0, start.start()) + 1 :]
    headline = report.partition("\n")[0]
    for pattern, kind, message in READINGS:
        if re.search(pattern, headline):
            return Cause(kind, own_line(report, file), message + failed.telling(_detail(headline)))
    return None


def own_line(stack: str, file: str) -> int | None:
    """The innermost that is in the learner's file."""
    found = re.search(rf"(?<![\w.-]){re.escape(file)}:(\d{{1,9}})\b", stack)
    return int(found[1]) if found else None


def _detail(headline: str) -> str:
    if not (found := re.search(DETAIL, headline)):
        return ""
    if found[1]:
        return f" It computes {found[1][:60]}."
    return f" It uses {found[2]}, and the size is {found[3][1:-1]}."

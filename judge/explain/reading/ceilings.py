"""A constant that stands for infinity, but is smaller than the answer."""

import re
from collections.abc import Iterator

from judge.core.report import Cause
from judge.explain.edits.edit import Replacement
from judge.explain.reading.lexing import Code
from judge.explain.reading.outputs import real_mismatches
from judge.explain.reading.scene import Scene, Slip, Standing

LEAST_CEILING = 999
NAMED = ("INT_MAX", "INT32_MAX", "Integer.MAX_VALUE", "i32::MAX", "numeric_limits<int>::max()")
CONSTANT = (
    r"(?<![\w.])(?:(?P<base>\d\d?)\s*(?P<operator>\*\*|<<)\s*(?P<power>\d\d?)\b"
    r"|(?P<hex>0[xX][\da-fA-F]{1,16})|(?P<decimal>\d[\d_']{0,25}(?:e\+?\d\d?)?)(?![\d.]))"
    rf"(?:\s*\+\s*(?P<extra>\d\d?)\b)?|{'|'.join(map(re.escape, NAMED))}"
)


def slips(scene: Scene) -> Iterator[Slip]:
    reached = {
        got for expected, got, _ in real_mismatches(scene) if LEAST_CEILING <= got < expected
    }
    for found in re.finditer(CONSTANT, Code.of(scene.text, scene.language).bare) if reached else ():
        if _value(found) in reached:
            message = (
                f"`{found[0]}` stands for infinity, but the right answer is larger, so the program "
                "prints this instead. Use a larger value, in a type that holds it."
            )
            undoing = (Replacement(*found.span(), "4000000000000000000"),)
            cause = Cause("infinity", scene.line_at(found.start()), message)
            # A round number may be printed by chance, or be the size of an array.
            standing = Standing.PROVEN if _value(found) >= 10**8 else Standing.BOLD
            yield Slip(cause, standing, undoing)


def _value(found: re.Match[str]) -> float:
    extra = int(found["extra"] or 0)
    if found["base"]:
        base, power = int(found["base"]), int(found["power"])
        return float(base**power if found["operator"] == "**" else base << power) + extra
    if found["hex"]:
        return int(found["hex"], 16) + extra
    if found["decimal"]:
        return float(re.sub("[_']", "", found["decimal"])) + extra
    return 2**31 - 1

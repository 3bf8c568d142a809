"""Turns an uncaught error, in any language, into a sentence on the learner's line."""

import re
from typing import NamedTuple

from judge.core.report import Cause
from judge.errors import did_you_mean
from judge.explain.reading.lexing import Code
from judge.explain.reading.probed import Sighting
from judge.explain.reading.scene import FailedRun, Scene

DEEP_INPUT = 300  # so many characters, or so large a number, can need a thousand calls

INDEX = "An index here is out of range. Check its bounds against the length."
DIVISION = "This divides by zero. Handle that case first, or keep the divisor from becoming 0."
TOO_NARROW = "The input has a number that does not fit this type. Read it into a 64-bit one."
NO_MORE_INPUT = "This reads more than the input holds. Compare your reading with the input format."
A_FILE = "This opens a file, but the input comes on stdin. Read from there."
OVERFLOW = "This arithmetic overflows its integer type. Use a wider one, or reduce as you go."
NO_BASE_CASE = "This recursion never reaches its base case. Make every call get closer to one."


class Reading(NamedTuple):
    pattern: str  # of the error's text
    kind: str
    message: str


# The first that matches is taken.
READINGS = (
    Reading(
        r"pop from (an )?empty|empty (sequence|iterable)|EmptyStack",
        "empty",
        "This takes an item from something empty. Handle the empty case first.",
    ),
    Reading(
        r"^IndexError|IndexOutOfBounds|index out of (bounds|range)|out of range for slice",
        "index",
        INDEX,
    ),
    Reading(
        r"^KeyError", "key", "This looks up a key that is not there. Add it first, or use `get`."
    ),
    Reading(
        r"not in (list|tuple)|substring not found",
        "key",
        "This looks for an item that is not there. Check for it first.",
    ),
    Reading(r"^ZeroDivision|/ by zero|divide by zero|divisor of zero", "division", DIVISION),
    Reading(
        r"attempt to subtract with overflow",
        "overflow",
        "This subtraction goes below what its type holds, as 0 - 1 does for an unsigned one. "
        "Handle that case first.",
    ),
    Reading(r"attempt to .* with overflow", "overflow", OVERFLOW),
    Reading(
        r"(Pos|Neg)Overflow|(InputMismatch|NumberFormat).*\"-?\d{10,}\"", "overflow", TOO_NARROW
    ),
    Reading(r"^EOFError|NoSuchElement.*(Exception$|No line)", "input", NO_MORE_INPUT),
    Reading(
        r"(int\(\) with base 10|to float): '\S+ +\S",
        "input",
        "This converts a whole line, but the line holds several values. Split it first.",
    ),
    Reading(
        r"int\(\) with base 10: '-?\d*\.\d",
        "input",
        "This reads a real number with `int`. Use `float`.",
    ),
    Reading(
        r"int\(\) with base 10|convert string to float|InputMismatch|NumberFormat|Parse\w+Error",
        "input",
        "What this converts is not a number of that type. Compare your reading with the input format.",
    ),
    Reading(
        r"values to unpack",
        "unpacking",
        "The number of names on the left differs from the number of values. Make them agree.",
    ),
    Reading(r"^(FileNotFound|Permission)Error|FileNotFoundException|NoSuchFile", "file", A_FILE),
    Reading(
        r"^UnboundLocalError",
        "name",
        "This uses a variable that has no value yet on this path. Assign it first; one from "
        "outside the function needs `global`.",
    ),
    Reading(
        r"^NameError",
        "name",
        "This uses a name that is not defined. Correct its spelling, or define or import it first.",
    ),
    Reading(
        r"'NoneType'",
        "none",
        "A value here is None. Find the call that gave it, and make that return its result.",
    ),
    Reading(
        r"'(tuple|str)' object (does not support item|doesn't support item|has no attribute "
        r"'(append|sort|remove|pop|extend|insert|reverse)')",
        "type",
        "Tuples and strings cannot be changed. Work on a list, or build a new one.",
    ),
    Reading(
        r"^AttributeError",
        "attribute",
        "The value has no such attribute or method. Correct the name, or the value's type.",
    ),
    Reading(
        r"can only concatenate (tuple|list)",
        "type",
        "`+` joins a list to a list, or a tuple to a tuple. Wrap a single item, as in `[x]` or `(x,)`.",
    ),
    Reading(
        r"'float' object cannot be interpreted|indices must be integers.*float",
        "type",
        "This needs an integer and gets a float. Divide with `//`, or convert it with `int`.",
    ),
    Reading(
        r"object is not callable",
        "type",
        "This calls something that is not a function. Index with `[]`, and name no variable "
        "after a function.",
    ),
    Reading(
        r"'(builtin_function_or_method|function|method)' object",
        "type",
        "This uses a function where its result is meant. Call it with `()`.",
    ),
    Reading(
        r"'(int|bool|float)' object is not iterable",
        "type",
        "This takes a single value for a sequence. Count with `range`, or add it with `append`.",
    ),
    Reading(
        r"positional argument|keyword argument|takes (no|exactly)|expected .*argument",
        "arguments",
        "This call's arguments do not fit the function. Pass the ones that it takes.",
    ),
    Reading(
        r"^TypeError",
        "type",
        "A value here has the wrong type for what is done with it. Convert it, or use the "
        "one that you meant.",
    ),
    Reading(
        r"could not be broadcast|not aligned|matmul: |cannot reshape|AxisError|inhomogeneous",
        "shape",
        "The arrays' shapes do not fit together. Check which axis each one runs along.",
    ),
    Reading(
        r"math domain error",
        "domain",
        "This takes the root or logarithm of a number that has none. Handle that case first.",
    ),
    Reading(
        r"for integer string conversion",
        "digits",
        "Python refuses integers of over 4,300 digits as text. Call `sys.set_int_max_str_digits(0)` first.",
    ),
    Reading(
        r"^OverflowError",
        "precision",
        "A value here is too large for a float. Keep to integers, and divide them with `//`.",
    ),
    Reading(
        r"changed size during iteration|ConcurrentModification",
        "changed_in_loop",
        "This loop changes what it goes through. Loop over a copy.",
    ),
    Reading(
        r"NullPointer|nil pointer|of (undefined|null)|on a `None` value",
        "none",
        "This uses a value that is not there. Create it first, or check for it.",
    ),
    Reading(
        r"^AssertionError|assertion.* failed",
        "assertion",
        "This assertion fails. Correct it, or the value that it checks.",
    ),
)


def crash_cause(
    scene: Scene, failed: FailedRun, message: str, sighting: Sighting | None = None
) -> Cause | None:
    """`message` is that of a run on the failed test."""
    found = re.match(r"The program raised (.*?)(?: \(line (\d{1,9})\)| \(cell .*\))?\.$", message)
    if not found:
        return None
    error, line = found[1], int(found[2]) if found[2] else None
    if sighting:
        line = sighting.line
    if re.search(r"^RecursionError|StackOverflow|Maximum call stack", error):
        return _recursion(scene, failed, line, bool(sighting and sighting.repeats))
    if error.startswith("EOFError") and failed.run.output.split() == failed.run.expected.split():
        if scene.problem.interactor:
            return None
        return Cause("input", line, "This waits for Enter, but the input has ended. Remove it.")
    for pattern, kind, sentence in READINGS:
        if re.search(pattern, error):
            if kind == "name":
                detail = failed.telling(_missing_name(scene, error))
            else:
                detail = sighting.values_in_words(failed) if sighting else ""
            return Cause(kind, line, sentence + detail)
    return None


def _missing_name(scene: Scene, error: str) -> str:
    if not (found := re.search(r"'(\w+)'", error)):
        return ""
    known = {
        *re.findall(r"\w+", Code.of(scene.text, scene.language).bare),
        "True",
        "False",
        "None",
    } - {found[1]}
    alike = [name for name in known if abs(len(name) - len(found[1])) <= 2 < len(name)]
    guess = did_you_mean(found[1], sorted(alike)) if error.startswith("NameError") else ""
    return f" The name is `{found[1]}`.{guess}"


def _recursion(scene: Scene, failed: FailedRun, line: int | None, repeats: bool) -> Cause:
    text = failed.run.input
    is_large = len(text) > DEEP_INPUT or any(
        int(it) > DEEP_INPUT for it in re.findall(r"\d+", text)
    )
    if repeats or not is_large:
        return Cause("recursion", line, NO_BASE_CASE)
    if scene.language != "python":
        return Cause("recursion", line, "This recursion is too deep for the stack. Use a loop.")
    return Cause(
        "recursion",
        line,
        "This recursion goes deeper than Python's recursion limit, which is 1,000 calls unless you "
        "raise it. Call `sys.setrecursionlimit(10**6)` first, or use a loop.",
    )

"""The compiler's warnings that nearly always mark a fault."""

import re
from collections.abc import Iterator

from judge.core.report import Cause
from judge.explain.reading.crashes import Reading

READINGS = (
    Reading(
        r"expects argument of type '[\w ]+\*', but argument \d+ has type '[\w ]+'",
        "format",
        "`scanf` needs the variable's address. Write `&` before it.",
    ),
    Reading(
        r"expects a matching|more '%' conversions",
        "format",
        "This format has more conversions than there are values. Make them agree.",
    ),
    Reading(
        r"too many arguments for format",
        "format",
        "This format has fewer conversions than there are values. Make them agree.",
    ),
    Reading(
        r"expects argument of type|format specifies type",
        "format",
        "A conversion in this format does not fit its value's type. Use `%d` for int, `%lld` "
        "for long long, `%f` for float and `%lf` for double.",
    ),
    Reading(
        r"is used uninitialized|is uninitialized when used",
        "uninitialised",
        "This reads a variable before it is given a value. Give it a first one.",
    ),
    Reading(
        r"assignment used as truth value|assignment as a condition",
        "comparison",
        "`=` assigns, even in a condition. Compare with `==`.",
    ),
    Reading(
        r"X<=Y<=Z",
        "comparison",
        "A chain such as `a < b < c` compares the first result with `c`. Join two comparisons with `&&`.",
    ),
    Reading(
        r"comparison with string literal|between pointer and integer",
        "comparison",
        "This compares an address. Put a character in single quotes, and compare strings with `strcmp`.",
    ),
    Reading(
        r"empty body", "no_effect", "The `;` after the condition is its whole body. Remove it."
    ),
    Reading(
        r"clause does not guard|misleading indentation",
        "braces",
        "Only the first statement belongs to this, whatever the indentation. Add braces.",
    ),
    Reading(
        r"statement (with|has) no effect",
        "no_effect",
        "This statement changes nothing. Assign its result.",
    ),
    Reading(
        r"overflow in conversion|integer overflow in expression",
        "overflow",
        "This constant does not fit its type. Use `long long`.",
    ),
    Reading(
        r"no return statement in function",
        "missing_return",
        "This function ends without returning a value. Add its `return`.",
    ),
)


def warning_causes(messages: str, file: str) -> Iterator[Cause]:
    plain = re.sub("[\u2018\u2019]", "'", messages)
    for line, text in re.findall(rf"(?m)^{re.escape(file)}:(\d+):\d+: warning: (.*)", plain):
        for pattern, kind, message in READINGS:
            if re.search(pattern, text):
                yield Cause(kind, int(line), message)
                break

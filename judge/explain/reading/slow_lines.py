"""Puts into words why a program ran out of time."""

import re

from judge.core.report import Cause
from judge.explain.reading.lexing import Code
from judge.explain.reading.probed import Sighting
from judge.explain.reading.scene import FailedRun, Scene

GROWTHS = ("n", "n squared", "n cubed", "n to the fourth", "2 to the n")
TINY_INPUT = r"(?:(?!\d{6})[\s\S]){0,200}"  # too short, and its numbers too small, to need a second
# What is slow in itself, on a line that takes most of the time.
COSTLY = (
    ("python", r"\.pop\(0\)|\.insert\(0,", "It shifts the whole list each time: use a `deque`."),
    (
        "python",
        r"\b(sum|min|max|sorted)\(\w+\)|\.(mean|std|index|count)\(",
        "It goes through the whole list each time: compute that once, before the loop.",
    ),
    ("java", r'\+=[^;]*"', "`+=` copies the whole string each time: use a `StringBuilder`."),
    ("java", r"\.next(Int|Long|Double)\(", "`Scanner` is slow: read with a `BufferedReader`."),
    ("java", r"System\.out\.print", "Each print is slow: collect the output in a `StringBuilder`."),
    ("cpp", r"\bendl\b", "`endl` flushes each time: print `'\\n'`."),
    (
        "cpp",
        r"\.(erase|insert)\(\w+\.begin\(\)",
        "It shifts the whole vector each time: use a `deque`.",
    ),
    (
        "c",
        r"\b(for|while)\b.*\bstrlen\(",
        "`strlen` reads the whole string each time: call it once.",
    ),
)


def slow_cause(
    scene: Scene,
    slow: FailedRun,
    hot: Sighting | None,
    exponent: int | None,
    reference_exponent: int | None,
) -> Cause | None:
    growth = ""
    if exponent and exponent > 1:
        growth = f" The time grows about as {GROWTHS[exponent - 1]}"
        if reference_exponent and reference_exponent < exponent:
            growth += f"; the reference's grows about as {GROWTHS[reference_exponent - 1]}"
        growth += "."
    if not hot:
        needs_method = exponent and exponent > (reference_exponent or 1)
        return (
            Cause("slow", None, f"{growth} Find a faster method.".strip()) if needs_method else None
        )
    if hot.repeated_function and len(hot.lines) > 1:
        message = (
            "This function is called again and again with the same arguments. Store its results."
        )
        if exponent or not _is_tiny(slow):
            return Cause("slow", hot.repeated_function, message + growth)
    if not exponent and (endless := endless_cause(scene, slow, hot)):
        return endless
    text = "".join(scene.text.split("\n")[hot.line - 1 : hot.line])
    advice = [
        f" {advice}"
        for language, pattern, advice in COSTLY
        if language == scene.language and re.search(pattern, text)
    ]
    share = "Most of the time goes here." if hot.share > 0.5 else "The time goes into this loop."
    return Cause("slow", hot.line, f"{share}{''.join(advice[:1])}{growth}")


def _is_tiny(slow: FailedRun) -> bool:
    return bool(re.fullmatch(TINY_INPUT, slow.run.input))


def endless_cause(scene: Scene, slow: FailedRun, hot: Sighting) -> Cause | None:
    if not _is_tiny(slow) or not (line := _open_loop(scene, hot)):
        return None
    message = (
        "The program is still in this loop when it is stopped. Make each round get nearer its end."
    )
    return Cause("endless_loop", line, message)


def _open_loop(scene: Scene, hot: Sighting) -> int | None:
    """The innermost loop that was running and need not end, with a `while` before a `for`."""
    code = Code.of(scene.text, scene.language)
    if scene.language == "python":
        loops = [scene.line_at(it.start()) for it in re.finditer(r"\bwhile\b", code.bare)]
        return next((line for line in loops if line in hot.lines), None)
    for word in "while", "for":
        for head in reversed(list(code.calls(rf"\b{word}\s*\("))):
            brace = re.compile(r"\s*\{").match(code.bare, head.end)
            end = code.end_of(brace.end()) if brace else code.end_of(head.end, ";")
            if scene.line_at(head.start) <= hot.line <= scene.line_at(end):
                return scene.line_at(head.start)
    return None


def unflushed_cause(scene: Scene, slow: FailedRun) -> Cause | None:
    if "flush" not in slow.run.result.message or re.search(r"flush|endl", scene.text):
        return None
    prints = Code.of(scene.text, scene.language).prints()
    message = (
        "What this prints stays in a buffer, so the judge never sees it. Flush after each line."
    )
    return Cause("unflushed", scene.line_at(prints[0].start), message) if prints else None

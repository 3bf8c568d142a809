"""Slips that can be seen in a C, C++ or Java source."""

import re
from collections.abc import Iterator

from judge.core.report import Cause
from judge.core.verdict import Verdict
from judge.explain.edits.edit import Replacement
from judge.explain.reading.lexing import Code, Span
from judge.explain.reading.printing import PLACEHOLDER
from judge.explain.reading.scene import READ_CHARACTERS, Scene, Slip, Standing


def slips(scene: Scene) -> Iterator[Slip]:
    code = Code.of(scene.text, scene.language)
    for read in (
        _exit_status,
        _files,
        _never_printed,
        _reals_as_integers,
        _scan_format,
        _whole_fraction,
        _string_identity,
    ):
        yield from read(scene, code)


def _exit_status(scene: Scene, code: Code) -> Iterator[Slip]:
    main = re.search(r"(?:\b(void|int)\s+)?\bmain\s*\([^)]*\)\s*\{", code.bare)
    has_status = any("exited with status" in it.run.result.message for it in scene.failures)
    if not main or not has_status or scene.language == "java":
        return
    why = "and any exit status but 0 counts as a crash."
    if main[1] == "void":
        message = f"`void main` leaves the exit status to chance, {why} Write `int main`."
        undoing = (Replacement(*main.span(1), "int"),)
        yield Slip(Cause("exit_status", scene.line_at(main.start()), message), undoing=undoing)
        return
    ending = re.compile(
        r"\b(?:return\b|exit\s*(?=\())(?!\s*\(?\s*(?:0|EXIT_SUCCESS)\s*\)?\s*;)([^;]+);"
    )
    for found in ending.finditer(code.bare, main.end(), code.end_of(main.end())):
        message = f"This becomes the program's exit status, {why} Return 0."
        cause = Cause("exit_status", scene.line_at(found.start()), message)
        yield Slip(cause, Standing.HARMLESS, (Replacement(*found.span(1), " (0)"),))


def _files(scene: Scene, code: Code) -> Iterator[Slip]:
    message = "This swaps the judge's input or output for a file. Remove it before you submit."
    for call in code.calls(r"\bfreopen\s*\("):
        cause = Cause("file", scene.line_at(call.start), message)
        yield Slip(cause, Standing.HARMLESS, (Replacement(*call, 'puts("")'),))
    message = "This opens a file, but the input comes on stdin and the answer goes to stdout."
    for found in re.finditer(r"\b(?:(i)|o)fstream\s+(\w+)\s*\([^;]*;", code.bare):
        stream = "std::istream& {} = std::cin;" if found[1] else "std::ostream& {} = std::cout;"
        cause = Cause("file", scene.line_at(found.start()), f"{message} Use `cin` and `cout`.")
        yield Slip(cause, Standing.HARMLESS, (Replacement(*found.span(), stream.format(found[2])),))


def _never_printed(scene: Scene, code: Code) -> Iterator[Slip]:
    if scene.prints_nothing and not re.search(r"(?i)print|put|out|write|#include \"", code.bare):
        yield Slip(Cause("never_printed", None, "Nothing in the program prints. Print its answer."))


def _reals_as_integers(scene: Scene, code: Code) -> Iterator[Slip]:
    reads = [*code.calls(r"\bscanf\s*\(|\bcin\s*>>")]
    has_reals = re.search(r"(?<!\S)-?\d+\.\d", scene.failures[0].run.input[:READ_CHARACTERS])
    if reads and has_reals and not re.search(r"float|double|char|string|auto", code.bare):
        message = "The input has real numbers, and reading stops at their point. Use `double`."
        lines = {scene.line_at(read.start) for read in reads}
        yield Slip(Cause("input", lines.pop() if len(lines) == 1 else None, message))


def _scan_format(scene: Scene, code: Code) -> Iterator[Slip]:
    """Text in a format of scanf must be in the input, or nothing after it is read."""
    for call in code.calls(r"\bscanf\s*\("):
        for string in code.strings_in(call)[:1]:
            literal = string.of(scene.text)
            before_last = re.sub(
                rf"{PLACEHOLDER}|\\.|\s", "", literal[: max(0, literal.rfind("%"))]
            )
            if "[" in literal or "*" in literal or not before_last:
                continue
            if not any(before_last[0] in failed.run.input for failed in scene.failures):
                message = (
                    f"`scanf` expects `{before_last[0]}` in the input, finds none, and reads no "
                    "further. Keep only the conversions in its format."
                )
                undoing = (Replacement(*string, " ".join(re.findall(PLACEHOLDER, literal))),)
                yield Slip(Cause("input", scene.line_at(call.start), message), undoing=undoing)


def _whole_fraction(scene: Scene, code: Code) -> Iterator[Slip]:
    wrong = [failed.run for failed in scene.failures if failed.verdict is Verdict.WA]
    if not any(re.search(r"\d\.\d*[1-9]", run.expected) for run in wrong):
        return
    message = "Both sides of this `/` are integers, so it drops the fraction. Make one a `double`."
    for found in re.finditer(r"(?<=[\w)\]])\s*(/)(?![/*=])", code.bare):
        line = scene.line_at(found.start(1))
        if not _is_directive(code, found):
            undoing = (Replacement(*found.span(1), "* 1.0 /"),)
            yield Slip(Cause("division", line, message), Standing.HARMLESS, undoing)


def _is_directive(code: Code, found: re.Match[str]) -> bool:
    return code.bare[code.bare.rfind("\n", 0, found.end()) + 1 :].lstrip().startswith("#")


def _string_identity(scene: Scene, code: Code) -> Iterator[Slip]:
    if scene.language != "java":
        return
    message = "`==` asks whether two strings are one object. Compare their text with `equals`."
    for found in re.finditer(r'([\w.]+)\s*([=!])=\s*(" *")', code.bare):
        call = f"{found[1]}.equals({Span(*found.span(3)).of(scene.text)})"
        undoing = (Replacement(*found.span(), call if found[2] == "=" else f"!{call}"),)
        cause = Cause("comparison", scene.line_at(found.start()), message)
        yield Slip(cause, Standing.HARMLESS, undoing)

"""Variables of C, C++ and Java whose type is too narrow, or that start with no value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.core.report import Cause
from judge.explain.edits.edit import Replacement
from judge.explain.reading.lexing import Code, Span
from judge.explain.reading.outputs import real_mismatches
from judge.explain.reading.printing import PLACEHOLDER
from judge.explain.reading.scene import READ_CHARACTERS, Scene, Slip, Standing

TYPE_WORD = r"(?:unsigned|long|short|int|char|float|double|bool|size_t|ll|u?int\d+_t)\b"
DECLARATION = (
    rf"(?:^|(?<=[;{{}}]))\s*(?P<lasting>(?:(?:static|const|final|extern)\s+)*)"
    rf"(?P<type>(?:{TYPE_WORD}\s*)+(?:\[\]\s*)*|(?:(?:std::)?vector<\s*)+{TYPE_WORD}[>\s]+)"
)
LARGE_NUMBER = r"(?<![\d.])\d{10,}(?![\d.])"


class Declaration(NamedTuple):
    span: Span  # from its type to its semicolon
    type: str
    variables: list[Span]  # each with its sizes and its first value
    is_local: bool

    def names(self, code: Code) -> list[str]:
        return [name for it in self.variables for name in re.findall(r"\w+", it.of(code.bare))[:1]]


def slips(scene: Scene) -> Iterator[Slip]:
    code = Code.of(scene.text, scene.language)
    declarations = list(_declarations(code))
    if scene.language != "java":
        yield from _uninitialised(scene, code, declarations)
    texts = [text for it in scene.failures for text in (it.run.input, it.run.expected)]
    if any(re.search(LARGE_NUMBER, text[:READ_CHARACTERS]) for text in texts):
        wide = "long" if scene.language == "java" else "long long"
        why = "An `int` holds only up to about 2 billion, and values here grow past that."
        yield from _narrow(scene, code, declarations, Widening("overflow", "int", wide, why))
    if any(abs(got - it) < 0.1 * abs(it) for it, got, _ in real_mismatches(scene)):
        why = "A `float` keeps only about 7 digits, which is too few here."
        yield from _narrow(scene, code, declarations, Widening("precision", "float", "double", why))


def _declarations(code: Code) -> Iterator[Declaration]:
    for found in re.finditer(DECLARATION, code.bare, re.MULTILINE):
        end = code.end_of(found.end(), ";")
        is_function = re.match(
            r"\**\w+\s*\((?:\s*\)|[^;{]*\)\s*\{|\s*(?:void|const|[a-z]+\s+\w))",
            code.bare[found.end() : end + 1],
        )
        if is_function or code.bare[end : end + 1] != ";":
            continue
        before = code.bare[: found.start("type")]
        is_local = before.count("{") > before.count("}") and not found["lasting"]
        variables = list(code.items(Span(found.end(), end)))
        yield Declaration(Span(found.start("type"), end), found["type"], variables, is_local)


def _uninitialised(scene: Scene, code: Code, declarations: list[Declaration]) -> Iterator[Slip]:
    for declaration in declarations:
        if not declaration.is_local or "vector" in declaration.type:
            continue
        for variable in declaration.variables:
            found = re.fullmatch(r"\s*(\w+)\s*((?:\[[^=]*\])?)\s*", variable.of(code.bare))
            if not found:
                continue
            name, sizes = found.groups()
            if sizes and scene.language == "c" and re.search("[a-z]", sizes):
                continue  # C cannot give a first value to an array whose size is a variable
            scope = code.bare[variable.end : code.end_of(declaration.span.end)]
            if not sizes and re.match(_first_use_fills(name), scope, re.DOTALL):
                continue
            zero = "{0}" if scene.language == "c" else "{}"
            first = zero if sizes else "0"
            message = (
                f"`{name}` is read before it is given a value, so it holds whatever was in memory. "
                f"Give it a first value, as in `= {first}`."
            )
            yield Slip(
                Cause("uninitialised", scene.line_at(variable.end), message),
                Standing.HARMLESS,
                (Replacement(variable.end, variable.end, f" = {first}"),),
                unplaced="A local variable is read before it is given a value. Give each a first one.",
            )


def _first_use_fills(name: str) -> str:
    """Matches a scope that first names the variable to read into it, or to count with it."""
    return rf"(?:(?!\b{name}\b).)*(?:&\s*|>>\s*|\bfor\s*\(\s*)\b{name}\b"


class Widening(NamedTuple):
    kind: str
    narrow: str
    wide: str
    why: str


def _narrow(
    scene: Scene, code: Code, declarations: list[Declaration], widening: Widening
) -> Iterator[Slip]:
    kind, narrow, wide, why = widening
    indexes = set(re.findall(r"\w+", " ".join(re.findall(r"\[([^\[\]]*)\]", code.bare))))
    for declaration in declarations:
        names = declaration.names(code)
        if not re.search(rf"(?<!long )(?<!short )\b{narrow}\b", declaration.type):
            continue
        if scene.language == "java" and indexes.intersection(names):
            continue  # Java's indexes cannot be long
        undoing = [
            Replacement(*found.span(), {narrow: wide, "nextInt": "nextLong"}[found[0]])
            for found in re.compile(rf"\b(?:{narrow}|nextInt)\b").finditer(
                code.bare, *declaration.span
            )
        ]
        if scene.language != "java":
            undoing += _wider_formats(scene, code, names)
        remedy = f"Use `{wide}`."
        cause = Cause(kind, scene.line_at(declaration.span.start), f"{why} {remedy}")
        yield Slip(cause, Standing.HARMLESS, tuple(undoing), unplaced=cause.message)


def _wider_formats(scene: Scene, code: Code, names: list[str]) -> Iterator[Replacement]:
    wider = {"d": "lld", "i": "lli", "u": "llu", "f": "lf"}
    for call in code.calls(r"\b(?:printf|scanf)\s*\("):
        for string in code.strings_in(call)[:1]:
            conversions = re.compile(PLACEHOLDER).finditer(scene.text, *string)
            for conversion, argument in zip(conversions, code.arguments(call)[1:], strict=False):
                used = re.findall(r"\w+", re.sub(r"\[.*?\]", "", argument.of(code.bare)))
                letter = conversion[0][-1]
                if set(used) & set(names) and letter in wider and "l" not in conversion[0]:
                    yield Replacement(conversion.end() - 1, conversion.end(), wider[letter])

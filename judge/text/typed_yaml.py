"""Reads YAML by a schema of msgspec structs.

YAML's own typing would read `1e-6` as text, `010` as 8 and `NO` as false. Here every scalar stays
as typed until the schema says what it is.
"""

import enum
import re
import types
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import yaml

from judge.core.definition import Markdown
from judge.core.findings import BrokenProblem, Finding
from judge.errors import closest, did_you_mean
from judge.storage.decoding import decoded

MAX_BYTES = 4 << 20
MAX_DEPTH = 32
MAX_VALUES = 500_000  # counted with aliases expanded
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

# What double quotes make of \times, \frac, \ne and the like, between two dollars.
MANGLED_FORMULA = (
    r"\$[^$]{0,500}?([\a\x08\t\v\f\r\x1b\u2028\u2029][a-z]{2}|\n(e|eq|u|abla|ot|otin|mid)\b)[^$]*\$"
)
OUTDENTED_DRAWING = r"put: *\|\n( +)\S.*\n(\1.*\n)*(?!\1) +[^:]+\Z"
LITERAL_KEYS = (".input", ".output")
QUOTE_LATEX = "Put text with LaTeX in single quotes, or in a block after |."

Root = TypeVar("Root")
Pairs = dict[str, tuple[yaml.Node, yaml.Node]]  # each key's node and its value's


class Unquoted(str):
    """A scalar typed without quotes where the schema allows anything: its user picks its type."""


class Null(enum.StrEnum):
    """Typed without quotes where the schema allows both text and nothing: its user decides."""

    LOWER = "null"
    CAPITAL = "Null"
    UPPER = "NULL"
    TILDE = "~"


NULLS = ("", *Null)


def read_yaml(
    file: Path,
    schema: type[Root],
    findings: list[Finding],
    passed_over: list[Finding] | None = None,
    edit: Callable[[str], str] = str,
) -> tuple[Root, dict[str, int]]:
    """The file's content, and the line of each dotted key path such as `groups.0.name`.

    Faults are added to `findings` and worked around, so that later checks can find more. Raises
    BrokenProblem if nothing can be made of the file. With `passed_over` it is read as other tools
    read it: unknown and repeated keys are only noted there, and `null` is never text. `edit`
    changes the text before it is parsed.
    """
    text, root = _parse(file, edit)
    converter = _Converter(file, passed_over, text if _has_key(root, "function") else None)
    value = converter.convert(root, schema, "")
    findings += sorted(converter.findings, key=lambda finding: finding.line or 0)
    if value is None:
        raise BrokenProblem(*findings)
    return value, converter.lines


def _parse(file: Path, edit: Callable[[str], str]) -> tuple[str, yaml.Node]:
    def broken(line: int | None, message: str) -> BrokenProblem:
        return BrokenProblem(Finding(file, line, message))

    try:
        with open(file, "rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise broken(None, f"cannot be read ({error.strerror}).") from None
    if len(content) > MAX_BYTES:
        raise broken(None, "is over 4 MiB. Move large tests into files under tests/.")
    text = edit(decoded(content))
    try:
        depth = 0
        for event in yaml.parse(text, LOADER):  # composing recurses, so depth is checked first
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise broken(None, f"nests more than {MAX_DEPTH} levels deep. Flatten it.")
        root: yaml.Node | None = yaml.compose(text, LOADER)
    except yaml.MarkedYAMLError as error:
        before = error.problem_mark.line if error.problem_mark else 0
        complaint = " ".join(filter(None, [error.context, error.problem]))
        remedy = _syntax_remedy(text.splitlines()[: before + 1])
        raise broken(before + 1, f"is not valid YAML: {complaint}. {remedy}") from None
    except yaml.YAMLError:
        raise broken(None, "holds a control character. Remove it.") from None
    return text, root if root and not _is_null(root) else yaml.MappingNode("", [])


def _syntax_remedy(lines_so_far: list[str]) -> str:
    nearby = "\n".join(lines_so_far[-2:])
    if "\u00a0" in nearby:
        return "There is a no-break space here, as copied text often has. Type a plain space."
    if re.search(r'".*\$.*\\', nearby):
        return QUOTE_LATEX
    if "\t" in nearby:
        return "Indent with spaces, not tabs."
    if re.search(OUTDENTED_DRAWING, "\n".join(lines_so_far[-50:])):
        return "If a block's first line starts with spaces, write |2 for |, and indent it by two."
    if re.search(r"(?m)^```", nearby):
        return "Remove the ``` lines around it."
    return "Check the indentation, and quote text that holds ': ' or starts with a symbol."


class _Converter:
    def __init__(self, file: Path, passed_over: list[Finding] | None, text: str | None) -> None:
        """With the file's `text`, a test may be a Python literal that YAML reads as its own."""
        self._text_lines = text and re.split("\r\n|[\n\r\x85\u2028\u2029]", text)
        self.file = file
        self._passed_over = passed_over
        self.findings: list[Finding] = []
        self.lines: dict[str, int] = {}
        self._values = 0

    def convert(self, node: yaml.Node, kind: Any, path: str) -> Any:
        """The node as a `kind`, or None after a finding that leaves nothing of it."""
        self._count(1, path.count("."))
        if node.start_mark:  # a block scalar's text starts on the line after its | or >
            is_block = getattr(node, "style", None) in ("|", ">")
            self.lines[path] = node.start_mark.line + 1 + is_block
        if kind == str | None and _is_null(node) and node.value:
            return Null(node.value)
        if typing.get_origin(kind) in (typing.Union, types.UnionType):
            kind = _member_for(node, typing.get_args(kind))
        if kind is Any:
            if isinstance(node, yaml.ScalarNode):
                return node.value if node.style else Unquoted(node.value)
            kind = list[Any] if isinstance(node, yaml.SequenceNode) else dict[str, Any]
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if origin is list:
            if not isinstance(node, yaml.SequenceNode):
                return self._refuse(
                    node, path, "a list, as in [a, b] or lines that start with '- '"
                )
            items: list[Any] = []
            for item in node.value:
                if (value := self.convert(item, arguments[0], f"{path}.{len(items)}")) is not None:
                    items.append(value)
            return items
        if origin is dict or (origin is None and issubclass(kind, msgspec.Struct)):
            if not isinstance(node, yaml.MappingNode):
                return self._refuse(node, path, "a set of 'key: value' pairs")
            if origin is None:
                return self._struct(node, kind, path)
            mapping = {
                key: self.convert(item, arguments[1], f"{path}.{key}")
                for key, (_, item) in self._pairs(node, str).items()
                if self._passed_over is None or not _is_null(item)
            }
            return {key: value for key, value in mapping.items() if value is not None}
        if self._text_lines and path.endswith(LITERAL_KEYS) and getattr(node, "flow_style", False):
            return _as_typed(node, self._text_lines)
        if not isinstance(node, yaml.ScalarNode):
            return self._refuse(node, path, "one value; put it in quotes if it is meant as text")
        return self._scalar(node, kind, path)

    def _struct(self, node: yaml.MappingNode, kind: type[msgspec.Struct], path: str) -> Any:
        kinds = kind.__annotations__
        required = list(kinds)[: len(kinds) - len(kind.__struct_defaults__)]
        values: dict[str, Any] = {}
        for key, (key_node, value) in self._pairs(node, str.lower).items():
            if self._passed_over is not None and (key not in kinds or _is_null(value)):
                if key not in kinds:
                    self._pass_over(key_node, f"unknown key '{key}'.{did_you_mean(key, kinds)}")
                continue
            if key not in kinds:
                remedy = did_you_mean(key, kinds) or f" The keys here are: {', '.join(kinds)}."
                if node.flow_style and _is_unquoted(value, ""):
                    remedy += " Inside { }, text that holds a comma needs quotes."
                self._note(key_node, f"unknown key '{key_node.value}'.{remedy}")
                if not (meant := closest(key, kinds.keys() - values.keys())):
                    continue
                key = meant
            if key in required or not _says_nothing(value, kinds[key]):
                values[key] = self.convert(value, kinds[key], f"{path}.{key}".lstrip("."))
        for key in required:
            if key not in values:
                self._note(node, f"{_label(path)} lacks the key '{key}'. Add it.")
            if values.get(key) is None:
                if path:
                    return None
                values[key] = ""  # the root's required keys are all text
        return kind(**{key: value for key, value in values.items() if value is not None})

    def _pairs(self, node: yaml.Node, normalize: Callable[[str], str], depth: int = 0) -> Pairs:
        """Its own keys win over those merged in with `<<`, and earlier merges over later ones."""
        self._count(1, depth)
        own: Pairs = {}
        merged: Pairs = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                self._note(key, "a key must be a plain word. Put the text in quotes.")
            elif _is_unquoted(key, "<<"):
                for source in self._merge_sources(value):
                    self._count(len(source.value) + len(merged), depth)
                    merged = self._pairs(source, normalize, depth + 1) | merged
            else:
                if (name := normalize(key.value)) in own:
                    first = own[name][0].start_mark.line + 1
                    message = f"the key '{name}' is repeated from line {first}. Keep one."
                    self._pass_over(key, message)
                own[name] = key, value
        return merged | own

    def _merge_sources(self, node: yaml.Node) -> list[yaml.Node]:
        sources = node.value if isinstance(node, yaml.SequenceNode) else [node]
        if all(isinstance(source, yaml.MappingNode) for source in sources):
            return sources
        self._refuse(node, "<<", "an alias of a set of keys, as in <<: *base, or a list of those")
        return []

    def _count(self, values: int, depth: int) -> None:
        self._values += values
        if self._values > MAX_VALUES or depth > 2 * MAX_DEPTH:
            message = "expands without bound through its aliases. Write the values out."
            raise BrokenProblem(Finding(self.file, None, message))

    def _scalar(self, node: yaml.ScalarNode, kind: Any, path: str) -> Any:
        text: str = node.value
        if kind == Markdown and node.style == '"' and re.search(MANGLED_FORMULA, text):
            self._note(node, f"double quotes have eaten a formula's backslash. {QUOTE_LATEX}")
        if kind in (str, Markdown):
            return text
        if typing.get_origin(kind) is Annotated:
            plain, rules = typing.get_args(kind)
            try:
                return msgspec.convert(plain(text), kind)
            except (ValueError, msgspec.ValidationError):
                return self._refuse(node, path, rules.description)
        choices: dict[str, Any]
        if isinstance(kind, enum.EnumType):
            choices = {member.value: member for member in kind}  # type: ignore[var-annotated]
        else:
            assert kind is bool
            choices = {"true": True, "false": False, "yes": True, "no": False}
        for word, choice in choices.items():
            if text.strip().lower() == word.lower():
                return choice
        return self._refuse(node, path, f"one of: {', '.join(choices)}")

    def _refuse(self, node: yaml.Node, path: str, wanted: str) -> None:
        shape = "a list" if isinstance(node, yaml.SequenceNode) else "a set of keys"
        found = repr(node.value[:40]) if isinstance(node, yaml.ScalarNode) else shape
        self._note(node, f"{_label(path)} is {found}. It must be {wanted}.")

    def _note(self, node: yaml.Node, message: str) -> None:
        line = node.start_mark.line + 1 if node.start_mark else None
        self.findings.append(Finding(self.file, line, message))

    def _pass_over(self, node: yaml.Node, message: str) -> None:
        found = self.findings if self._passed_over is None else self._passed_over
        found.append(Finding(self.file, node.start_mark.line + 1, message))


def _has_key(node: yaml.Node, key: str) -> bool:
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    return any(isinstance(it.value, str) and it.value.lower() == key for it, _ in pairs)


def _as_typed(node: yaml.Node, lines: list[str]) -> str:
    typed = lines[node.start_mark.line : node.end_mark.line + 1]
    typed[-1] = typed[-1][: node.end_mark.column]
    typed[0] = typed[0][node.start_mark.column :]
    return re.sub(r"\A&\S+\s+", "", "\n".join(typed))  # without its anchor


def _member_for(node: yaml.Node, kinds: tuple[Any, ...]) -> Any:
    """Of a union, the type that has the node's shape; failing that, the first."""
    shape = {"SequenceNode": list, "MappingNode": dict}.get(type(node).__name__)
    return next((kind for kind in kinds if shape and typing.get_origin(kind) is shape), kinds[0])


def _says_nothing(node: yaml.Node, kind: Any) -> bool:
    """Where text is expected, `null` is text. A test's text may even be blank."""
    if kind == str | None:
        return False
    return _is_unquoted(node, "") if kind in (str, Markdown) else _is_null(node)


def _is_null(node: yaml.Node) -> bool:
    return _is_unquoted(node, *NULLS)


def _is_unquoted(node: yaml.Node, *texts: str) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in texts


def _label(path: str) -> str:
    return re.sub(r"\.(\d+)", lambda place: f"[{int(place[1]) + 1}]", path) or "the file"

"""Changes a value in a YAML file that a person wrote, and leaves every other byte as it is."""

import contextlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from judge.errors import UsageError
from judge.storage.decoding import USUAL_ENCODINGS, decoded
from judge.storage.replacing import move_into_place
from judge.text.typed_yaml import LOADER, NULLS

KeyPath = tuple[str | int, ...]  # such as ("samples", 0, "output")

LINE_BREAK = "\r\n|[\n\r\x85\u2028\u2029]"
PLAIN_TEXT = r"-?\w[\w.+-]*( -?\w[\w.+-]*)*"


def set_texts(file: Path, texts: Mapping[KeyPath, str]) -> None:
    """Each path's last key is added if it is missing. The file is changed wholly or not at all."""
    content = file.read_bytes()
    edited = original = decoded(content)
    for path, value in texts.items():
        if (changed := with_text(edited, path, value)) is None:
            raise UsageError(
                f"Cannot set '{path[-1]}' in {file} without changing more than that. Write out the "
                "aliases (*name) around it, or add it by hand. Nothing was changed."
            )
        edited = changed
    target = Path(os.path.realpath(file))
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
        (draft := Path(folder, target.name)).write_bytes(_encoded_alike(edited, original, content))
        shutil.copymode(target, draft)
        move_into_place(draft, target)


def with_text(document: str, path: KeyPath, value: str) -> str | None:
    """None if that cannot be done alone. A line may lose its last newline, which no test needs."""
    if value.count("\n") == 1 and value.strip():
        value = value.removesuffix("\n")
    if not document.endswith(("\n", "\r")):
        document += _newline_of(document)
    wanted = _plain_data(_root(document))
    holder = wanted
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    for attempt in _attempts(document, path, value):
        with contextlib.suppress(yaml.YAMLError):
            if _plain_data(_root(attempt)) == wanted:
                return attempt
    return None


def _attempts(document: str, path: KeyPath, value: str) -> Iterator[str]:
    """The most readable comes first."""
    mapping = _root(document)
    for step in path[:-1]:
        mapping = mapping.value[step] if isinstance(step, int) else dict(_pairs(mapping))[step]
    key, pairs = str(path[-1]), dict(_pairs(mapping))
    line_starts = [0, *(found.end() for found in re.finditer(LINE_BREAK, document))]
    newline = _newline_of(document)
    indent = " " * mapping.value[0][0].start_mark.column

    def offset(mark: yaml.Mark) -> int:
        return line_starts[mark.line] + mark.column

    # A new key goes after the first, where a sample or a test has its input.
    node = pairs.get(key) or next(iter(pairs.values()))
    end = len(document[: offset(node.end_mark)].rstrip())
    line_end = end + len(re.split(LINE_BREAK, document[end:], maxsplit=1)[0])
    before, comment, after = document[:end], document[end:line_end], document[line_end:]
    for first_line, *block in _spellings(value, may_be_block=not mapping.flow_style):
        body = "".join(f"{newline}{indent}  {line}" if line else newline for line in block)
        if key in pairs:
            start = document[: offset(node.start_mark)].rstrip()
            yield f"{start} {first_line}{comment}{body}{after}"
        elif mapping.flow_style:
            yield f"{before}, {key}: {first_line}{comment}{after}"
        else:
            yield f"{before}{comment}{newline}{indent}{key}: {first_line}{body}{after}"


def _newline_of(document: str) -> str:
    return "\r\n" if "\r\n" in document else "\n"


def _spellings(value: str, may_be_block: bool) -> Iterator[list[str]]:
    """Each is what follows the key, and then the lines of a block."""
    if re.fullmatch(PLAIN_TEXT, value) and value not in NULLS:
        yield [value]
    if may_be_block and "\n" in value:
        is_indented = value.lstrip("\n").startswith((" ", "\t"))
        yield ["|2" if is_indented else "|", *value.removesuffix("\n").split("\n")]
    yield [json.dumps(value, ensure_ascii=False)]
    yield [json.dumps(value)]


def _root(document: str) -> Any:
    return yaml.compose(document, LOADER)


def _pairs(mapping: yaml.Node) -> list[tuple[str, yaml.Node]]:
    return [(str(key.value).lower(), value) for key, value in mapping.value]


def _plain_data(node: yaml.Node) -> Any:
    """With a copy for each alias, so that a change to what it stands for shows in both places."""
    if isinstance(node, yaml.MappingNode):
        return {key: _plain_data(value) for key, value in _pairs(node)}
    return list(map(_plain_data, node.value)) if isinstance(node.value, list) else node.value


def _encoded_alike(edited: str, original: str, content: bytes) -> bytes:
    """As the file was, unless its encoding lacks one of the new characters."""
    for encoding in USUAL_ENCODINGS:
        with contextlib.suppress(UnicodeError):
            if original.encode(encoding) == content:
                return edited.encode(encoding)
    return edited.encode()

"""Lists the methods of a compiled Java class."""

import io
from typing import NamedTuple

TEXT, LONG, DOUBLE = 1, 5, 6
# The size of each other kind of entry in the constant pool, by its tag.
ENTRY_BYTES = {
    **dict.fromkeys((7, 8, 16, 19, 20), 2),
    15: 3,
    **dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), 4),
    **dict.fromkeys((LONG, DOUBLE), 8),
}
PUBLIC, STATIC = 0x1, 0x8


class Method(NamedTuple):
    name: bytes
    descriptor: bytes  # the types of its parameters and result
    is_public: bool
    is_static: bool


def methods_of(class_file: bytes) -> list[Method]:
    file = io.BytesIO(class_file)
    file.read(8)  # the magic number and version
    texts = _constant_texts(file)
    file.read(6)  # its flags, name and superclass
    file.read(2 * _number(file))  # its interfaces
    _members(file, texts)  # its fields, which are laid out as methods are
    return _members(file, texts)


def _constant_texts(file: io.BytesIO) -> dict[int, bytes]:
    texts = {}
    places = iter(range(1, _number(file)))
    for place in places:
        if (tag := _number(file, 1)) == TEXT:
            texts[place] = file.read(_number(file))
        else:
            file.read(ENTRY_BYTES[tag])
        if tag in (LONG, DOUBLE):  # these take two places
            next(places)
    return texts


def _members(file: io.BytesIO, texts: dict[int, bytes]) -> list[Method]:
    members = []
    for _ in range(_number(file)):
        flags, name, descriptor = _number(file), texts[_number(file)], texts[_number(file)]
        members.append(Method(name, descriptor, bool(flags & PUBLIC), bool(flags & STATIC)))
        for _ in range(_number(file)):  # attributes, each a name and a length
            file.read(2)
            file.read(_number(file, 4))
    return members


def _number(file: io.BytesIO, size: int = 2) -> int:
    return int.from_bytes(file.read(size))

"""Reads from a compiled program how much memory its code and global variables claim."""

import struct

PT_LOAD = 1


def static_size(binary: bytes) -> int:
    """0 for a format other than Linux's 64-bit one and Windows'."""
    if binary.startswith(b"\x7fELF\x02\x01"):
        return _loaded_segments(binary)
    if binary.startswith(b"MZ"):
        (header,) = struct.unpack_from("<60xI", binary)
        (image_size,) = struct.unpack_from("<80xI", binary, header)
        return int(image_size)
    return 0


def _loaded_segments(binary: bytes) -> int:
    table, entry_size, entries = struct.unpack_from("<32xQ14xHH", binary)
    segments = (
        struct.unpack_from("<I36xQ", binary, table + entry * entry_size) for entry in range(entries)
    )
    return sum(size for kind, size in segments if kind == PT_LOAD)

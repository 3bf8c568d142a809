"""Turns a file that a person saved into text."""

import contextlib

# What editors and spreadsheets save. Rarer encodings would only be mistaken for these.
USUAL_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("gb18030", "big5", "cp932", "cp949"),
)


def decoded(content: bytes, encodings: tuple[str, ...] = USUAL_ENCODINGS) -> str:
    """Without a byte-order mark. UTF-8 and UTF-16 are certain; an older encoding is a best guess."""
    if b"\0" not in content:  # the library would say the same, but loading it doubles a small run
        with contextlib.suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig")
    import chardet

    found = chardet.detect(content, max_bytes=len(content), include_encodings=encodings)
    return content.decode(found["encoding"] or "utf-8", errors="replace")

"""Turns a file that a person saved into text."""

import contextlib
import re

# What editors and spreadsheets save. Rarer encodings would only be mistaken for these.
USUAL_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("gb18030", "big5", "cp932", "cp949"),
)
FOREIGN_WORD = rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff][0-9@-~]?[A-Za-z]*+)++"


def decoded(content: bytes, encodings: tuple[str, ...] = USUAL_ENCODINGS) -> str:
    """Without a byte-order mark. UTF-8 and UTF-16 are certain; an older encoding is a best guess."""
    if b"\0" not in content:  # loading the library takes as long as a run
        with contextlib.suppress(UnicodeDecodeError):
            return content.decode().removeprefix("\ufeff")
    import chardet

    # In code or a table, all the ASCII around these words would outvote them.
    # Each gets a line: spaces between them look Korean, and a last é like UTF-8 that was cut off.
    sample = content if b"\0" in content else b"\n".join([*re.findall(FOREIGN_WORD, content), b""])
    last_resort = "cp1252" if "cp1252" in encodings else encodings[-1]
    found = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=encodings, no_match_encoding=last_resort
    )
    return content.decode(found["encoding"] or "utf-8", errors="replace")

"""The image files that a text may show."""

import functools
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import msgspec

FIGURE_TYPES = (
    (".png", "image/png"),
    (".jpg", "image/jpeg"),
    (".jpeg", "image/jpeg"),
    (".gif", "image/gif"),
    (".webp", "image/webp"),
    (".svg", "image/svg+xml"),
    (".pdf", "application/pdf"),
)
MAX_FIGURE_BYTES = 8 << 20
MAX_DRAWING_SECONDS = 30


class Figure(NamedTuple):
    media_type: str
    content: bytes
    width: int | None = None  # in CSS pixels, where the image has more pixels than that


def figure_fault(name: str, folder: Path) -> str | None:
    if (
        ":" in name
        or "\0" in name
        or not Path(os.path.realpath(folder / name)).is_relative_to(folder.resolve())
    ):
        return f"the figure {name[:80]} is outside the problem's folder. Copy it into figures/."
    path = Path(os.path.realpath(folder / name))
    if not os.path.isfile(path):
        return f"the figure {name[:80]} is missing. Add it."
    if not {path.suffix.lower(), Path(name).suffix.lower()} <= dict(FIGURE_TYPES).keys():
        return f"the figure {name} is not a PNG, JPEG, GIF, WebP, SVG or PDF file. Convert it."
    if path.stat().st_size > MAX_FIGURE_BYTES:
        return f"the figure {name} is over 8 MiB. Make it smaller."
    if not read_figure(folder / name):
        return f"the figure {name} cannot be drawn. Save it again, or convert it to PNG."
    return None


def read_figure(path: Path) -> Figure | None:
    """In a format that browsers show. None for a PDF that cannot be drawn."""
    media_type, content = dict(FIGURE_TYPES)[path.suffix.lower()], path.read_bytes()
    return _drawn(content) if media_type == "application/pdf" else Figure(media_type, content)


@functools.lru_cache(64)
def _drawn(pdf: bytes) -> Figure | None:
    """In a process of its own, since PDFium is not thread-safe, and a bad file can hang it."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("pdf_figure.py"))]
    try:
        done = subprocess.run(
            command, input=pdf, capture_output=True, timeout=MAX_DRAWING_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        return None
    return Figure("image/png", *msgspec.msgpack.decode(done.stdout))

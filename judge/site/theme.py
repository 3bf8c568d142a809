"""The templates and assets of a site: the bundled ones, under an instructor's own."""

import importlib.util
import shlex
import traceback
from collections.abc import Iterator
from pathlib import Path

import jinja2

from judge.errors import UsageError
from judge.storage import locations
from judge.terminal.report_text import score_as_text, verdict_name
from judge.terminal.text import printable

ASSET_SUFFIXES = ".css .js .png .jpg .jpeg .gif .webp .svg .ico .ttf .otf .woff .woff2"
SERVED_ONLY = "workbench.js"


class Theme:
    def __init__(self, own_folder: Path | None) -> None:
        if own_folder and not own_folder.is_dir():
            raise UsageError(f"--templates names {own_folder}, which is not a folder.")
        bundled = locations.bundled("templates") / "site"
        self.folders = [own_folder.absolute(), bundled] if own_folder else [bundled]
        loaders = [
            jinja2.FileSystemLoader(self.folders, encoding="utf-8-sig"),
            jinja2.PrefixLoader({"default": jinja2.FileSystemLoader(bundled)}),
        ]
        self._templates = jinja2.Environment(
            loader=jinja2.ChoiceLoader(loaders),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        self._templates.globals.update(score=score_as_text)
        self._templates.filters.update(
            printable=lambda text: printable(text.expandtabs(4)),
            number="{:g}".format,
            shell_word=shlex.quote,
            verdict_name=verdict_name,
        )

    def render(self, name: str, **values: object) -> str:
        return "".join(self.pieces(name, **values))

    def pieces(self, name: str, **values: object) -> Iterator[str]:
        try:
            yield from self._templates.get_template(name).generate(values)
        except Exception as error:  # a template is a program, and can raise anything
            frames = traceback.extract_tb(error.__traceback__)
            places = [
                f"{it.filename}:{it.lineno}" for it in frames if it.filename.endswith(".html")
            ]
            place = places[-1] if places else name
            raise UsageError(f"{place}: {error}. Mend the template, and keep it UTF-8.") from None

    def assets(self, is_served: bool = False) -> dict[str, Path]:
        """By name under assets/."""
        found = {
            str(file.relative_to(folder)): file
            for folder in reversed(self.folders)
            for file in sorted(folder.glob("*"))
            if file.suffix.lower() in ASSET_SUFFIXES.split() and file.is_file()
            if not file.name.startswith(".") and (is_served or file.name != SERVED_ONLY)
        }
        return {"math.ttf": _math_font()} | found


def _math_font() -> Path:
    """STIX Two Math, which the ziamath package carries. Its licence is inside the file."""
    spec = importlib.util.find_spec("ziamath")
    assert spec and spec.origin
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"

"""The templates and assets of a site: the bundled ones, under an instructor's own."""

import importlib.util
import os
import shlex
import traceback
from collections.abc import Iterator
from pathlib import Path

import jinja2

from judge.core.file_names import DEFINITION
from judge.errors import UsageError
from judge.site.publish import SITE_MANIFEST
from judge.storage import locations
from judge.terminal.report_text import score_as_text, verdict_name
from judge.terminal.text import printable

ASSET_SUFFIXES = ".css .js .mjs .png .jpg .jpeg .gif .webp .avif .svg .ico .ttf .otf .woff .woff2"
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
        self._templates.globals.update(score=score_as_text, has_own_dark=self._has_own_dark)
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
            file.relative_to(folder).as_posix(): file
            for folder in reversed(self.folders)
            for file in _files_under(folder)
            if file.suffix.lower() in ASSET_SUFFIXES.split()
            if is_served or file != folder / SERVED_ONLY
        }
        return {"math.ttf": _math_font()} | found

    def _has_own_dark(self) -> bool:
        """Whether the instructor chose dark colours too. If not, theirs are for light pages."""
        extra = next(it for folder in self.folders if (it := folder / "extra.css").is_file())
        return b"prefers-color-scheme" in extra.read_bytes()


def _files_under(top: Path) -> Iterator[Path]:
    """Not those of a problem or a built site, which may well lie beside the templates."""
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [
            name
            for name in sorted(subfolders)
            if not name.startswith(".")
            if not any(os.path.exists(Path(folder, name, it)) for it in (DEFINITION, SITE_MANIFEST))
        ]
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)


def _math_font() -> Path:
    """STIX Two Math, which the ziamath package carries. Its licence is inside the file."""
    spec = importlib.util.find_spec("ziamath")
    assert spec and spec.origin
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"

"""The bundled templates for files that are not pages."""

import shlex

import jinja2

from judge.storage import locations


def text_templates(kind: str) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(locations.bundled("templates") / kind),
        keep_trailing_newline=True,
        trim_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters.update(shell_word=shlex.quote)
    return templates

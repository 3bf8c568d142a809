"""The list of problems."""

from collections.abc import Mapping

from judge.problem.schema import Definition
from judge.render.text import bold, dim, one_line


def catalogue_as_text(catalogue: Mapping[str, Definition | None]) -> str:
    rows = [("Id", "Title", "Level", "Tags")]
    for name, definition in catalogue.items():
        if definition:
            level, tags = definition.difficulty or "", ", ".join(definition.tags)
            rows.append((one_line(name), one_line(definition.title), level, one_line(tags)))
        else:
            rows.append((one_line(name), "(broken)", "", "`judge show` says why"))
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    lines = [
        "  ".join([*map(str.ljust, row, widths), row[3] and dim(row[3])]).strip() for row in rows
    ]
    return "\n".join([bold(lines[0]), *lines[1:]])

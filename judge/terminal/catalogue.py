"""The list of problems."""

from collections.abc import Mapping

from judge.practice.history import Standing
from judge.problem.catalogue import Listing
from judge.terminal.text import dim, one_line, status, table

TITLE_WIDTH = 28


def catalogue_as_text(
    catalogue: Mapping[str, Listing | None], standings: Mapping[str, Standing], width: int | None
) -> str:
    rows = []
    for name, listing in catalogue.items():
        standing = standings.get(name)
        mark = "" if not standing else status("solved", True) if standing.is_solved else "tried"
        if listing:
            title, tags = one_line(listing.title), one_line(", ".join(listing.tags))
            if width and len(title) > TITLE_WIDTH:
                title = title[: TITLE_WIDTH - 3] + "..."
            rows.append((one_line(name), mark, listing.difficulty or "", title, tags))
        else:
            rows.append((one_line(name), mark, "", "(broken)", dim("`judge show` says why")))
    return table(("Id", "", "Level", "Title", "Tags"), rows, width)

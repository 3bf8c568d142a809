"""Solutions that a build without them could not take down, since their pages have been edited."""

import re
from pathlib import Path

from judge.errors import UsageError
from judge.site.publish import not_as_written
from judge.site.views import SOLUTION_MARK

# The comment that goes with each solution, or what the bundled templates put around one.
SIGNS = (
    re.escape(SOLUTION_MARK),
    "<summary>Editorial and reference code</summary>",
    "<span>Reference solution</span>",
    r'<h1 dir="auto">Solution \d+\. ',
)


def refuse_leftover_solutions(out: Path) -> None:
    pages = [out / "index.html", out / "booklet.html", *sorted(out.glob("problems/*.html"))]
    sign = re.compile("|".join(SIGNS).encode())
    if found := [it for it in not_as_written(pages, out) if sign.search(it.read_bytes())]:
        raise UsageError(
            f"A solution is still published in {', '.join(map(str, found))}. The judge does not "
            f"replace or delete a page that has been edited. Move it out of {out}, and build "
            "again. Nothing was changed."
        )

"""Every file of a static site."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.core.findings import BrokenProblem
from judge.problem.loader import load_problem
from judge.problem.sets import ProblemSet
from judge.site.prose import Prose
from judge.site.publish import File
from judge.site.theme import Theme
from judge.site.views import ProblemView, SetView, problem_view, set_view


def view_of(
    chosen: ProblemSet, folders: Iterable[Path], with_solutions: bool
) -> tuple[SetView, BrokenProblem | None]:
    """The set with those of `folders` that load, and every fault met on the way."""
    prose = Prose()
    views: dict[Path, ProblemView] = {}
    for folder in folders:
        try:
            problem = load_problem(folder, with_statement=True)
            weight = chosen.weights.get(problem.id)
            views[folder] = problem_view(problem, weight, prose, with_solutions)
        except BrokenProblem as error:
            prose.findings += error.findings
    view = set_view(chosen, views, prose)
    return view, BrokenProblem(*prose.findings) if prose.findings else None


def site_files(chosen: ProblemSet, theme: Theme, with_solutions: bool) -> Iterator[File]:
    view, faults = view_of(chosen, chosen.folders, with_solutions)
    if faults:
        raise faults
    pages = {
        name: theme.render(name, set=view, root="", served=None)
        for name in ("index.html", "booklet.html")
    }
    for problem in view.problems:
        page = theme.render("problem.html", set=view, problem=problem, root="../", served=None)
        pages[f"problems/{problem.id}.html"] = page
    files = {f"assets/{name}": file for name, file in theme.assets().items()}
    files |= {f"files/{it.id}/{file.name}": file for it in view.problems for file in it.downloads}
    return itertools.chain(
        ((name, [page.encode(errors="replace")]) for name, page in pages.items()),
        ((name, [file.read_bytes()]) for name, file in files.items()),
    )

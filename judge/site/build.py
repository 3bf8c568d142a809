"""Every file of a static site."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from judge.core.findings import BrokenProblem
from judge.practice.samples import load_with_sample_outputs
from judge.problem.sets import ProblemSet
from judge.site.prose import Prose
from judge.site.publish import File
from judge.site.theme import Theme
from judge.site.views import ProblemView, SetView, problem_view, set_view


def view_of(
    chosen: ProblemSet, folders: Iterable[Path], with_solutions: bool, root: str = ""
) -> tuple[SetView, BrokenProblem | None]:
    """The set with those of `folders` that load, and every fault met on the way.

    Its links are for a page from which `root` leads to the site's top.
    """
    prose = Prose(root)
    views: dict[Path, ProblemView] = {}
    for folder in folders:
        try:
            problem = load_with_sample_outputs(folder)
            prose.notes += [f"{problem.id}: {note}" for note in problem.notes]
            weight = chosen.weights.get(problem.id)
            views[folder] = problem_view(problem, weight, prose, with_solutions)
        except BrokenProblem as error:
            prose.findings += error.findings
    view = set_view(chosen, views, prose)
    return view, BrokenProblem(*prose.findings) if prose.findings else None


def linked_files(view: SetView) -> dict[str, Path]:
    """By their names in the site."""
    offered = {f"files/{it.id}/{file.name}": file for it in view.problems for file in it.downloads}
    return view.linked | offered


def site_files(
    chosen: ProblemSet, theme: Theme, with_solutions: bool, tell: Callable[[str], None]
) -> Iterator[File]:
    """`tell` hears of whatever the pages cannot show."""
    view, faults = view_of(chosen, chosen.folders, with_solutions)
    if faults:
        raise faults
    for note in view.notes:
        tell(note)
    pages = {
        name: theme.render(name, set=view, root="", served=None)
        for name in ("index.html", "booklet.html")
    }
    if view.linked:  # nothing else in a view depends on where its page lies
        view, _ = view_of(chosen, chosen.folders, with_solutions, root="../")
    for problem in view.problems:
        page = theme.render("problem.html", set=view, problem=problem, root="../", served=None)
        pages[f"problems/{problem.id}.html"] = page
    files = {f"assets/{name}": file for name, file in theme.assets().items()} | linked_files(view)
    return itertools.chain(
        ((name, [page.encode(errors="replace")]) for name, page in pages.items()),
        ((name, [file.read_bytes()]) for name, file in files.items()),
    )

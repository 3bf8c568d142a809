"""What is solved, by topic, and what to try next."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.core.definition import Difficulty
from judge.practice import history
from judge.practice.history import Standing
from judge.practice.identity import ProblemHere
from judge.problem.catalogue import Listing
from judge.problem.search import all_problems

LEVELS = (Difficulty.EASY, None, Difficulty.MEDIUM, Difficulty.HARD)
WARM_UP = "warm-up"


class Topic(NamedTuple):
    tag: str
    solved: int
    total: int


class Overview(NamedTuple):
    overall: Topic
    topics: list[Topic]
    next_problem: str | None
    reason: str


def standings_in(
    catalogue: Mapping[str, Listing | None], folders: Sequence[Path]
) -> dict[str, Standing]:
    paths = all_problems(folders)
    return history.standings(
        ProblemHere(paths[name], it.title) for name, it in catalogue.items() if it
    )


def overview(problems: Mapping[str, Listing], standings: Mapping[str, Standing]) -> Overview:
    solved = {name for name in problems if name in standings and standings[name].is_solved}
    by_tag: dict[str, set[str]] = {}
    for name, listing in problems.items():
        for tag in listing.tags:
            by_tag.setdefault(tag, set()).add(name)
    topics = [Topic(tag, len(names & solved), len(names)) for tag, names in sorted(by_tag.items())]
    overall = Topic("all", len(solved), len(problems))
    return Overview(overall, topics, *_suggestion(problems, standings, solved))


def _suggestion(
    problems: Mapping[str, Listing], standings: Mapping[str, Standing], solved: set[str]
) -> tuple[str | None, str]:
    """Finish what was begun; else the easiest problem, nearest in topic to the last one solved."""
    if not (unsolved := sorted(problems.keys() - solved)):
        return None, ""
    if begun := [name for name in unsolved if name in standings]:
        name = max(begun, key=lambda name: standings[name].latest)
        count = standings[name].attempts
        return name, f"you have made {count} {'attempts' if count > 1 else 'attempt'} at it"
    last = max(solved, key=lambda name: standings[name].latest, default=None)
    familiar = set(problems[last].tags) if last else {WARM_UP}

    def rank(name: str) -> tuple[int, int]:
        return LEVELS.index(problems[name].difficulty), -len(familiar & set(problems[name].tags))

    name = min(unsolved, key=rank)
    if last and (shared := sorted(familiar & set(problems[name].tags))):
        return name, f"like {last}, it is about {shared[0]}"
    return name, "it is among the easiest that are left" if last else "it is a good first problem"

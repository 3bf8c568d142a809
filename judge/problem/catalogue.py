"""Every problem that can be found, without reading its tests or code."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

import msgspec

from judge import __version__
from judge.core.definition import Definition, Difficulty
from judge.core.file_names import DEFINITION
from judge.core.findings import BrokenProblem, Finding
from judge.core.hashing import cache_key, digest_of
from judge.errors import JudgeError, UsageError, did_you_mean
from judge.problem.search import all_problems, is_package, is_zip
from judge.storage.cache import Cache
from judge.storage.problem_folders import is_library_checker
from judge.text.typed_yaml import MAX_BYTES, read_yaml


class Listing(msgspec.Struct, frozen=True):
    title: str
    difficulty: Difficulty | None
    tags: list[str]


def read_catalogue(folders: Sequence[Path]) -> dict[str, Listing | None]:
    """In order of id. A broken problem is None, and does not hide the rest."""
    cache, key = Cache.default(), cache_key("listings", __version__, [*map(Path.absolute, folders)])
    known = msgspec.json.decode(cache.read(key) or b"{}", type=dict[str, Listing])
    by_content: dict[str, Listing] = {}
    catalogue: dict[str, Listing | None] = {}
    for name, path in sorted(all_problems(folders).items()):
        try:
            if is_zip(path) or is_package(path) or is_library_checker(path):
                catalogue[name] = _read_listing(path)
                continue
            with open(path / DEFINITION, "rb") as file:
                digest = digest_of([file.read(MAX_BYTES + 1)])
            catalogue[name] = by_content[digest] = known.get(digest) or _read_listing(path)
        except (BrokenProblem, OSError):
            catalogue[name] = None
    if by_content != known:
        with contextlib.suppress(JudgeError):  # listing works without a cache too
            cache.replace(key, msgspec.json.encode(by_content))
    return catalogue


def _read_listing(path: Path) -> Listing:
    findings: list[Finding] = []
    if is_zip(path):
        from judge.problem.zipped import unpacked

        path = unpacked(path, only_text=True)
    if is_package(path):
        from judge.problem.icpc.loader import package_summary

        definition = package_summary(path, findings)
    elif is_library_checker(path):
        from judge.problem.library_checker.info import read_info, summary

        definition = summary(path, read_info(path))
    else:
        definition, _ = read_yaml(path / DEFINITION, Definition, findings)
    if findings:
        raise BrokenProblem(*findings)
    return Listing(definition.title, definition.difficulty, definition.tags)


def filtered(
    catalogue: dict[str, Listing | None], tags: Sequence[str], difficulty: str | None
) -> dict[str, Listing | None]:
    """Those that have all the tags, in any letter case, and the difficulty."""
    if not tags and not difficulty:
        return catalogue
    tags_of = {name: {tag.lower() for tag in it.tags} for name, it in catalogue.items() if it}
    known, wanted = sorted(set().union(*tags_of.values())), {tag.lower() for tag in tags}
    for tag in wanted.difference(known):
        remedy = did_you_mean(tag, known) or f" The tags are: {', '.join(known)}."
        raise UsageError(f"No problem has the tag '{tag}'.{remedy}")
    return {
        name: listing
        for name, listing in catalogue.items()
        if listing and wanted <= tags_of[name] and difficulty in (None, listing.difficulty)
    }

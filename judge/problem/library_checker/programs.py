"""A problem's programs, each with the headers that the project's own build would give it."""

import re
from pathlib import Path

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import Convention, JuryCode
from judge.core.source import Source
from judge.errors import UsageError
from judge.languages.library.includes import with_headers
from judge.problem.icpc.files import checked
from judge.problem.library_checker.info import Info, ListedSolution
from judge.storage.sources import read_source

REFERENCE = ListedSolution("correct.cpp")
COMMON = "common"
GRADER = "grader/grader.cpp"
MAIN = rb"\bmain\s*\(\s*int\s+(\w+)[^(){}]*\)\s*\{"


def common_files(folder: Path) -> dict[str, Path]:
    """What a copy of the problem must carry with it, by their paths in that copy."""
    common = _common_folder(folder.resolve())
    return (
        {f"{COMMON}/{it.name}": checked(common, it) for it in common.glob("*.h")} if common else {}
    )


def _common_folder(problem: Path) -> Path | None:
    places = (it / COMMON for it in (problem, *problem.parents[:2]))
    return next((it for it in places if (it / "testlib.h").is_file() and not it.is_symlink()), None)


class Programs:
    def __init__(self, folder: Path, info: Info) -> None:
        self._folder = folder
        self._real = folder.resolve()
        self._common = _common_folder(self._real)
        self._parameters = "".join(_definition(*it) for it in info.params.items()).encode()

    def referee(self, name: str) -> JuryCode:
        return JuryCode(self._folder / name, self._read(name), Convention.TESTLIB)

    def generator(self, name: str) -> JuryCode:
        """It is not shown the seed that the judge adds to its arguments, which some would hash."""
        code = self.referee(f"gen/{name}")
        content = re.sub(MAIN, rb"\g<0> --\1;", code.source.content, count=1)
        return JuryCode(code.file, code.source._replace(content=content), code.convention)

    def solution(self, listed: ListedSolution) -> Source:
        return self._read(f"sol/{listed.name}", has_grader=listed.function)

    def _read(self, name: str, has_grader: bool = False) -> Source:
        file = checked(self._folder, self._folder / name)
        search = [self._common] if self._common else []
        try:
            source = read_source(file)
            if file.suffix != ".cpp":
                return source
            if has_grader:
                grader = read_source(checked(self._folder, self._folder / GRADER))
                source = source._replace(helpers=grader.files, units=(grader.name,))
                search.append((self._real / GRADER).parent)
            supplied = {self._real / "params.h": self._parameters}
            source = with_headers(source, file.parent, search, self._why_refused, supplied)
        except UsageError as error:
            raise BrokenProblem(Finding(file, None, str(error))) from None
        found = {it.spelling for it in source.inclusions}
        if not self._common and b'"testlib.h"' in source.content and '"testlib.h"' not in found:
            message = "needs common/testlib.h. Keep the problem in its place in the repository."
            raise BrokenProblem(Finding(file, None, message))
        return source

    def _why_refused(self, file: Path) -> str | None:
        is_inside = any(file.is_relative_to(it) for it in (self._real, self._common) if it)
        return None if is_inside else "it lies outside the problem and common/."


def _definition(name: str, value: int | float | str) -> str:
    if isinstance(value, str):
        return f'#define {name} "{value}"\n'
    return f"#define {name} {'(long long)' if isinstance(value, int) else ''}{value}\n"

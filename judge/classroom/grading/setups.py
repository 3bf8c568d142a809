"""All that a result depends on besides the problem and the program: the judge and its tools."""

import functools
import os
from pathlib import Path

import judge
from judge.classroom.grading.jobs import Tools
from judge.core.hashing import cache_key
from judge.core.problem import Problem
from judge.errors import UsageError
from judge.languages.choose import language_named, language_of
from judge.languages.host import Host
from judge.languages.start import tool_fingerprint
from judge.languages.table import PYPY
from judge.storage.cache import file_digest


def tools_of(problem: Problem) -> Tools:
    """Those of its own programs."""
    programs = (
        *(problem.generators, *problem.generator_programs.values(), *problem.validators),
        *(*problem.checkers, problem.interactor),
    )
    sources = [problem.reference, *(it.source for it in programs if it)]
    suffixes = sorted({os.path.splitext(it.name)[1] for it in sources if it} - {""})
    return (*suffixes, PYPY.id) if problem.was_timed_on_pypy else tuple(suffixes)


@functools.cache
def judging_version() -> str:
    """The judge's own code, since its number stays the same from one release to the next."""
    files = sorted(Path(judge.__file__).parent.rglob("*.py"))
    return cache_key(judge.__version__, [file_digest(it) for it in files])


class Setups:
    """Looks at each tool once for each way in which config.yaml describes it."""

    def __init__(self, host: Host) -> None:
        self._fingerprint = functools.cache(functools.partial(tool_fingerprint, host=host))

    def of(self, tools: Tools) -> str:
        return cache_key(judging_version(), [(it, self._of_tool(it)) for it in tools])

    def _of_tool(self, tool: str) -> str:
        try:
            language = language_of(f"a{tool}") if tool.startswith(".") else language_named(tool)
            return self._fingerprint(language)
        except UsageError:
            return "missing"

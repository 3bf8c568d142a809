"""Turns a package's cases into tests, each with the settings in force where it lies."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from judge.core.findings import BrokenProblem, Finding
from judge.core.problem import CheckerScore, Settings, Test
from judge.problem.icpc.data import Case, Folder
from judge.problem.icpc.flags import rules_from
from judge.problem.icpc.schema import GroupFile, words

Lineage = Sequence[Folder]  # from data/ down to the folder in question


def nearest(lineage: Lineage, *keys: str, own: GroupFile | None = None) -> Any:
    """A setting comes from the nearest file, going upward, that has it under any of its names."""
    for settings in filter(None, [own, *(folder.own for folder in reversed(lineage))]):
        for key in keys:
            if (value := getattr(settings, key)) is not None:
                return value
    return None


def cases_in(lineage: Lineage) -> Iterator[tuple[Case, Lineage]]:
    """Those of the last folder, at any depth."""
    for member in lineage[-1].members:
        if isinstance(member, Folder):
            yield from cases_in([*lineage, member])
        else:
            yield member, lineage


class TestMaker:
    def __init__(self, flags: tuple[str, ...], has_checker: bool, needs_answers: bool) -> None:
        self._flags = flags
        self._has_checker = has_checker
        self._needs_answers = needs_answers
        self._first_with: dict[object, str] = {}

    def test(
        self,
        case: Case,
        lineage: Lineage,
        group: str,
        scores: tuple[float, float] = (1, 0),
        checker_score: CheckerScore = CheckerScore.FORBIDDEN,
    ) -> Test:
        def setting(*keys: str) -> Any:
            return nearest(lineage, *keys, own=case.own)

        if not case.answer and self._needs_answers:
            message = f"has no answer. Add {case.input.stem}.ans."
            raise BrokenProblem(Finding(case.input, None, message))
        if checker_score is CheckerScore.REQUIRED and not self._has_checker:
            message = "has no max_score, and no output validator gives scores. Add either."
            raise BrokenProblem(Finding(lineage[-1].file, None, message))
        arguments = words(setting("args"))
        flags = *self._flags, *words(setting("output_validator_args", "output_validator_flags"))
        try:
            rules = None if self._has_checker else rules_from(flags)
        except ValueError as error:
            raise BrokenProblem(Finding(_origin_of_flags(lineage), None, str(error))) from None
        for_inputs = _by_validator(setting("input_validator_args", "input_validator_flags"))
        settings = Settings(
            arguments, case.files, rules, flags, for_inputs, *scores, checker_score=checker_score
        )
        is_scored = self._has_checker and checker_score is not CheckerScore.FORBIDDEN
        run = case.identity, arguments, case.files, flags, is_scored and (scores, checker_score)
        first = self._first_with.setdefault(run, case.name)
        return Test(
            name=case.name,
            group=group,
            input=case.input,
            answer=case.answer or "",
            is_sample=case.name.startswith("sample/"),
            settings=settings,
            same_as=None if first == case.name else first,
            hint=case.hint.strip(),
        )


def _by_validator(value: Any) -> tuple[tuple[str, tuple[str, ...]], ...]:
    if not isinstance(value, dict):
        return (("", words(value)),)
    if value.keys() == {"name", "flags"}:
        return ((value["name"], words(value["flags"])),)
    return tuple((name, words(flags)) for name, flags in value.items())


def _origin_of_flags(lineage: Lineage) -> Path:
    keys = "output_validator_args", "output_validator_flags"
    files = [folder.file for folder in lineage if nearest([folder], *keys)]
    data = lineage[0].file.parent if lineage[0].own else lineage[0].file
    return files[-1] if files else data.parent / "problem.yaml"

"""A problem's task.md, as the parts of an English statement."""

import re
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import Sample
from judge.core.problem import Problem
from judge.problem.icpc.files import text_of_file
from judge.problem.library_checker.info import Info

TASK = "task.md"
SECTION = r"(?m)^## *@\{keyword\.(\w+)\}.*\n?"
EXAMPLE = r"@\{example\.(\w+)\}"
ESCAPED = r"(?<!\\)\\(?=[_*\[\]]|\\[#{}])"  # from Markdown, which their formulas pass through
FENCE = r"(?ms)^ *(```|~~~)[^\n]*\n(.*?)^ *\1[`~]* *$"


def with_text(problem: Problem, info: Info) -> Problem:
    """The samples have no outputs, which only the reference can give."""
    folder = problem.folder
    if not (folder / TASK).is_file():
        definition = replace(problem.definition, statement=f"This problem has no {TASK}.")
        return replace(problem, definition=definition)
    text = _with_parameters(_in_english(text_of_file(folder, folder / TASK)), info)
    parts: defaultdict[str, str] = defaultdict(str)
    notes: dict[str, str] = {}
    opening, *sections = re.split(SECTION, text)
    for keyword, body in [("statement", opening), *_pairs(sections)]:
        before, *examples = re.split(EXAMPLE, body)
        part = keyword if keyword in ("constraints", "input", "output") else "statement"
        parts[part] += _as_markdown(before) + "\n\n"
        notes |= {name: _as_markdown(note) for name, note in _pairs(examples)}
    inputs = {it.name: it.input for it in problem.tests if isinstance(it.input, Path)}
    rules = [it.strip() for it in re.split(r"(?m)^[-*] +", parts["constraints"])]
    definition = replace(
        problem.definition,
        statement=parts["statement"].strip(),
        input=parts["input"].strip(),
        output=parts["output"].strip(),
        constraints=[re.sub(r"\s*\n\s*(?:[-*] )?", " ", rule) for rule in rules if rule],
        samples=[
            Sample(text_of_file(folder, inputs[name]), note=note)
            for name, note in notes.items()
            if name in inputs and inputs[name].is_file()
        ],
    )
    return replace(problem, definition=definition, statement_file=folder / TASK)


def _pairs(items: list[str]) -> list[tuple[str, str]]:
    return list(zip(items[::2], items[1::2], strict=True))


def _in_english(text: str) -> str:
    """Or in Japanese, if that is all there is."""
    common, *marked = re.split(r"@\{lang\.(\w+)\}[ \t]*\n?", text)
    wanted = "en" if "@{lang.en}" in text else "ja"
    return common + "".join(part for mark, part in _pairs(marked) if mark in (wanted, "end"))


def _with_parameters(text: str, info: Info) -> str:
    values = {name: _in_tex(value) for name, value in info.params.items()}
    return re.sub(r"@\{param\.(\w+)\}", lambda found: values.get(found[1], found[1]), text)


def _in_tex(value: int | float | str) -> str:
    if not isinstance(value, int):
        return str(value)
    if round_number := re.fullmatch(r"(-?)([1-9])(0{5,})", str(value)):
        sign, digit, zeros = round_number.groups()
        factor = "" if digit == "1" else rf"{digit} \times "
        return f"{sign}{factor}10^{{{len(zeros)}}}"
    if value >= 1 << 16 and value.bit_count() == 1:
        return f"2^{{{value.bit_length() - 1}}}"
    return str(value)


def _as_markdown(text: str) -> str:
    """Their pages show formulas within code too, as in an input's layout. Ours do not."""

    def layout(fence: re.Match[str]) -> str:
        lines = [line.strip() for line in fence[2].splitlines() if line.strip()]
        return "\n> " + "\\\n> ".join(lines) + "\n" if "$" in fence[2] else fence[0]

    def span(code: re.Match[str]) -> str:
        return code[1] if "$" in code[1] else code[0]

    text = re.sub(r"\$[^$]+\$", lambda formula: re.sub(ESCAPED, "", formula[0]), text)
    text = re.sub(r"@\{keyword\.(\w+)\}", lambda found: found[1].capitalize(), text)
    return re.sub(r"`([^`\n]+)`", span, re.sub(FENCE, layout, text)).strip()

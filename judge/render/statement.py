"""A problem's statement for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from judge.problem.model import Problem
from judge.render.markdown import laid_out, markdown
from judge.render.rules import checking_in_words, limits_in_words
from judge.render.text import dialogue_lines, one_line, printable


def statement_as_text(problem: Problem) -> str:
    return laid_out(*_blocks(problem))


def _blocks(problem: Problem) -> Iterator[RenderableType]:
    definition = problem.definition
    labels = ", ".join(filter(None, [definition.difficulty, *definition.tags]))
    yield Text.assemble((one_line(definition.title), "bold"), "  ", (one_line(labels), "dim"))
    yield Text(limits_in_words(problem) + "\n", style="dim")
    yield markdown(definition.statement)
    yield from _section("Input", definition.input)
    yield from _section("Output", f"{definition.output}\n\n{checking_in_words(problem)}")
    yield from _section("Constraints", "\n".join(f"- {rule}" for rule in definition.constraints))
    for number, sample in enumerate(definition.samples, 1):
        parts = {"input": sample.input, "output": sample.output or ""}
        if problem.interactor:
            parts = {"dialogue": "\n".join(dialogue_lines(sample.dialogue.splitlines()))}
        for label, text in parts.items():
            yield _heading(f"Sample {number} {label}")
            yield Text(printable(text.rstrip("\n")))  # not indented, so that it can be copied
        if sample.note:
            yield Text()
            yield markdown(sample.note)
    scoring = [
        f"- `{group.name}`: {group.points:.4g} points. {group.note}"
        for group in problem.groups
        if group.points
    ]
    yield from _section("Scoring", "\n".join(scoring) if len(scoring) > 1 else "")


def _section(title: str, body: str) -> Iterator[RenderableType]:
    if body.strip():
        yield _heading(title, end="" if body.startswith("- ") else "\n")  # lists bring their own
        yield markdown(body)


def _heading(title: str, end: str = "\n") -> Text:
    return Text(f"\n{title}", style="bold", end=end)

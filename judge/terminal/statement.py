"""A problem's statement, hints and editorial for a terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from judge.core.calls import as_call
from judge.core.problem import Problem
from judge.core.wording import imports_in_words, scoring_in_words
from judge.terminal.markdown import laid_out, markdown, verbatim
from judge.terminal.rules import checking_in_words, limits_in_words
from judge.terminal.text import dialogue_lines, one_line


def statement_as_text(problem: Problem) -> str:
    return laid_out(*_blocks(problem))


def hints_as_text(problem: Problem, count: int) -> str:
    """The first `count` hints, and where to go from there."""
    hints = problem.definition.hints
    blocks: list[RenderableType] = []
    for number, hint in enumerate(hints[:count], 1):
        blocks += _section(problem, f"Hint {number} of {len(hints)}", hint)
    if count < len(hints):
        onward = "Run this again for the next hint."
    else:
        onward = "There are no more hints." if hints else "This problem has no hints."
        if problem.definition.editorial:
            onward += " Add --editorial for the whole method."
    return laid_out(*blocks, Text(f"\n{onward}", style="dim"))


def editorial_as_text(problem: Problem) -> str:
    title = f"{one_line(problem.definition.title)}: editorial"
    text = laid_out(*_section(problem, title, problem.definition.editorial))
    return text or "This problem has no editorial."


def _blocks(problem: Problem) -> Iterator[RenderableType]:
    definition = problem.definition
    labels = ", ".join(filter(None, [definition.difficulty, *definition.tags]))
    yield Text.assemble((one_line(definition.title), "bold"), "  ", (one_line(labels), "dim"))
    signature, imports = definition.signature, imports_in_words(definition.imports)
    yield Text(
        limits_in_words(problem) + ("\n" if imports else "; numpy is allowed\n"), style="dim"
    )
    yield markdown(definition.statement, problem.text_file.parent)
    for path in problem.downloads:
        yield verbatim(f"\n{path.as_uri()}")
    if signature:
        yield _heading("Function")
        yield verbatim(f"{signature}:")
    yield from _section(problem, "Imports", imports)
    yield from _section(problem, "Arguments" if signature else "Input", definition.input)
    checking = f"{definition.output}\n\n{checking_in_words(problem)}"
    heading = "Result" if signature else "Output"
    yield from _section(
        problem, heading if definition.output or signature else "Checking", checking
    )
    yield from _section(
        problem, "Constraints", "\n".join(f"- {rule}" for rule in definition.constraints)
    )
    for number, sample in enumerate(definition.samples, 1):
        parts = {"input": sample.input, "output": sample.output or ""}
        if problem.interactor or sample.dialogue:
            parts = {"dialogue": "\n".join(dialogue_lines(sample.dialogue.splitlines()))}
        elif signature:
            parts = {"": f">>> {as_call(signature, sample.input)}\n{parts['output']}"}
        for label, text in parts.items():
            yield _heading(f"Sample {number} {label}".strip())
            yield verbatim(text)
        if sample.note:
            yield Text()
            yield markdown(sample.note, problem.text_file.parent)
    yield from _section(problem, "Scoring", scoring_in_words(problem))
    if problem.credits:
        lines = (f"{label}: {one_line(text)}" for label, text in problem.credits)
        yield Text("\n" + "\n".join(lines), style="dim")


def _section(problem: Problem, title: str, body: str) -> Iterator[RenderableType]:
    if body.strip():
        yield _heading(title, end="" if body.startswith("- ") else "\n")  # lists bring their own
        yield markdown(body, problem.text_file.parent)


def _heading(title: str, end: str = "\n") -> Text:
    return Text(f"\n{title}", style="bold", end=end)

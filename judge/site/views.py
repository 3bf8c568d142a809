"""A problem and a set as templates see them. Nothing hidden is in here unless it was asked for."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from judge.core.calls import as_call
from judge.core.definition import ProblemLimits
from judge.core.problem import Problem
from judge.core.source import Source
from judge.core.wording import group_in_words, imports_in_words
from judge.engine.written import cleaned_text
from judge.problem.sets import ProblemSet
from judge.site.prose import Prose, data_url
from judge.storage.decoding import decoded
from judge.terminal.rules import checking_in_words, time_limit_of

SOLUTION_MARK = Markup("<!--solution-->")  # shows that a page holds one, whatever its template


class SampleText(NamedTuple):
    text: str
    download: str  # a URL


class SampleView(NamedTuple):
    input: SampleText
    output: SampleText
    call: str  # in a function problem, the input as a call
    dialogue: list[str]
    note: Markup


class GroupView(NamedTuple):
    name: str
    points: float
    test_count: int
    note: Markup


class ProblemView(NamedTuple):
    id: str
    url: str  # from the site's root
    title: str
    difficulty: str
    tags: list[str]
    weight: float | None
    limits: ProblemLimits
    seconds: float | None  # None if the time limit has yet to be measured
    is_interactive: bool
    statement: Markup
    signature: str
    imports: Markup
    input: Markup
    output: Markup
    checking: Markup
    constraints: list[Markup]
    samples: list[SampleView]
    groups: list[GroupView]
    hints: list[Markup]
    editorial: Markup
    reference: Markup
    downloads: tuple[Path, ...]
    credits: tuple[tuple[str, str], ...]


class SectionView(NamedTuple):
    title: str
    introduction: Markup
    problems: list[ProblemView]


class SetView(NamedTuple):
    title: str
    language: str
    introduction: Markup
    sections: list[SectionView]
    problems: list[ProblemView]
    tags: list[str]
    linked: dict[str, Path]  # the files that its texts link to, by their names in the site
    notes: list[str]  # on what its pages cannot show


def problem_view(
    problem: Problem, weight: float | None, prose: Prose, with_solutions: bool
) -> ProblemView:
    definition, signature = problem.definition, problem.definition.signature

    def html(text: str, path: str, is_inline: bool = False) -> Markup:
        line = None if problem.statement_file else problem.lines.get(path, 1)
        return prose.html(text, problem.text_file, line, is_inline, problem)

    group_places = {entry.name: place for place, entry in enumerate(definition.groups)}
    return ProblemView(
        id=problem.id,
        url=f"problems/{quote(problem.id)}.html",
        title=definition.title,
        difficulty=definition.difficulty or "",
        tags=definition.tags,
        weight=weight,
        limits=definition.limits,
        seconds=time_limit_of(problem),
        is_interactive=bool(problem.interactor) or any(it.dialogue for it in definition.samples),
        statement=html(definition.statement, "statement"),
        signature=str(signature or ""),
        imports=html(imports_in_words(definition.imports), "imports"),
        input=html(definition.input, "input"),
        output=html(definition.output, "output"),
        checking=html(checking_in_words(problem), "checker"),
        constraints=[
            html(rule, f"constraints.{place}", is_inline=True)
            for place, rule in enumerate(definition.constraints)
        ],
        samples=[
            SampleView(
                _sample_text(sample.input),
                _sample_text(sample.output or ""),
                as_call(signature, sample.input) if signature else "",
                sample.dialogue.splitlines(),
                html(sample.note, f"samples.{place}.note"),
            )
            for place, sample in enumerate(definition.samples)
        ],
        groups=[
            GroupView(
                group.name,
                group.points,
                len(group.tests),
                html(
                    group_in_words(group),
                    f"groups.{group_places.get(group.name)}.note",
                    is_inline=True,
                ),
            )
            for group in problem.groups
            if group.points
        ],
        hints=[html(hint, f"hints.{place}") for place, hint in enumerate(definition.hints)],
        editorial=_marked(html(definition.editorial, "editorial")) if with_solutions else Markup(),
        reference=_marked(_highlighted(problem.reference)) if with_solutions else Markup(),
        downloads=problem.downloads,
        credits=problem.credits,
    )


def set_view(chosen: ProblemSet, views: Mapping[Path, ProblemView], prose: Prose) -> SetView:
    """Of the set's problems, those in `views`."""
    file = chosen.file or Path()
    sections = [
        SectionView(
            part.title,
            prose.html(part.introduction, file, part.line),
            [views[folder] for folder in part.folders if folder in views],
        )
        for part in chosen.parts
    ]
    problems = [problem for section in sections for problem in section.problems]
    tags = sorted({tag for problem in problems for tag in problem.tags})
    introduction = prose.html(chosen.introduction, file, chosen.line)
    notes = list(dict.fromkeys(prose.notes))
    return SetView(
        chosen.title, chosen.language, introduction, sections, problems, tags, prose.files, notes
    )


def _marked(solution: Markup) -> Markup:
    return solution and SOLUTION_MARK + solution


def _sample_text(typed: str) -> SampleText:
    text = cleaned_text(typed)
    return SampleText(text, data_url("text/plain;charset=utf-8", text.encode()))


def _highlighted(source: Source | None) -> Markup:
    if not source:
        return Markup()
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import find_lexer_class_for_filename
    from pygments.lexers.special import TextLexer

    lexer = find_lexer_class_for_filename(source.name) or TextLexer
    code = decoded(source.content)
    return Markup(highlight(code, lexer(), HtmlFormatter(nowrap=True)))

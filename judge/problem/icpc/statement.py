"""A package's title, statement, samples and downloads."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import Sample
from judge.core.problem import Problem
from judge.problem.icpc.files import checked, entries, filled, first_present, text_of_file

KINDS = ("md", "tex", "txt", "pdf", "html")  # the best first
FIGURE_SUFFIXES = ("", ".png", ".jpg", ".jpeg", ".svg", ".pdf", ".PNG", ".JPG", ".PDF", ".eps")
MAX_DOWNLOAD_BYTES = 64 << 20
MAX_NOTES = 20
Fault = tuple[int | None, str]  # its line, if known, and what is wrong


def statement_files(root: Path) -> list[Path]:
    """The best first: in English, and as text."""
    folder = first_present(root, "statement", "problem_statement")
    ranked = [
        (found[1] not in (None, "en"), KINDS.index(found[2]), path)
        for path in (*(entries(folder) if folder else ()), *entries(root))
        if (found := re.fullmatch(rf"problem(?:\.([\w-]+))?\.({'|'.join(KINDS)})", path.name))
    ]
    return [path for *_, path in sorted(ranked) if path.is_file()]


def title_in_statement(root: Path) -> str:
    file = next((path for path in statement_files(root) if path.suffix == ".tex"), None)
    text = text_of_file(root, file) if file else ""
    if plain := re.search(r"%+ *plainproblemname:(.+)", text):
        return plain[1].strip()
    if not (
        named := re.search(r"(?m)^[^%\n]*\\problemname\{((?:[^{}]|\{[^{}]*\}){0,200})\}", text)
    ):
        return ""
    if not re.search(r"[\\{~$]", named[1]):
        return named[1].strip()
    from judge.text.latex.reading import latex_as_plain_text

    return latex_as_plain_text(named[1].replace(r"\problemyamlname", ""))


def with_text(problem: Problem) -> Problem:
    """Whatever the statement cannot show is added to the notes."""
    root, files = problem.folder, statement_files(problem.folder)
    text, faults = (
        _as_markdown(problem, files[0]) if files else ("This package has no statement.", [])
    )
    notes = [
        f"{files[0].relative_to(root)}{f':{line}' if line else ''}: {message}"
        for line, message in faults[:MAX_NOTES]
    ]
    if len(faults) > MAX_NOTES:
        notes.append(f"... and {len(faults) - MAX_NOTES} more like these.")
    documents = [path for path in files if path.suffix in (".pdf", ".html")][:1]
    downloads = [
        checked(root, path)
        for path in (*documents, *entries(root / "attachments"))
        if path.is_file() and path.stat().st_size <= MAX_DOWNLOAD_BYTES
    ]
    samples = list(_samples(root, bool(problem.interactor)))
    return replace(
        problem,
        definition=replace(problem.definition, statement=text, samples=samples),
        notes=(*problem.notes, *notes),
        statement_file=files[0] if files else None,
        downloads=tuple({path.name: path for path in downloads}.values()),
    )


def _as_markdown(problem: Problem, file: Path) -> tuple[str, list[Fault]]:
    assert problem.package
    root, constants = problem.folder, problem.package.constants
    if file.suffix in (".pdf", ".html"):
        return f"The statement is in the file `{file.name}`.", []
    text = text_of_file(root, file)
    if file.suffix == ".txt":
        return "".join(f"    {line}\n" for line in text.splitlines()), []
    if file.suffix == ".tex":
        text = re.sub(r"\\constant\{([\w.]+)\}", lambda it: constants.get(it[1], it[0]), text)
        return _from_latex(text, root, file.parent)
    from judge.text.markup import faults_in

    text = filled(text, {**constants, "nextsample": "", "remainingsamples": ""})
    text = re.sub(r"\[\^([\w-]+)\]", r"\\[\1\\]", text)  # footnotes stay where they are
    return text, [(offset + 1, message) for offset, message in faults_in(text, file.parent)]


def _from_latex(text: str, root: Path, folder: Path) -> tuple[str, list[Fault]]:
    from judge.text.figures import figure_fault
    from judge.text.latex.reading import NoFigure, read_latex
    from judge.text.markup import faults_in

    def find_figure(name: str) -> str:
        names = (name + suffix for suffix in FIGURE_SUFFIXES)
        found = next((it for it in names if os.path.isfile(folder / it)), name)
        if fault := figure_fault(found, folder):
            raise NoFigure(fault)
        return found

    def read_input(name: str) -> str | None:
        paths = (Path(os.path.realpath(folder / it)) for it in (f"{name}.tex", name))
        inside = (it for it in paths if it.is_relative_to(root.resolve()) and os.path.isfile(it))
        return text_of_file(root, path) if (path := next(inside, None)) else None

    markdown, gaps = read_latex(text, find_figure, read_input)
    uncommented = re.sub(r"(?<!\\)%.*", "", text)
    faults: list[Fault] = [(gap.line_in(uncommented), gap.message) for gap in gaps]
    return markdown, faults + [(None, message) for _, message in faults_in(markdown, folder)]


def _samples(root: Path, is_interactive: bool) -> Iterator[Sample]:
    files = {path.name: path for path in entries(root / "data/sample") if path.is_file()}

    def shown(stem: str, *suffixes: str) -> str:
        path = next((files[stem + it] for it in suffixes if stem + it in files), None)
        return text_of_file(root, path) if path else ""

    # Multi-pass problems have dialogues too, as has one whose interactor is missing.
    is_interactive = is_interactive or any(name.endswith(".interaction") for name in files)
    pattern = r"(.+)\.interaction" if is_interactive else r"(.+)\.in(?:\.statement)?"
    for stem in sorted({found[1] for name in files if (found := re.fullmatch(pattern, name))}):
        if is_interactive:
            yield Sample("", dialogue=shown(stem, ".interaction"))
        else:
            answer = shown(stem, ".ans.statement", ".out", ".ans")
            yield Sample(shown(stem, ".in.statement", ".in"), answer)

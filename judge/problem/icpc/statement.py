"""A package's title, statement, samples and downloads."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.core.definition import Sample
from judge.core.problem import Problem
from judge.problem.icpc.files import checked, entries, filled, first_present, text_of_file

KINDS = ("md", "tex", "txt", "pdf", "html")  # the best first
FIGURE_SUFFIXES = ("", ".png", ".jpg", ".jpeg", ".svg")
MAX_DOWNLOAD_BYTES = 64 << 20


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
    from pylatexenc.latex2text import LatexNodes2Text

    return str(LatexNodes2Text().latex_to_text(named[1])).strip()


def with_text(problem: Problem) -> Problem:
    root, files = problem.folder, statement_files(problem.folder)
    text = _as_markdown(problem, files[0]) if files else "This package has no statement."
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
        statement_file=files[0] if files else None,
        downloads=tuple({path.name: path for path in downloads}.values()),
    )


def _as_markdown(problem: Problem, file: Path) -> str:
    assert problem.package
    root, constants = problem.folder, problem.package.constants
    if file.suffix in (".pdf", ".html"):
        return f"The statement is in the file `{file.name}`."
    text = text_of_file(root, file)
    if file.suffix == ".txt":
        return "".join(f"    {line}\n" for line in text.splitlines())
    if file.suffix == ".md":
        text = filled(text, {**constants, "nextsample": "", "remainingsamples": ""})
        return re.sub(r"\[\^([\w-]+)\]", r"\\[\1\\]", text)  # footnotes stay where they are
    from judge.text.latex.reading import latex_to_markdown
    from judge.text.markup import figure_fault

    def find_figure(name: str) -> str | None:
        names = (name + suffix for suffix in FIGURE_SUFFIXES)
        return next((it for it in names if not figure_fault(it, file.parent)), None)

    def read_input(name: str) -> str | None:
        beside = {path.name: path for path in entries(file.parent) if path.is_file()}
        path = beside.get(f"{name}.tex") or beside.get(name)
        return text_of_file(root, path) if path else None

    text = re.sub(r"\\constant\{([\w.]+)\}", lambda found: constants.get(found[1], found[1]), text)
    return latex_to_markdown(text, find_figure, read_input)


def _samples(root: Path, is_interactive: bool) -> Iterator[Sample]:
    files = {path.name: path for path in entries(root / "data/sample") if path.is_file()}

    def shown(stem: str, *suffixes: str) -> str:
        path = next((files[stem + it] for it in suffixes if stem + it in files), None)
        return text_of_file(root, path) if path else ""

    pattern = r"(.+)\.interaction" if is_interactive else r"(.+)\.in(?:\.statement)?"
    for stem in sorted({found[1] for name in files if (found := re.fullmatch(pattern, name))}):
        if is_interactive:
            yield Sample("", dialogue=shown(stem, ".interaction"))
        else:
            answer = shown(stem, ".ans.statement", ".out", ".ans")
            yield Sample(shown(stem, ".in.statement", ".in"), answer)

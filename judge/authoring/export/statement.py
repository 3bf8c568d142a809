"""An exported package's statement, in LaTeX, with its figures."""

from pathlib import Path

from judge.core.problem import Problem
from judge.core.wording import imports_in_words, scoring_in_words, tolerance_in_words
from judge.text.figures import figure_fault, read_figure
from judge.text.latex.writing import escaped, markdown_to_latex
from judge.text.markup import faults_in

AS_LITERALS = "A sample's input has one argument on each line, and its output is the result."
PRINTABLE_FIGURES = ("image/png", "image/jpeg")


def statement_files(problem: Problem, notes: list[str]) -> dict[str, bytes]:
    definition = problem.definition
    files: dict[str, bytes] = {}

    def place_figure(name: str) -> str | None:
        if figure_fault(name, problem.folder) or not (figure := read_figure(problem.folder / name)):
            return None
        if figure.media_type not in PRINTABLE_FIGURES:
            notes.append(f"The figure {name} is left out, as LaTeX takes only PNG, JPEG and PDF.")
            return None
        suffix = Path(name).suffix.lower().replace(".pdf", ".png")  # which it has been drawn as
        files[placed := f"figure{len(files) + 1}{suffix}"] = figure.content
        return placed

    def as_latex(text: str) -> str:
        notes.extend(f"In the statement, {why}" for _, why in faults_in(text, problem.folder))
        return markdown_to_latex(text, place_figure)

    samples = enumerate(definition.samples, 1)
    signature = definition.signature
    sections = {
        "Function": f"```\n{signature}:\n```\n\n{AS_LITERALS}" if signature else "",
        "Imports": imports_in_words(definition.imports),
        "Input": definition.input,
        "Output": f"{definition.output}\n\n{tolerance_in_words(definition.checker, not signature)}",
        "Constraints": "\n".join(f"- {rule}" for rule in definition.constraints),
        "Scoring": scoring_in_words(problem),
        **{f"Note on sample {number}": sample.note for number, sample in samples},
    }
    title = " ".join(definition.title.split())
    parts = [f"%% plainproblemname: {title}\n\\problemname{{{escaped(title)}}}\n"]
    parts.append(as_latex(definition.statement))
    for heading, text in sections.items():
        if text.strip():
            parts.append(f"\\section*{{{heading}}}\n{as_latex(text)}")
    files["problem.en.tex"] = "\n".join(parts).encode()
    return {f"problem_statement/{name}": content for name, content in files.items()}

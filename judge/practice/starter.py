"""Files handed to the learner: a starter, or an old source. Nothing is ever overwritten."""

import contextlib
import re
import textwrap
import typing
from collections.abc import Iterator
from pathlib import Path

from judge.core.cells import is_notebook_name
from judge.core.problem import Problem
from judge.core.source import Source, file_name_for
from judge.errors import UsageError
from judge.languages.admission import DRIVEN, check_language
from judge.languages.language import Language
from judge.languages.table import PYTHON

if typing.TYPE_CHECKING:
    from judge.kit.values.signature import Signature

DOCSTRING_WIDTH = 84
ANNOTATION_IMPORTS = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    "npt": "import numpy.typing as npt",
    "ndarray": "from numpy import ndarray",
    "NDArray": "from numpy.typing import NDArray",
    "ArrayLike": "from numpy.typing import ArrayLike",
}


def starter_name(problem_id: str, language: Language) -> str:
    return file_name_for(problem_id, _suffix(language))


def starter_text(problem: Problem, language: Language, typed: str = "") -> str:
    """Empty for a language of the user's own. `typed` is how the user named the problem."""
    written_in = PYTHON if language.id in DRIVEN else language
    if text := problem.starters.get(written_in.id, problem.starters.get("")):
        return text
    from judge.text.templating import text_templates

    templates = text_templates("starter")
    signature = problem.definition.signature
    if (
        name := f"{'function' if signature else 'starter'}{_suffix(language)}.j2"
    ) not in templates.list_templates():
        return ""
    is_plain = re.fullmatch(r"\w[\w ./-]*|[./][\w./-]+", typed)  # so safe in any comment
    values: dict[str, object] = {
        "id": typed if is_plain else file_name_for(problem.id),
        "is_interactive": problem.interactor is not None,
        "files": problem.definition.files,
    }
    if signature:
        values |= _function_values(problem, signature)
    return templates.get_template(name).render(values)


def write_starter(problem: Problem, language: Language, path: Path | None, typed: str) -> Path:
    check_language(problem, language)
    path = path or Path(starter_name(problem.id, language))
    return write_new(path, starter_text(problem, language, typed).encode())


def restore_source(source: Source, attempt: int, path: Path | None) -> Path:
    """A source of several files becomes a folder."""
    main = Path(Path(source.name).name)
    if is_notebook_name(main.name):  # of which only the code was kept
        main = main.with_suffix(".py")
    if not source.helpers:
        return write_new(path or Path(f"{main.stem}-{attempt}{main.suffix}"), source.content)
    folder = path or Path(f"attempt-{attempt}")
    with _creating(folder):
        folder.mkdir()
        source.write_into(folder)
    return folder


def write_new(path: Path, content: bytes) -> Path:
    with _creating(path), open(path, "xb") as file:
        file.write(content)
    return path


@contextlib.contextmanager
def _creating(path: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise UsageError(
            f"{path} exists, and is left as it is. Choose a name with --out."
        ) from None
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}. Choose another --out.") from None


def _function_values(problem: Problem, signature: "Signature") -> dict[str, object]:
    from judge.core.calls import as_call

    definition, header = problem.definition, str(signature)
    words = set(re.findall(r"(?<![\w.])\w+", header.partition("(")[2]))
    imports = [line for word, line in ANNOTATION_IMPORTS.items() if word in words]
    if from_typing := sorted(words.intersection(typing.__all__)):
        imports.insert(0, f"from typing import {', '.join(from_typing)}")
    paragraphs = [textwrap.fill(definition.statement.strip().partition("\n\n")[0], DOCSTRING_WIDTH)]
    for sample in definition.samples[:1]:
        paragraphs.append(
            f">>> {as_call(signature, sample.input)}\n{(sample.output or '').strip()}"
        )
    docstring = "\n\n".join(paragraphs).replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    return {"imports": imports, "signature": header, "docstring": docstring}


def _suffix(language: Language) -> str:
    return (language.suffixes or PYTHON.suffixes)[0]

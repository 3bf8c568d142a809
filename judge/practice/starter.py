"""Files handed to the learner: a starter, or an old source. Nothing is ever overwritten."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path

from judge.core.problem import Problem
from judge.core.source import Source, file_name_for
from judge.errors import UsageError
from judge.languages.language import Language
from judge.languages.table import PYTHON


def starter_name(problem_id: str, language: Language) -> str:
    return file_name_for(problem_id, _suffix(language))


def starter_text(problem: Problem, language: Language, typed: str = "") -> str:
    """Empty for a language of the user's own. `typed` is how the user named the problem."""
    if text := problem.starters.get(language.id, problem.starters.get("")):
        return text
    from judge.text.templating import text_templates

    templates = text_templates("starter")
    if (name := f"starter{_suffix(language)}.j2") not in templates.list_templates():
        return ""
    is_plain = re.fullmatch(r"\w[\w ./-]*|[./][\w./-]+", typed)  # so safe in any comment
    values = {
        "id": typed if is_plain else file_name_for(problem.id),
        "is_interactive": problem.interactor is not None,
    }
    return templates.get_template(name).render(values)


def write_starter(problem: Problem, language: Language, path: Path | None, typed: str) -> Path:
    path = path or Path(starter_name(problem.id, language))
    return write_new(path, starter_text(problem, language, typed).encode())


def restore_source(source: Source, attempt: int, path: Path | None) -> Path:
    """A source of several files becomes a folder."""
    main = Path(Path(source.name).name)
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


def _suffix(language: Language) -> str:
    return (language.suffixes or PYTHON.suffixes)[0]

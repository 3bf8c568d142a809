"""Files handed to the learner: a starter, or an old source. Nothing is ever overwritten."""

from pathlib import Path

from judge import locations
from judge.errors import UsageError
from judge.languages.language import Language
from judge.languages.table import PYTHON
from judge.problem.model import Problem


def write_starter(problem: Problem, language: Language, path: Path | None) -> Path:
    import jinja2

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(locations.bundled("templates") / "starter"),
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    suffix = (language.suffixes or PYTHON.suffixes)[0]
    name = f"starter{suffix}.j2"
    # The id goes into a comment, which it must not be able to end.
    label = "".join(it if it.isalnum() or it in "_-." else "_" for it in problem.id)
    values = {"id": label, "is_interactive": problem.interactor is not None}
    text = templates.get_template(name).render(values) if name in templates.list_templates() else ""
    return write_new(path or Path(label + suffix), text.encode())


def write_new(path: Path, content: bytes) -> Path:
    try:
        with open(path, "xb") as file:
            file.write(content)
    except FileExistsError:
        raise UsageError(
            f"{path} exists, and is left as it is. Choose a name with --out."
        ) from None
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}. Choose another --out.") from None
    return path

"""Starts a problem from templates/problem/."""

import os
import re
from pathlib import Path

from judge.errors import UsageError
from judge.languages.admission import DRIVEN
from judge.languages.language import Language
from judge.text.templating import text_templates


def new_problem(problem_id: str, kind: str, parent: Path, language: Language) -> list[Path]:
    """Returns the files written. Never touches a folder that exists."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", problem_id):
        if problem_id and os.path.isdir(problem_id):
            raise UsageError(
                f"The folder {problem_id} holds no NAME.in with a NAME.out or NAME.ans. Name its "
                "tests so, or give an id to start from an example."
            )
        example = re.sub(r"[^a-z0-9]+", "_", problem_id.lower()).strip("_")[:64] or "two_sum"
        raise UsageError(
            f"'{problem_id}' cannot be an id. Use up to 64 of a-z, 0-9, _ and -, as in {example}."
        )
    folder = parent / problem_id
    if folder.exists():
        raise UsageError(f"{folder} exists already. Choose another id, or remove that folder.")
    templates = text_templates("problem")
    names = templates.list_templates()
    files = {
        name.removeprefix(f"{kind}/").removesuffix(".j2"): name
        for name in names
        if name.startswith(f"{kind}/")
    }
    reference = "reference.py"
    if language.id not in DRIVEN:
        if kind == "function":
            raise UsageError(
                "A function problem is in Python. Drop --lang, or choose another kind."
            )
        del files[f"solutions/{reference}"]
        reference = f"reference{language.suffixes[0]}"
        files[f"solutions/{reference}"] = f"references/{reference}.j2"
        if f"references/{reference}.j2" not in names:
            raise UsageError(
                f"There is no example in {language.name}. Drop --lang, and then list your own "
                "reference first under 'solutions'."
            )
    values = {"title": title_for(problem_id), "kind": kind, "reference": reference}
    for file, template in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(templates.get_template(template).render(values).encode())
    return [folder / file for file in files]


def title_for(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().title() or "Untitled"

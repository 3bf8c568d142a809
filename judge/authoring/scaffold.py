"""Starts a problem from templates/problem/."""

import re
from pathlib import Path

from judge.errors import UsageError
from judge.text.templating import text_templates


def new_problem(problem_id: str, kind: str, parent: Path) -> list[Path]:
    """Returns the files written. Never touches a folder that exists."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", problem_id):
        example = re.sub(r"[^a-z0-9]+", "_", problem_id.lower()).strip("_")[:64] or "two_sum"
        raise UsageError(
            f"'{problem_id}' cannot be an id. Use up to 64 of a-z, 0-9, _ and -, as in {example}."
        )
    folder = parent / problem_id
    if folder.exists():
        raise UsageError(f"{folder} exists already. Choose another id, or remove that folder.")
    templates = text_templates("problem")
    title = re.sub(r"[_-]+", " ", problem_id).title()
    written = []
    for name in templates.list_templates(filter_func=lambda name: name.startswith(f"{kind}/")):
        path = folder / name.removeprefix(f"{kind}/").removesuffix(".j2")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(templates.get_template(name).render(title=title).encode())
        written.append(path)
    return written

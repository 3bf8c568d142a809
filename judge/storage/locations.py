"""Where the judge keeps and finds its files."""

import os
from pathlib import Path

from judge.errors import UsageError

PACKAGE = Path(__file__).resolve().parent.parent


def bundled(name: str) -> Path:
    """The `problems` or `templates` folder: inside a wheel's package, or beside a checkout's."""
    in_wheel = PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


def cache_folder() -> Path:
    return _chosen_home("cache") or _usual("user_cache_path")


def data_folder() -> Path:
    """What cannot be made again lives here, apart from the cache."""
    return _chosen_home("") or _usual("user_data_path")


def config_file() -> Path:
    return (_chosen_home("") or _usual("user_config_path")) / "config.yaml"


def make_output_folder(out: Path, mode: int = 0o777) -> None:
    for path in out, *out.parents:
        if path.exists() and not path.is_dir():
            raise UsageError(f"{path} is a file. Name a folder after --out.")
    out.mkdir(mode, parents=True, exist_ok=True)


def _chosen_home(part: str) -> Path | None:
    home = os.environ.get("JUDGE_HOME")
    return Path(home, part).expanduser().absolute() if home else None


def _usual(kind: str) -> Path:
    import platformdirs

    folder: Path = getattr(platformdirs, kind)("judge", appauthor=False)
    return folder

"""Where the judge keeps and finds its files."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def bundled(name: str) -> Path:
    """The `problems` or `templates` folder: inside a wheel's package, or beside a checkout's."""
    in_wheel = PACKAGE / "bundled"
    return (in_wheel if in_wheel.is_dir() else PACKAGE.parent) / name


def cache_folder() -> Path:
    if home := os.environ.get("JUDGE_HOME"):
        return Path(home, "cache").expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("judge")


def data_folder() -> Path:
    """What cannot be made again lives here, apart from the cache."""
    if home := os.environ.get("JUDGE_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("judge")

"""What programs start with, on either runner."""

import os
import sys

from judge.storage import locations

FOR_EVERY_PROGRAM = (
    ("LANG", "C.UTF-8"),
    ("PYTHONUTF8", "1"),
    ("PYTHONSAFEPATH", "1"),  # a submission called random.py does not import itself
    ("OPENBLAS_NUM_THREADS", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
    ("VECLIB_MAXIMUM_THREADS", "1"),
)

if sys.platform == "win32":
    SYSTEM_PATH = os.environ.get("PATH", "")  # where libraries are found too
else:
    SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"


def search_path(first: str) -> str:
    return f"{first}{os.pathsep}{SYSTEM_PATH}"


def python_calling(module: str, *flags: str) -> list[str]:
    """Runs `main` of one of the judge's modules, installed or not, with what arguments follow."""
    bootstrap = (
        "import sys; sys.path.insert(0, sys.argv[1]); import judge; del sys.path[0]; "
        f"from {module} import main; main(*sys.argv[2:])"
    )
    return [sys.executable, *flags, "-c", bootstrap, str(locations.PACKAGE.parent)]

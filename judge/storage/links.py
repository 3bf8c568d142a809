"""A second name for a file or folder, also on Windows, where few users may make symbolic links."""

import os
import shutil
import sys
from pathlib import Path


def make_link(link: Path, target: str | Path) -> None:
    """A relative `target` starts at the link's folder. On Windows it must exist, on that disk."""
    if sys.platform != "win32":
        link.symlink_to(target)
    elif (real := link.parent / target).is_dir():
        shutil.copytree(real, link, copy_function=os.link)
    else:
        os.link(real, link)

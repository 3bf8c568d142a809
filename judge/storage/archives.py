"""Reads strangers' zip files: clutter is dropped, and what is unsafe is refused by name."""

import contextlib
import errno
import lzma
import os
import shutil
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from judge.errors import UsageError

MAX_ENTRIES = 200_000
MAX_BYTES = 4 << 30
MAX_RATIO, RATIO_FROM_BYTES = 200, 256 << 20
MAX_LINK_BYTES = 4096
NAME_IS_UTF8 = 0x800
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, ValueError)
CLUTTER = ("__MACOSX", ".DS_Store")


@contextlib.contextmanager
def open_zip(file: Path | BinaryIO) -> Iterator[zipfile.ZipFile]:
    """Damage that shows while the archive is being read is reported too."""
    path = file if isinstance(file, Path) else file.name
    try:
        with zipfile.ZipFile(file) as archive:
            yield archive
    except DAMAGE as error:
        message = f"{path} is not a whole zip file ({error}). Download it again."
        raise UsageError(message) from None
    except NotImplementedError as error:
        raise UsageError(f"{path} cannot be read ({error}). Unpack it yourself.") from None


def members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By relative path. A folder's ends in a slash."""
    found: dict[str, zipfile.ZipInfo] = {}
    for info in archive.infolist():
        name = _name_of(info)
        parts = PurePosixPath(name).parts
        if not parts or parts[-1].startswith("._") or set(parts) & set(CLUTTER):
            continue
        if name.startswith("/") or ".." in parts or parts[0].endswith(":"):
            raise _refusal(archive, name, "would be written outside its folder")
        if info.flag_bits & 1:
            raise UsageError(f"{archive.filename} needs a password. Unpack it yourself.")
        key = "/".join(parts) + "/" * name.endswith("/")
        if found.setdefault(key, info).CRC != info.CRC:
            raise _refusal(archive, name, "is there twice, with different contents")
    _check_size(archive, found)
    return found


def extract(archive: zipfile.ZipFile, chosen: dict[str, zipfile.ZipInfo], folder: Path) -> None:
    """Writes each member under the name given."""
    links: dict[str, str] = {}
    folder = Path(os.path.realpath(folder))
    for name, info in chosen.items():
        with _placing(archive, name):
            (folder / name if name.endswith("/") else (folder / name).parent).mkdir(
                0o700, True, True
            )
            if stat.S_ISLNK(info.external_attr >> 16):
                with archive.open(info) as member:
                    links[name] = os.fsdecode(member.read(MAX_LINK_BYTES))
            elif not name.endswith("/"):
                with archive.open(info) as member, open(folder / name, "xb") as file:
                    shutil.copyfileobj(member, file, 1 << 20)
    # Last of all, and where no folder is, so that nothing is ever written through a link.
    for name, target in links.items():
        with _placing(archive, name):
            (folder / name).symlink_to(target)
    for name in links:
        if not Path(os.path.realpath(folder / name)).is_relative_to(folder):
            raise _refusal(archive, name, f"is a link to {links[name]}, outside the archive")


def _name_of(info: zipfile.ZipInfo) -> str:
    name = info.filename.replace("\\", "/")
    if not info.flag_bits & NAME_IS_UTF8:  # macOS and Linux tools write UTF-8 without saying so
        with contextlib.suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _check_size(archive: zipfile.ZipFile, found: dict[str, zipfile.ZipInfo]) -> None:
    """Declared sizes can be trusted, since no member is ever read past its own."""
    if len(found) > MAX_ENTRIES:
        raise UsageError(f"{archive.filename} has over {MAX_ENTRIES} files. Unpack it yourself.")
    size = sum(info.file_size for info in found.values())
    allowed = max(RATIO_FROM_BYTES, MAX_RATIO * archive.start_dir)
    if size > min(MAX_BYTES, allowed):
        largest = max(found, key=lambda name: found[name].file_size)
        raise UsageError(
            f"{archive.filename} would expand to {size >> 20} MiB, with {largest} the largest "
            f"file. The limit is 4 GiB, or {MAX_RATIO} times its size. If you trust it, unpack it."
        )


@contextlib.contextmanager
def _placing(archive: zipfile.ZipFile, name: str) -> Iterator[None]:
    try:
        yield
    except (FileExistsError, NotADirectoryError, IsADirectoryError):
        raise _refusal(archive, name, "clashes with another entry") from None
    except (ValueError, RecursionError, FileNotFoundError):
        raise _refusal(archive, name, "is no valid name or link") from None
    except OSError as error:
        if error.errno in (errno.ENAMETOOLONG, errno.EINVAL, None):  # not the disk's fault
            raise _refusal(archive, name, "is damaged, or has too long a name") from None
        raise


def _refusal(archive: zipfile.ZipFile, name: str, fault: str) -> UsageError:
    return UsageError(f"{archive.filename} is refused: {name[:200]} {fault}. Zip it again without.")

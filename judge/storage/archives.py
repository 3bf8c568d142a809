"""Reads strangers' zip files: clutter is dropped, and what is unsafe is refused by name."""

import contextlib
import errno
import lzma
import os
import shutil
import stat
import struct
import sys
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from judge.errors import UsageError
from judge.storage.decoding import decoded
from judge.storage.links import make_link

MAX_ENTRIES = 200_000
MAX_BYTES = 4 << 30
MAX_RATIO, RATIO_FROM_BYTES = 200, 256 << 20
MAX_LINK_BYTES = 4096
NAME_IS_UTF8 = 0x800
NAME_ENCODINGS = ("cp437", "cp850", "cp852", "cp866", "gb18030", "big5", "cp932", "cp949")
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, ValueError)
CLUTTER = ("__MACOSX", ".DS_Store")


@contextlib.contextmanager
def open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    """Damage that shows while the archive is being read is reported too."""
    with damage_reported(str(path)), zipfile.ZipFile(path) as archive:
        yield archive


@contextlib.contextmanager
def damage_reported(archive: str) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        message = f"{archive} is not a whole zip file ({error}). Download it again."
        raise UsageError(message) from None
    except NotImplementedError as error:
        raise UsageError(f"{archive} cannot be read ({error}). Unpack it yourself.") from None


def members(
    archive: zipfile.ZipFile, encodings: tuple[str, ...] = ()
) -> dict[str, zipfile.ZipInfo]:
    """By relative path. A folder's ends in a slash. `encodings` are its names', if known."""
    found: dict[str, zipfile.ZipInfo] = {}
    old_names = _names_in_old_encoding(archive, encodings)
    for info in archive.infolist():
        name = old_names.get(info) or _saved_name(info).decode(errors="replace")
        name = name.replace("\\", "/")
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
        if sys.platform == "win32" and ":" in name:  # which would name a drive, or a hidden stream
            raise _refusal(archive, name, "has a colon in its name")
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
    targets = {name: (folder / name).parent / target for name, target in links.items()}

    def check_inside(name: str) -> None:
        if not Path(os.path.realpath(targets[name])).is_relative_to(folder):
            raise _refusal(archive, name, f"is a link to {links[name]}, outside the archive")

    for name in sorted(links, key=lambda name: not os.path.exists(targets[name])):
        with _placing(archive, name):
            if sys.platform == "win32":  # where making the link already reads its target
                check_inside(name)
            make_link(folder / name, links[name])
    for name in links:  # a later link may have changed where it leads
        check_inside(name)


def guessed_names(archive: zipfile.ZipFile, encodings: tuple[str, ...] = ()) -> list[str]:
    """Those that another encoding would spell otherwise."""
    return [] if len(encodings) == 1 else list(_names_in_old_encoding(archive, encodings).values())


def _saved_name(info: zipfile.ZipInfo) -> bytes:
    """macOS and Linux tools write UTF-8 without saying so, and Windows its console's encoding."""
    is_marked = info.flag_bits & NAME_IS_UTF8 or info.filename != info.orig_filename
    return info.filename.encode("utf-8" if is_marked else "cp437")


def _names_in_old_encoding(
    archive: zipfile.ZipFile, encodings: tuple[str, ...]
) -> dict[zipfile.ZipInfo, str]:
    """They are decoded together, since one alone is too short to tell its encoding by."""
    saved = {info: _saved_name(info) for info in archive.infolist()}
    old = {
        info: name.replace(b"\n", b" ")
        for info, name in saved.items()
        if name.decode(errors="ignore").encode() != name
    }
    text = decoded(b"\n".join(old.values()), encodings or NAME_ENCODINGS)
    return dict(zip(old, text.split("\n"), strict=False))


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

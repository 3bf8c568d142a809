"""Measuring and emptying a folder that a stranger's program has written to."""

import os

UNMEASURABLE = 1 << 62
FULL_BYTES = 1 << 20


def measure(folder: str, max_files: int) -> int:
    """The bytes in the folder, or UNMEASURABLE if its files are too many, too deep or closed."""
    size = count = 0
    unlisted = [folder]
    while unlisted:
        try:
            with os.scandir(unlisted.pop()) as entries:
                for entry in entries:
                    count += 1
                    if count > max_files:
                        return UNMEASURABLE
                    if entry.is_dir(follow_symlinks=False):
                        unlisted.append(entry.path)
                    else:
                        size += _size_if_present(entry)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError:
            return UNMEASURABLE
    return size


def is_full(folder: str) -> bool:
    disk = os.statvfs(folder)
    has_no_inodes = disk.f_files > 0 and disk.f_favail == 0
    return has_no_inodes or (disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < FULL_BYTES)


def _size_if_present(entry: os.DirEntry[str]) -> int:
    try:
        return entry.stat(follow_symlinks=False).st_size
    except FileNotFoundError:
        return 0


def empty(folder: str) -> None:
    """Delete the folder's content. Unlike rmtree, this copes with any depth and any modes."""
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry.path)
                continue
            os.chmod(entry.path, 0o700)
            for inner in list(os.scandir(entry.path)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner.path, 0o700)
                    os.rename(inner.path, f"{folder}/{os.urandom(8).hex()}")
                else:
                    os.unlink(inner.path)
            os.rmdir(entry.path)

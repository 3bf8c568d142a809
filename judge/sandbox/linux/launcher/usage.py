"""What a running program is using at this moment."""

import os

TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")


class Usage:
    def __init__(self) -> None:
        self.cpu_seconds = 0.0
        self.memory_bytes = 0
        self.threads = 0
        self.wants_to_run = False


def usage_of(pid: int, with_children: bool) -> Usage:
    usage = Usage()
    unvisited = [pid]
    while unvisited:
        process = f"/proc/{unvisited.pop()}"
        times = _read(f"{process}/stat").rpartition(b")")[2].split()[11:15]
        usage.cpu_seconds += sum(map(int, times)) / TICKS_PER_SECOND
        threads = _list(f"{process}/task")
        usage.threads += len(threads)
        memory = 0
        for thread in threads:  # the first one may have exited while the rest run on
            status = _read(f"{process}/task/{thread}/status")
            # Page tables and swapped pages are memory too, though not resident.
            memory = memory or sum(_kib(status, name) for name in (b"VmRSS", b"VmPTE", b"VmSwap"))
            usage.wants_to_run |= b"\nState:\tR" in status or b"\nState:\tD" in status
            if with_children:
                unvisited += map(int, _read(f"{process}/task/{thread}/children").split())
            elif memory and usage.wants_to_run:
                break
        usage.memory_bytes += memory * 1024
    return usage


def deleted_bytes(pid: int, folder: str, largest_file: int) -> int:
    """The size of files in `folder` that the program has deleted but still holds open or mapped."""
    sizes = {}
    for thread in _list(f"/proc/{pid}/task"):
        task = f"/proc/{pid}/task/{thread}"
        for fd in _list(f"{task}/fd"):
            try:
                status = os.stat(f"{task}/fd/{fd}")
                if status.st_nlink == 0 and os.readlink(f"{task}/fd/{fd}").startswith(folder):
                    sizes[status.st_ino] = status.st_size
            except OSError:
                continue
        mappings = _read(f"{task}/maps")
        for mapping in mappings.splitlines():
            if mapping.endswith(b"(deleted)") and os.fsencode(folder) in mapping:
                sizes.setdefault(int(mapping.split()[4]), largest_file)  # its size cannot be read
        if mappings:
            break
    return sum(sizes.values())


def _kib(status: bytes, name: bytes) -> int:
    value = status.partition(b"\n" + name + b":")[2].split(None, 1)
    return int(value[0]) if value else 0


# Processes and threads may end at any moment, and then use nothing.


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def _list(path: str) -> list[str]:
    try:
        return os.listdir(path)
    except OSError:
        return []

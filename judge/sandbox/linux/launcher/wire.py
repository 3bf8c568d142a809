"""Messages between the judge and a launcher. Programs never hold these sockets."""

from __future__ import annotations

import _socket
import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypedDict

    class Request(TypedDict):
        """All but the arguments, which change more often."""

        entry: str | None
        environment: tuple[tuple[str, str], ...]
        folder: str | None
        readable: tuple[str, ...]
        writable: tuple[str, ...]
        hidden: tuple[str, ...]
        may_spawn: bool
        pausing: tuple[int, bytes] | None  # for a build script: see executables.py
        pipes: list[int]  # which of the files are
        landlock_version: int
        seccomp_filter: bytes
        limits: dict[str, Any]

    class Reply(TypedDict, total=False):
        error: str | None
        exit_code: int
        cpu_seconds: float
        wall_seconds: float
        memory_bytes: int
        excess: str | None
        disk_was_full: bool


WITHOUT_REFERENCES = 2  # the version of marshal that writes equal values as equal bytes
CONTROL_FD = 3
MAX_FILES = 8
INT_BYTES = 4


def packed(value: Any) -> bytes:
    return marshal.dumps(value, WITHOUT_REFERENCES)


def send(channel: _socket.socket, message: Any, fds: Sequence[int] = ()) -> None:
    body = packed(message)
    packet = len(body).to_bytes(INT_BYTES) + body
    rights = b"".join(fd.to_bytes(INT_BYTES, sys.byteorder) for fd in fds)
    ancillary = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)] if fds else []
    sent = channel.sendmsg([packet], ancillary)
    if sent < len(packet):
        channel.sendall(packet[sent:])


def receive(channel: _socket.socket) -> tuple[Any, list[int]]:
    """The next message and the descriptors sent with it. Raises EOFError once the peer is gone."""
    room = _socket.CMSG_SPACE(MAX_FILES * INT_BYTES)
    header, ancillary, _, _ = channel.recvmsg(INT_BYTES, room, _socket.MSG_WAITALL)
    if not header:
        raise EOFError
    fds = [fd for _, _, rights in ancillary for fd in memoryview(rights).cast("i")]
    return marshal.loads(channel.recv(int.from_bytes(header), _socket.MSG_WAITALL)), fds

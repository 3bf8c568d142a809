"""Lets a build script run what it has made.

Landlock cannot tell whose file a chmod is for, so a confined chmod changes nothing. Instead the
kernel pauses each of the script's processes as it starts or ends a program, and the lane marks
all files in the script's folder as executable. No promise of confinement rests on this.
"""

from __future__ import annotations

import _socket
import ctypes
import os
import select
import stat
import struct

from judge.sandbox.linux.launcher import wire
from judge.sandbox.linux.launcher.confine import filter_program, libc

SET_MODE_FILTER, NEW_LISTENER, CONTINUE = 1, 8, 1
RECEIVE_PAUSE, END_PAUSE = ctypes.c_ulong(0xC0502100), ctypes.c_ulong(0xC0182101)
PAUSE_BYTES = 80


class Pauses:
    """Made before the fork. The child calls `begin`, and the lane everything else."""

    def __init__(self, seccomp_call: int, pausing_filter: bytes, folder: str) -> None:
        self._seccomp_call = seccomp_call
        self._instructions = ctypes.create_string_buffer(pausing_filter, len(pausing_filter))
        self._folder = folder
        self._lane_end, self._child_end = _socket.socketpair()
        self._listeners: list[int] = []  # none where a container has taken the only one

    def begin(self) -> None:
        program = filter_program(self._instructions)
        listener = libc.syscall(self._seccomp_call, SET_MODE_FILTER, NEW_LISTENER, program)
        wire.send(self._child_end, None, [listener] if listener >= 0 else [])

    def await_child(self) -> list[int]:
        """The descriptors that become readable when `serve` has work."""
        self._child_end.close()
        try:
            _, self._listeners = wire.receive(self._lane_end)
        except EOFError:
            pass  # it failed to start, and says why elsewhere
        finally:
            self._lane_end.close()
        return self._listeners

    def serve(self) -> None:
        """Lets a paused process go on, if there is one."""
        poller = select.poll()
        for listener in self._listeners:
            poller.register(listener, select.POLLIN)
        for listener, events in poller.poll(0):
            pause = ctypes.create_string_buffer(PAUSE_BYTES)
            if events & select.POLLIN and libc.ioctl(listener, RECEIVE_PAUSE, pause) == 0:
                _mark_executable(self._folder)
                (pause_id,) = struct.unpack_from("Q", pause)
                libc.ioctl(listener, END_PAUSE, struct.pack("QqiI", pause_id, 0, 0, CONTINUE))

    def close(self) -> None:
        for listener in self._listeners:
            os.close(listener)


def _mark_executable(folder: str) -> None:
    """Follows no link, even one that is swapped in meanwhile."""
    try:
        for _, _, names, parent in os.fwalk(folder):
            for name in names:
                _mark_file(name, parent)
    except (OSError, RecursionError):
        pass  # the folder is too deep to walk, and the lane must live to end the script


def _mark_file(name: str, parent: int) -> None:
    try:
        file = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=parent)
    except OSError:
        return
    try:
        if not (mode := os.fstat(file).st_mode) & stat.S_IXUSR:
            os.fchmod(file, mode | stat.S_IXUSR)
    finally:
        os.close(file)

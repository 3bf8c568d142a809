"""Calls a function in a new interpreter, with further files as descriptors 3 and up."""

import marshal
import os
import sys

FIRST_FURTHER_FD = 3


def main(request: str) -> None:
    with open(request, "rb") as file:
        function, arguments, tickets = marshal.load(file)
    os.remove(request)
    _put_in_place([_redeemed(ticket) for ticket in tickets])
    module, _, name = function.partition(":")
    __import__(module)
    getattr(sys.modules[module], name)(*arguments)


def _redeemed(ticket: int) -> int:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.open_osfhandle(ticket, os.O_RDWR | os.O_BINARY)
    return ticket


def _put_in_place(fds: list[int]) -> None:
    for place in range(len(fds)):
        target = FIRST_FURTHER_FD + place
        if fds[place] == target:
            continue
        if target in fds:  # a later file is in the way
            fds[fds.index(target)] = os.dup(target)
        os.dup2(fds[place], target)
        os.close(fds[place])
        fds[place] = target

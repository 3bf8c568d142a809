"""This system's way to start, measure and kill a process."""

import sys

if sys.platform == "win32":
    from judge.sandbox.portable.windows import DETACHED_FLAGS, Process
else:
    from judge.sandbox.portable.posix import DETACHED_FLAGS, Process

__all__ = ["DETACHED_FLAGS", "Process"]

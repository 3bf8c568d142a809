"""A large stack for programs on Linux and macOS, where it is laid out as they start."""

import resource
from collections.abc import Sequence

STACK_BYTES = 1 << 30  # in effect, the memory limit is the stack's limit


def after_raising_the_stack(argv: Sequence[str], *other_limits: str) -> list[str]:
    """A command that sets limits, given as options of `ulimit`, and then becomes `argv`."""
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    stack = STACK_BYTES if hard == resource.RLIM_INFINITY else min(STACK_BYTES, hard)
    limits = f"-S -s {stack // 1024}", *other_limits
    script = "".join(f"ulimit {limit} 2>&-; " for limit in limits)
    return ["/bin/sh", "-c", f'{script}exec "$@"', "sh", *argv]

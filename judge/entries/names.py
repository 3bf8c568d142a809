"""A program that prints what each dotted name on its stdin stands for."""

import builtins
import contextlib
import importlib.util
import pkgutil
import sys
import types


def kind_of(name: str) -> str:
    first = name.partition(".")[0]
    if hasattr(builtins, first):
        name = f"builtins.{name}"
    elif not importlib.util.find_spec(first):
        return "absent"
    if "." not in name:
        return "fine"
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return "unknown"
    owner = pkgutil.resolve_name(name.rpartition(".")[0])
    return "fine" if isinstance(owner, types.ModuleType) else "method"


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        kinds = [kind_of(name) for name in sys.stdin.read().split()]
    print(*kinds)

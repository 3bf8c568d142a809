"""Imports a problem's Python file."""

import os
import sys
from collections.abc import Callable
from typing import Any


def function_in(path: str, name: str) -> Callable[..., Any]:
    folder, file = os.path.split(path)
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    module = __import__(file.removesuffix(".py"))
    if not callable(function := getattr(module, name, None)):
        raise LookupError(f"{file} has no function '{name}'")
    return function  # type: ignore[no-any-return]

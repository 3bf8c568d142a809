"""Compiles a Python file. The launcher holds this module, so it imports only what is built in."""

import marshal
import os
import sys
from _frozen_importlib_external import decode_source


def check_syntax(path: str) -> None:
    """Write the file's bytecode to stdout, or its syntax error to stderr."""
    try:
        with open(path, "rb") as file:
            source = file.read()
        code = compile(source, path, "exec", dont_inherit=True)
        if not source.isascii():
            decode_source(source)  # `compile` overlooks bad bytes in comments; `python` does not
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.stderr.flush()
        os._exit(1)
    sys.stdout.buffer.write(marshal.dumps(code))
    sys.stdout.flush()
    os._exit(0)

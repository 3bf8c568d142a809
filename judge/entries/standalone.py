"""Runs a problem's functions as ICPC validators. An exported package carries a copy of the kit.

Arguments: the task, as JSON its one setting and a function problem's signature, the function's
file, then those of the format.
"""

import json
import os
import sys
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import BinaryIO

from judge.entries.loading import function_in
from judge.kit import tasks
from judge.kit.dialogue import Dialogue
from judge.kit.layout import first_misplaced
from judge.kit.protocol import DONE, REFUSED
from judge.kit.tokens import Rules, quoted, tokens_match
from judge.kit.values.signature import Signature
from judge.kit.values.tasks import why_unequal


def first_mismatch(answer: bytes, output: bytes, rules: Rules) -> str | None:
    for number, (expected, got) in enumerate(zip_longest(answer.split(), output.split()), 1):
        if expected is None or got is None:
            return "The output ends early." if got is None else "The output goes on too long."
        if not tokens_match(expected, got, rules):
            return f"Value {number}: expected {quoted(expected)}, got {quoted(got)}."
    if rules.same_layout and (found := first_misplaced(answer.split(b"\n"), output.split(b"\n"))):
        return found.message
    return None


def main(stdout: BinaryIO, task: str, setting: str, path: str, *arguments: str) -> int:
    sys.stdout = sys.stderr  # in a dialogue, the real one leads to the program
    value, signature = json.loads(setting)
    if task == "validate":
        text = sys.stdin.buffer.read().decode(errors="replace")
        group = dict(pairwise(arguments)).get("--group", "")
        reason = tasks.why_invalid(function_in(path, task), text, signature, group)
        print(reason or "", flush=True)
        return REFUSED if reason else DONE
    test_input, answer = (Path(file).read_bytes() for file in arguments[:2])
    if task == "compare" and signature:
        reason = why_unequal(Signature(signature), Rules(**value), sys.stdin.buffer.read(), answer)
    elif task == "compare":
        reason = first_mismatch(answer, sys.stdin.buffer.read(), Rules(**value))
    elif task == "check":
        checker = function_in(path, task)
        reason = tasks.why_wrong(
            checker, value, test_input, sys.stdin.buffer.read(), answer, signature
        )
    else:
        program = Dialogue(sys.stdin.buffer, stdout, value)
        reason = tasks.why_rejected(function_in(path, task), test_input, program)
    if reason:
        Path(arguments[2], "judgemessage.txt").write_text(reason, "utf-8", "backslashreplace")
    return REFUSED if reason else DONE


if __name__ == "__main__":
    with open(1, "wb", buffering=0) as unbuffered:
        # A dialogue closes stdout, which a clean exit would flush.
        os._exit(main(unbuffered, *sys.argv[1:]))

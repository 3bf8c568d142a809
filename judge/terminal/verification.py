"""What `judge verify` prints."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from judge.authoring.verify.results import Verification
from judge.core.report_json import SCHEMA
from judge.terminal.text import bold, counted, dim, one_line, printable, status, wrapped


def verifications_as_json(verifications: Sequence[Verification]) -> str:
    problems = [
        msgspec.to_builtins(msgspec.structs.replace(verification, findings=()))
        | {"findings": [it._asdict() | {"file": str(it.file)} for it in verification.findings]}
        for verification in verifications
    ]
    is_sound = not any(verification.findings for verification in verifications)
    return json.dumps({"schema": SCHEMA, "sound": is_sound, "problems": problems})


def verification_as_text(verification: Verification) -> str:
    count = len(verification.findings)
    outcome = status(counted(count, "finding") if count else "sound", not count)
    tests = verification.test_count
    size = f"{counted(tests, 'test')}, {verification.time_limit_seconds:g} s limit"
    lines = [f"{bold(one_line(verification.problem))}: {outcome}"]
    if verification.test_count:
        lines[0] += dim(f" ({size})")
    lines += _table(verification)
    for skipped in verification.skipped:
        lines += map(dim, wrapped(one_line(f"Skipped {skipped.file}. {skipped.reason}"), "  "))
    for file, line, message in verification.findings:
        summary, *details = printable(message).split("\n")
        place = one_line(f"{_shortest(file)}{f':{line}' if line else ''}")
        lines += ["", f"  {bold(place)}", *wrapped(summary, "    ")]
        lines += (f"      {detail}" for detail in details)
    for note in verification.notes:
        lines += map(dim, wrapped(f"Note: {printable(note)}", "  "))
    return "\n".join(lines)


def _table(verification: Verification) -> Iterator[str]:
    if not verification.solutions:
        return
    width = max(len(one_line(row.file)) for row in verification.solutions)
    labels = {name: one_line(name.removeprefix("secret/")).ljust(3) for name in verification.groups}
    expected_width = max(6, *(len(row.expected) + 2 for row in verification.solutions))
    yield dim(f"  {'':{width}}  {'expect':{expected_width}}  {'  '.join(labels.values())}     time")
    for row in verification.solutions:
        cells = "  ".join((row.groups[name] or "-").ljust(len(it)) for name, it in labels.items())
        mark = f"{row.expected}{'' if row.is_sound else ' !'}".ljust(expected_width)
        file = one_line(row.file).ljust(width)
        yield f"  {file}  {status(mark, row.is_sound)}  {cells}  {row.cpu_seconds:5.2f} s"


def _shortest(file: Path) -> str:
    try:
        return min(str(file), os.path.relpath(file), key=len)
    except ValueError:  # it is on another drive
        return str(file)

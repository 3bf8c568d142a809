"""What `judge verify` prints."""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from judge.authoring.verify import Verification
from judge.render.report_json import SCHEMA
from judge.render.text import bold, dim, one_line, printable, status, wrapped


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
    outcome = status(f"{count} finding{'s' * (count > 1)}" if count else "sound", not count)
    tests = verification.test_count
    size = f"{tests} test{'s' * (tests != 1)}, {verification.time_limit_seconds:g} s limit"
    lines = [f"{bold(one_line(verification.problem))}: {outcome}"]
    if verification.test_count:
        lines[0] += dim(f" ({size})")
    lines += _table(verification)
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
    columns = {name: max(3, len(name)) for name in verification.groups}
    names = "  ".join(name.ljust(size) for name, size in columns.items())
    yield dim(f"  {'':{width}}  expect  {names}     time")
    for row in verification.solutions:
        cells = "  ".join(row.groups[name].ljust(size) for name, size in columns.items())
        expected = status(f"{row.expected}{'' if row.is_sound else ' !'}".ljust(6), row.is_sound)
        yield f"  {one_line(row.file):{width}}  {expected}  {cells}  {row.cpu_seconds:5.2f} s"


def _shortest(file: Path) -> str:
    return min(str(file), os.path.relpath(file), key=len)

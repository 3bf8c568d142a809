"""A report for scripts. docs/judging.md lists the fields."""

import json
from typing import Any

import msgspec

SCHEMA = 1


def report_as_json(report: msgspec.Struct) -> str:
    return json.dumps(report_fields(report))  # ASCII only, so nothing in it can act on a terminal


def report_fields(report: msgspec.Struct) -> dict[str, Any]:
    fields: dict[str, Any] = {"schema": SCHEMA, **msgspec.to_builtins(report)}
    for scored in (fields, *fields["groups"]) if "groups" in fields else ():
        for key in "score", "max_score":
            if scored[key] == int(scored[key]):
                scored[key] = int(scored[key])
    return fields

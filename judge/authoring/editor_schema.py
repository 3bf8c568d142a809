"""problem.yaml's JSON Schema, for editors."""

from typing import Any

import msgspec

from judge.core.definition import Definition


def json_schema() -> dict[str, Any]:
    schema: dict[str, Any] = _as_typed(msgspec.json.schema(Definition))
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _as_typed(node: Any) -> Any:
    """An editor's YAML reader sees `output: 5` as a number, where the judge sees text."""
    if isinstance(node, list):
        return [_as_typed(item) for item in node]
    if not isinstance(node, dict):
        return node
    if node.get("type") == "string":
        return node | {"type": ["string", "number", "boolean"]}
    return {key: _as_typed(value) for key, value in node.items()}

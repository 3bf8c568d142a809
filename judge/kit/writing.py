"""Helpers for generators."""

from collections.abc import Iterable


def join_lines(*rows: object, decimals: int = 6) -> str:
    """An input with a line per argument. The values of a list are joined with spaces.

    Reals get at most `decimals` decimals, and never an exponent.
    """

    def written(value: object) -> str:
        if not isinstance(value, float):
            return str(value)
        text = f"{value:z.{decimals}f}"
        return text.rstrip("0").rstrip(".") if decimals else text

    def line(row: object) -> str:
        if isinstance(row, Iterable) and not isinstance(row, str):
            return " ".join(map(written, row))
        return written(row)

    return "".join(f"{line(row)}\n" for row in rows)

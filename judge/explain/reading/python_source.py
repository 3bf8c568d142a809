"""Slips that can be seen in a Python source."""

import ast
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from judge.core.report import Cause
from judge.explain.edits.edit import Replacement
from judge.explain.edits.python.tree import Located, Tree, called
from judge.explain.reading.outputs import integer_mismatches
from judge.explain.reading.scene import Scene, Slip, Standing

Node = TypeVar("Node", bound=ast.AST)

CHANGING = ("append", "extend", "insert", "remove", "sort", "reverse", "clear", "add", "update")
RESIZING = ("append", "insert", "remove", "pop")
COPYING = ("replace", "strip", "lstrip", "rstrip", "lower", "upper", "reshape", "astype")


class Script(NamedTuple):
    """A scene whose source has been parsed."""

    scene: Scene
    tree: Tree

    def all(self, kind: type[Node], within: ast.AST | None = None) -> list[Node]:
        return [node for node in ast.walk(within or self.tree.module) if isinstance(node, kind)]

    def slip(self, node: Located, kind: str, message: str, standing: Standing, new: str) -> Slip:
        """One that is undone by writing `new` in the node's place."""
        undoing = (Replacement(*self.tree.span(node), new),)
        return Slip(Cause(kind, node.lineno, message), standing, undoing)


def slips(script: Script) -> Iterator[Slip]:
    for read in (
        _shared_rows,
        _changed_while_looping,
        _none_as_value,
        _result_dropped,
        _return_in_loop,
        _shared_list,
        _numbers_as_text,
        _through_float,
        _divisor_unbracketed,
        _covariance_of_rows,
        _order_lost,
    ):
        yield from read(script)


def _shared_rows(script: Script) -> Iterator[Slip]:
    for node in script.all(ast.BinOp):
        for rows, count in (node.left, node.right), (node.right, node.left):
            match node.op, rows:
                case ast.Mult(), ast.List(elts=[row]) if _is_container(row):
                    message = (
                        "`*` repeats one and the same list, so writing to one row changes them all. "
                        "Make each row anew: `[... for _ in range(...)]`."
                    )
                    new = f"[{script.tree.of(row)} for _ in range({script.tree.of(count)})]"
                    yield script.slip(node, "aliasing", message, Standing.HARMLESS, new)


def _is_container(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.Mult(), right):
            return _is_container(left) or _is_container(right)
        case ast.Call(func=ast.Name("list" | "set" | "dict")):
            return True
    return isinstance(node, ast.List | ast.ListComp | ast.Dict | ast.Set)


def _changed_while_looping(script: Script) -> Iterator[Slip]:
    for loop in script.all(ast.For):
        if not isinstance(loop.iter, ast.Name):
            continue
        name = loop.iter.id
        changes = {f"{name}.{method}" for method in RESIZING}
        if any(script.tree.of(call.func) in changes for call in script.all(ast.Call, loop)):
            message = (
                f"This loop changes `{name}` while going through it, so it skips or repeats items. "
                "Loop over a copy, or build a new list."
            )
            yield script.slip(
                loop.iter, "changed_in_loop", message, Standing.HARMLESS, f"list({name})"
            )


def _none_as_value(script: Script) -> Iterator[Slip]:
    runs = [failed.run for failed in script.scene.failures]
    if not any(
        "None" in run.output + run.result.message and "None" not in run.expected for run in runs
    ):
        return
    users: list[ast.Assign | ast.Return] = [*script.all(ast.Assign), *script.all(ast.Return)]
    for node in users:
        match node.value:
            case ast.Call(func=ast.Attribute(ast.Name(owner), method)) as call if (
                method in CHANGING and owner not in ("np", "numpy", "self")
            ):
                message = (
                    f"`{method}` changes `{owner}` in place and gives None, which this line takes "
                    f"for the result. Call it on a line of its own, and then use `{owner}`."
                )
                new = f"({script.tree.of(call)} or {owner})"
                yield script.slip(call, "none", message, Standing.PROVEN, new)


def _result_dropped(script: Script) -> Iterator[Slip]:
    for statement in script.all(ast.Expr):
        text = script.tree.of(statement)
        message = "This computes a new value and drops it. Assign the result."
        match statement.value:
            case ast.Call(
                ast.Name("sorted" | "list" | "tuple" | "int"), [ast.Name(name), *_]
            ) | ast.BinOp(ast.Name(name)):
                new = f"{name} = {text}"
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in COPYING:
                new = f"{name} = {text}"
            case ast.Compare(left, [ast.Eq()], [right]):
                message = "`==` compares, and changes nothing. Assign with `=`."
                new = f"{script.tree.of(left)} = {script.tree.of(right)}"
            case ast.Attribute(attr=method) if method in CHANGING:
                message, new = f"This names `{method}` without calling it. Add `()`.", f"{text}()"
            case _:
                continue
        yield script.slip(statement, "no_effect", message, Standing.HARMLESS, new)


def _return_in_loop(script: Script) -> Iterator[Slip]:
    message = (
        "This `return` ends the loop in its first round, so the later items are never looked at. "
        "Move it after the loop."
    )
    loops: list[ast.For | ast.While] = [*script.all(ast.For), *script.all(ast.While)]
    for loop in loops:
        last = loop.body[-1]
        while isinstance(last, ast.If) and last.orelse:
            last = last.orelse[-1]
        if isinstance(last, ast.Return) and not script.all(ast.Continue, loop):
            moved = f"pass\n{' ' * loop.col_offset}{script.tree.of(last)}"
            yield script.slip(last, "early_return", message, Standing.BOLD, moved)


def _shared_list(script: Script) -> Iterator[Slip]:
    written = [it.value for it in script.all(ast.Subscript) if isinstance(it.ctx, ast.Store)]
    written += [it.value for it in script.all(ast.Attribute) if it.attr in (*CHANGING, "pop")]
    changed = {node.id for node in written if isinstance(node, ast.Name)}
    for node in script.all(ast.Assign):
        match node:
            case ast.Assign([ast.Name(new)], ast.Name(old)) if changed & {new, old}:
                message = (
                    f"This makes `{new}` another name for `{old}`, so a change to one changes both. "
                    f"Copy it: `{old}.copy()`."
                )
                yield script.slip(node.value, "aliasing", message, Standing.BOLD, f"{old}.copy()")


def _numbers_as_text(script: Script) -> Iterator[Slip]:
    message = "`input` gives text, which is added and compared as text. Convert it with `int`."
    for node in script.all(ast.Assign):
        text = script.tree.of(node.value)
        if text in ("input()", "input().strip()"):
            yield script.slip(node.value, "text", message, Standing.BOLD, f"int({text})")
        elif text.startswith("input()") and called(node.value) == "split":
            yield script.slip(node.value, "text", message, Standing.BOLD, f"list(map(int, {text}))")


def _through_float(script: Script) -> Iterator[Slip]:
    too_large = any("too large" in failed.run.result.message for failed in script.scene.failures)
    if not too_large and not any(abs(it) > 2**53 for it, _ in integer_mismatches(script.scene)):
        return
    keeps = "a float, which keeps only about 16 digits"
    for node in script.all(ast.BinOp):
        if isinstance(node.op, ast.Div):
            new = f"({script.tree.of(node.left)}) // ({script.tree.of(node.right)})"
            message = f"`/` gives {keeps}. Divide integers with `//`."
            yield script.slip(node, "precision", message, Standing.HARMLESS, new)
    for name in script.all(ast.Name):
        if name.id == "float":
            message = f"This makes {keeps}. Use `int`, which keeps them all."
            yield script.slip(name, "precision", message, Standing.HARMLESS, "int")


def _divisor_unbracketed(script: Script) -> Iterator[Slip]:
    for node in script.all(ast.BinOp):
        match node:
            case ast.BinOp(ast.BinOp(_, ast.Div(), divisor), ast.Mult(), factor):
                start, end = script.tree.span(divisor)[0], script.tree.span(node)[1]
                message = (
                    f"This divides by `{script.tree.of(divisor)}` alone, and then multiplies by "
                    f"`{script.tree.of(factor)}`. Put brackets around the whole divisor."
                )
                brackets = Replacement(start, start, "("), Replacement(end, end, ")")
                yield Slip(Cause("precedence", node.lineno, message), Standing.BOLD, brackets)


def _covariance_of_rows(script: Script) -> Iterator[Slip]:
    for call in script.all(ast.Call):
        if called(call) in ("cov", "corrcoef") and "rowvar" not in (text := script.tree.of(call)):
            message = (
                f"`{called(call)}` takes each row for a variable, and here the variables are the "
                "columns. Pass `rowvar=False`."
            )
            yield script.slip(call, "shape", message, Standing.BOLD, f"{text[:-1]}, rowvar=False)")


def _order_lost(script: Script) -> Iterator[Slip]:
    message = "A set forgets the order of its items. Keep them in a list, or as the keys of a dict."
    for call in script.all(ast.Call):
        match call:
            case ast.Call(ast.Name("set"), [items]):
                new = f"dict.fromkeys({script.tree.of(items)})"
                yield script.slip(call, "order", message, Standing.BOLD, new)

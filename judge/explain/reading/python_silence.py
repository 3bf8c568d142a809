"""Why a Python program prints nothing, or its function returns nothing."""

import ast
import re
from collections.abc import Iterator

from judge.core.report import Cause
from judge.core.verdict import Verdict
from judge.explain.edits.python.tree import called, is_docstring
from judge.explain.reading.python_source import Script
from judge.explain.reading.scene import Slip, Standing

GIVING_NONE = ("return", "return None")


def slips(script: Script) -> Iterator[Slip]:
    scene = script.scene
    if signature := scene.problem.definition.function:
        runs = [failed.run for failed in scene.failures if failed.verdict is Verdict.WA]
        if any(run.output.strip() == "None" for run in runs):
            name = re.findall(r"(\w+)\s*\(", signature)[0]
            for function in [it for it in script.all(ast.FunctionDef) if it.name == name][-1:]:
                yield from _never_returned(script, function)
    elif scene.prints_nothing:
        yield from list(_never_called(script))[-1:] or _never_printed(script)


def _never_called(script: Script) -> Iterator[Slip]:
    calls = {called(call) for call in script.all(ast.Call)}
    passed = {it.value.id for it in script.all(ast.keyword) if isinstance(it.value, ast.Name)}
    functions = [it for it in script.all(ast.FunctionDef) if not it.name.startswith("__")]
    for function in functions:
        if function.name not in calls | passed:
            message = f"`{function.name}` is never called, so nothing is printed. "
            if _prints(function):
                message += f"Call it at the end of the file, with `{function.name}(...)`."
            else:
                message += "Read the input, call it, and print what it returns."
            yield Slip(Cause("never_called", function.lineno, message))
    for test in script.all(ast.Compare):
        match test:
            case ast.Compare(ast.Name("__name__"), _, [ast.Constant(name)]) if name != "__main__":
                message = "This is never true, so nothing runs. Compare with `'__main__'`."
                yield script.slip(test, "never_called", message, Standing.PROVEN, "True")


def _never_printed(script: Script) -> Iterator[Slip]:
    own = {function.name for function in script.all(ast.FunctionDef)}
    message = "The result is computed here, but never printed. Print it."
    for statement in script.all(ast.Expr):
        value = statement.value
        if not isinstance(value, ast.Call) or script.tree.of(value.func) in own:
            new = f"print({script.tree.of(statement)})"
            yield script.slip(statement, "never_printed", message, Standing.BOLD, new)
    for call in script.all(ast.Call):
        if re.match(r"open\(.*['\"][wa]", script.tree.of(call)):
            message = "This opens a file for the answer, but only stdout is judged. Use `print`."
            yield Slip(Cause("file", call.lineno, message))
            return
    if not _prints(script.tree.module):
        yield Slip(Cause("never_printed", None, "The program has no `print`. Print its answer."))


def _prints(node: ast.AST) -> bool:
    return bool(re.search(r"print|write|savetxt|stdout", ast.dump(node)))


def _never_returned(script: Script, function: ast.FunctionDef) -> Iterator[Slip]:
    bare = [it for it in script.all(ast.Return, function) if ast.unparse(it) in GIVING_NONE]
    returns = [it for it in script.all(ast.Return, function) if it not in bare]
    prints = [it for it in script.all(ast.Expr, function) if script.tree.of(it).startswith("print")]
    last = _open_end(function.body)
    if prints and not returns:
        line, message = prints[-1].lineno, "This prints the result. The function must `return` it."
    elif last and not returns:
        line, message = function.lineno, f"`{function.name}` returns no value. Return its result."
    elif last and not bare:
        line = last.lineno
        if isinstance(last, ast.For | ast.While):
            what = "When this loop ends without returning, or never starts"
        elif isinstance(last, ast.If):
            what = "When none of these branches returns"
        else:
            what = "After this line"
        message = f"{what}, `{function.name}` ends and gives None. Return a value in that case too."
    elif len(bare) == 1 and not last:
        line, message = bare[0].lineno, "This `return` gives None. Return the result."
    else:
        return
    yield Slip(Cause("missing_return", line, message))


def _open_end(block: list[ast.stmt]) -> ast.stmt | None:
    """The statement after which the block can end without a return."""
    statements = [statement for statement in block if not is_docstring(statement)] or block
    if any(isinstance(statement, ast.Return) for statement in statements):
        return None
    match last := statements[-1]:
        case ast.Raise() | ast.While(test=ast.Constant(True)) | ast.Try():
            return None
        case ast.If(_, body, orelse) if orelse:
            return _open_end(body) or _open_end(orelse)
        case ast.For(orelse=orelse) | ast.While(orelse=orelse) if orelse:
            return _open_end(orelse)
    return last

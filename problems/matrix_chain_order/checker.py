"""Accepts any bracketing that costs as little as the reference's."""

import re

SYMBOL = re.compile(r"A[0-9]{1,9}|\S")


def check(test, output, answer):
    sizes = test.integers(test.integer() + 1)
    cost, best = read_cost(output, sizes), read_cost(answer, sizes)
    if cost > best:
        output.reject(f"Your bracketing costs {cost}, but the cheapest costs {best}.")
    if cost < best:
        answer.reject(f"The answer costs {best}, but the output costs only {cost}.")


def read_cost(reader, sizes):
    """Does not recurse, and stops at the first symbol too many, so long junk is cheap to refuse."""
    n = len(sizes) - 1
    named = cost = 0
    # The rows and columns of the factors so far: outside all brackets, then in each open one.
    levels = [[]]
    for place, found in enumerate(SYMBOL.finditer(reader.line("a bracketing")), 1):
        symbol = found[0]
        where = f"Symbol {place}, {symbol!r}"
        if symbol == "(":
            if len(levels) == n:
                reader.reject(f"{where}: too many brackets. Each step has just one pair.")
            levels.append([])
        elif symbol == ")":
            if len(levels) == 1:
                reader.reject(f"{where}: no bracket is open.")
            if len(factors := levels.pop()) != 2:
                reader.reject(f"{where}: brackets must hold 2 factors, not {len(factors)}.")
            (rows, shared), (_, columns) = factors
            cost += rows * shared * columns
            levels[-1].append((rows, columns))
        elif named == n:
            reader.reject(f"{where}: only closing brackets may follow A{n}.")
        elif symbol == f"A{named + 1}":
            levels[-1].append((sizes[named], sizes[named + 1]))
            named += 1
        else:
            reader.reject(f"{where}: expected a bracket or A{named + 1}.")
    if named < n:
        reader.reject(f"The line ends before A{named + 1}.")
    if len(levels) > 1:
        reader.reject("The line ends with a bracket still open.")
    if len(levels[0]) > 1:
        reader.reject("Every step needs a pair of brackets, the last one too.")
    return cost

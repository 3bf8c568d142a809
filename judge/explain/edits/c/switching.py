"""Writes many edits into one C or C++ program, whose arguments choose among them.

Each edit becomes an alternative at the smallest statements or conditions that hold it. The
arguments are a limit on steps, whether to report on stderr the lines that are reached, and then
pairs of a site and the alternative to take there.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from judge.explain.edits.c.tree import (
    Tree,
    ancestors,
    condition_of,
    is_statement,
    items,
    parent_of,
    part,
)
from judge.explain.edits.edit import Edit, Replacement, applied

REACHED = re.compile(r"\x1e(\d+)\x1e")
OUT_OF_STEPS = "\x1esteps\x1e"
BLAMED = re.compile(r"^edit (\d+):\d+:(?:\d+:)? (?:fatal )?error|^edit (\d+):.*required from", re.M)
COMMON_HEADER = "#include <bits/stdc++.h>"  # first, so that its precompiled form is used
# Uninitialised variables get a fixed pattern, or they might happen to hold the right value.
PRELUDE = r"""
#include <stdio.h>
#pragma GCC optimize ("O0")
#pragma GCC optimize ("trivial-auto-var-init=pattern")
static long long judge_steps = 1000000000;
static int judge_traces, judge_picks[SITES];
static char judge_reached[SITES];
static int judge_pick(int site, int line) {
    if (--judge_steps < 0) fputs("\036steps\036", stderr), __builtin_exit(1);
    if (judge_traces && !judge_reached[site]) fprintf(stderr, "\036%d\036", line);
    judge_reached[site] = 1;
    return judge_picks[site];
}
static void judge_start(int count, char **words) {
    sscanf(words[1], "%lld", &judge_steps);
    sscanf(words[2], "%d", &judge_traces);
    for (int at = 3, site = 0; at + 1 < count; at += 2)
        sscanf(words[at], "%d", &site), sscanf(words[at + 1], "%d", judge_picks + site);
}
"""
CONDITION, EFFECT, VALUE, STATEMENT = "!!({})", "(void) ({})", "({})", "{{ {}\n}}"


class Site(NamedTuple):
    start: int
    end: int
    form: str  # how each alternative is wrapped


class Insertion(NamedTuple):
    start: int
    order: int  # among those at one offset
    end: int
    text: str


class Switched(NamedTuple):
    text: str
    choices: dict[int, tuple[str, ...]]  # the arguments for each edit that found a place
    homeless: set[int]  # edits outside every function, which need a compilation of their own
    lines: frozenset[int]  # those that can be reported


def switched(
    text: str, edits: Sequence[Edit], is_cpp: bool, room: int, refused: Collection[int] = ()
) -> Switched | None:
    """None if `main` is not here. Edits are taken in order, while copies fit into `room`."""
    tree = Tree(text, is_cpp)
    if not (start := _start_of_main(tree)):
        return None
    sites = sorted(set(_sites(tree)), key=lambda it: (it.start, -it.end))
    smallest_first = sorted(sites, key=lambda it: it.end - it.start)
    numbers = {site: number for number, site in enumerate(sites)}
    copies: dict[Site, list[tuple[int, str]]] = defaultdict(list)
    choices, homeless = {}, set()
    for index, edit in enumerate(edits):
        if not (placed := _placed(edit, smallest_first)):
            homeless.add(index)
        size = sum(site.end - site.start + 40 for site in placed)
        if not placed or size > room or index in refused:
            continue
        room -= size
        for site, replacements in placed.items():
            moved = [Replacement(a - site.start, b - site.start, new) for a, b, new in replacements]
            copies[site].append((index, applied(text[site.start : site.end], moved)))
        choices[index] = tuple(str(it) for site in placed for it in (numbers[site], index + 1))

    # What is put at one offset goes in this order: inner ends, outer ends, outer and inner starts.
    insertions = list(start)
    for site, number in numbers.items():
        opening, closing = _switch(site, number, tree.line_at(site.start), copies[site])
        insertions.append(Insertion(site.start, number + 1, site.start, opening))
        insertions.append(Insertion(site.end, -number - 1, site.end, closing))
    body = applied(text, (Replacement(it.start, it.end, it.text) for it in sorted(insertions)))
    body, includes = re.subn(r"(?m)^[ \t]*#[ \t]*include\s*<bits/stdc\+\+\.h>", "", body)
    header = COMMON_HEADER if includes else ""
    whole = f'{header}{PRELUDE.replace("SITES", str(len(sites)))}#line 1 "program"\n{body}\n'
    return Switched(whole, choices, homeless, frozenset(tree.line_at(site.start) for site in sites))


def blamed_edits(messages: str) -> set[int]:
    """Those that a compiler's errors point at."""
    return {int(error or use) for error, use in BLAMED.findall(messages)}


def _switch(site: Site, number: int, line: int, copies: list[tuple[int, str]]) -> tuple[str, str]:
    """What goes before and after the original."""
    is_block = site.form == STATEMENT
    branches = []
    for index, copy in copies:
        test = f"judge_picks[{number}] == {index + 1}"
        code = f'\n#line 1 "edit {index}"\n{site.form.format(copy)}\n#line 1 "program"\n'
        branches.append(f"if ({test}) {code} else " if is_block else f"{test} ? {code} : ")
    before, after = site.form.format("\0").split("\0")
    pick = f"judge_pick({number}, {line})"
    if is_block:  # the original is reached after one test, however many copies there are
        return f"{{ if ({pick}) {{ {''.join(branches)} {{}} }} else {before}", f"{after} }}"
    return f"({pick}, {''.join(branches)}{before}", f"{after})"


def _start_of_main(tree: Tree) -> list[Insertion]:
    """Puts a block around its body, which first reads the arguments."""
    for node in tree.all("function_declarator"):
        body = parent_of(node).child_by_field_name("body")
        if body and tree.of(part(node, "declarator")) == "main":
            listed = part(node, "parameters")
            names = [re.findall(r"\w+", tree.of(it))[-1] for it in items(listed)]
            parameters = tree.of(listed)
            if len(names) < 2:  # not `int`, which many programs define to be wider
                names = ["judge_count", "judge_words"]
                parameters = "(signed judge_count, char **judge_words)"
            call = f"{{ judge_start({names[0]}, (char **) {names[1]}); "
            return [
                Insertion(listed.start_byte, 0, listed.end_byte, parameters),
                Insertion(body.start_byte, 0, body.start_byte, call),
                Insertion(body.end_byte, 0, body.end_byte, " }"),
            ]
    return []


def _sites(tree: Tree) -> Iterator[Site]:
    for node in tree.nodes:
        if not _may_switch(tree, node):
            continue
        if is_statement(node) and not _holds_labels(node):
            yield Site(node.start_byte, node.end_byte, STATEMENT)
        inner: list[tuple[Node | None, str]] = []
        if node.type != "conditional_expression":
            inner.append((condition_of(node), CONDITION))
        if node.type == "for_statement":
            inner += [(node.child_by_field_name(it), EFFECT) for it in ("initializer", "update")]
        if node.type == "init_declarator" and _is_plain_number(tree, node):
            inner.append((node.child_by_field_name("value"), VALUE))
        for found, form in inner:
            if found and found.type not in ("declaration", "initializer_list", "argument_list"):
                yield Site(found.start_byte, found.end_byte, form)


def _may_switch(tree: Tree, node: Node) -> bool:
    functions = [it for it in ancestors(node) if it.type == "function_definition"]
    is_constant = any("constexpr" in tree.of(it).partition("(")[0] for it in functions)
    return bool(functions) and not is_constant


def _holds_labels(node: Node) -> bool:
    """A copy of it would repeat the labels of a `switch` that lies outside it."""
    labelled = "case_statement", "labeled_statement"
    return node.type in labelled or parent_of(node).type == "switch_statement"


def _is_plain_number(tree: Tree, node: Node) -> bool:
    name, written = part(node, "declarator"), tree.of(parent_of(node))
    is_number = any(it.name == name and it.is_number for it in tree.variables)
    return is_number and not re.match(r"(static|const)", written)


def _placed(edit: Edit, smallest_first: Sequence[Site]) -> dict[Site, list[Replacement]]:
    """The sites that hold its replacements, none inside another. Empty if one has no site."""
    holders = []
    for replacement in edit.replacements:
        fits = (it for it in smallest_first if _holds(it, replacement))
        if not (holder := next(fits, None)):
            return {}
        holders.append(holder)
    placed = defaultdict(list)
    for holder, replacement in zip(holders, edit.replacements, strict=True):
        around = (it for it in holders if it.start <= holder.start and holder.end <= it.end)
        placed[max(around, key=lambda it: it.end - it.start)].append(replacement)
    return placed


def _holds(site: Site, replacement: Replacement) -> bool:
    start, end, text = replacement
    if not site.start <= start <= end <= site.end:
        return False
    # These join two statements into one, and so belong to the block around both.
    takes_in_next = end == site.end and site.start < start < end and not text
    return not takes_in_next and not (start == site.start and text.startswith("else"))

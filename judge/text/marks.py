"""What statements need beyond CommonMark: `10[9]{.sup}` and `![](map.png){width=40%}`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

TAGS = (("sup", "sup"), ("sub", "sub"), ("struck", "s"), ("underlined", "u"))
COLOURS = ("red", "green", "blue", "orange", "purple", "gray")
STYLES = "|".join([*dict(TAGS), *COLOURS])
# `columns` is a cell's span, and `aside` the percentage of the line that a floating figure takes.
MARK = re.compile(rf"\{{(?:\.({STYLES})|(columns|aside)=([1-9][0-9]?))\}}")
SIZE = re.compile(r"\{(width|height)=([0-9]{1,4}(?:\.[0-9]{1,4})?(?:%|cm|mm|in|pt|em|px))\}")


def marks_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("link", "mark", _mark)
    parser.inline.ruler.push("figure_size", _figure_size)


def _mark(state: StateInline, is_probing: bool) -> bool:
    # To a rule that looks for its own closing bracket, a mark is just a pair of brackets.
    if is_probing or state.src[state.pos] != "[":
        return False
    end, limit = state.md.helpers.parseLinkLabel(state, state.pos), state.posMax
    if end < 0 or not (found := MARK.match(state.src, end + 1, limit)):
        return False
    name = found[1] or found[2]
    tag, meta = dict(TAGS).get(name, "span"), {"name": name, "number": int(found[3] or 0)}
    state.push("mark_open", tag, 1).meta = meta
    state.pos, state.posMax = state.pos + 1, end
    state.md.inline.tokenize(state)
    state.push("mark_close", tag, -1).meta = meta
    state.pos, state.posMax = found.end(), limit
    return True


def _figure_size(state: StateInline, is_probing: bool) -> bool:
    if is_probing or state.pending or not state.tokens or state.tokens[-1].type != "image":
        return False
    if not (found := SIZE.match(state.src, state.pos, state.posMax)):
        return False
    state.tokens[-1].meta = {found[1]: found[2]}
    state.pos = found.end()
    return True

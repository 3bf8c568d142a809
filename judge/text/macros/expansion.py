"""What TeX does before it typesets: \\input, and the macros of the author and of siunitx."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from judge.text.macros import units
from judge.text.macros.gaps import Gaps, TooTangled
from judge.text.macros.tokens import listing, symbols, tokens_of

MAX_NESTING = 16
MAX_BRACE_DEPTH = 50
MAX_ADDED_CHARACTERS = 200_000
MAX_INPUTS = 100
COMMAND_DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator")
DEFINERS = (*COMMAND_DEFINERS, r"\def", r"\gdef", r"\let")
LISTING_INPUTS = (r"\verbatiminput", r"\VerbatimInput", r"\lstinputlisting", r"\inputminted")
BARE_ENVIRONMENTS = ((r"\minipage", r"\begin{minipage}"), (r"\endminipage", r"\end{minipage}"))
CONTROL_WORD = re.compile(r"\\[a-zA-Z]+")
PARAMETER = re.compile(r"#[1-9]")
NUMBERING_STYLE = re.compile(r"\\(?:label|the)(?:enumi[iv]*|figure|table|equation)")


@dataclass(frozen=True)
class Definition:
    body: list[str]
    parameters: int = 0
    default: list[str] | None = None


def expanded(text: str, read_input: Callable[[str], str | None], gaps: Gaps) -> str:
    """The text with balanced braces, in the terms of `tokens_of`."""
    return _joined(_balanced(_Expander(text, read_input, gaps).run(), gaps))


def _joined(tokens: Iterable[str]) -> str:
    pieces = [""]
    for token in tokens:
        if token[0].isalpha() and CONTROL_WORD.fullmatch(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)


def _balanced(tokens: Iterable[str], gaps: Gaps) -> Iterator[str]:
    depth = 0
    for token in tokens:
        if token == "}" and not depth:
            gaps.add("A }", "closes nothing, and is left out")
            continue
        depth += (token == "{") - (token == "}")
        if depth > MAX_BRACE_DEPTH:
            raise TooTangled(f"its braces are nested more than {MAX_BRACE_DEPTH} deep")
        yield token
    if depth:
        gaps.add("A {", "is never closed, so it reaches to the end")
    yield from "}" * depth


class _Expander:
    def __init__(self, text: str, read_input: Callable[[str], str | None], gaps: Gaps) -> None:
        self.read_input = read_input
        self.gaps = gaps
        self.definitions: dict[str, Definition] = {}  # an environment has one for each of its ends
        self.characters_left = MAX_ADDED_CHARACTERS
        self.inputs_left = MAX_INPUTS
        self.quantities = {name: len(kinds) for name, kinds, _ in units.QUANTITIES}
        # The next token is last. Each goes with the number of expansions that led to it.
        self.pending = [(token, 0) for token in tokens_of(text)][::-1]

    def run(self) -> Iterator[str]:
        while self.pending:
            token, nesting = self.pending.pop()
            if token in (r"\begin", r"\end"):
                token = self._with_environment(token)
            token = dict(BARE_ENVIRONMENTS).get(token, token)
            if token in self.definitions:
                self._push(token, self._replacement(self.definitions[token]), nesting + 1)
            elif token in COMMAND_DEFINERS:
                self._define_command(token)
            elif token in (r"\def", r"\gdef"):
                self._define_primitive()
            elif token == r"\let":
                self._define_alias()
            elif token in (r"\newenvironment", r"\renewenvironment"):
                self._define_environment()
            elif token in (r"\input", r"\include"):
                self._push(token, tokens_of(self._input()), nesting + 1)
            elif token in LISTING_INPUTS:
                yield self._listing_input(token)
            elif token in self.quantities:
                yield from self._quantity(token, nesting)
            else:
                yield token

    def _push(self, command: str, tokens: Iterable[str], nesting: int) -> None:
        added = []
        for token in tokens:
            self.characters_left -= len(token)
            if self.characters_left < 0:
                break
            added.append((token, nesting))
        if nesting > MAX_NESTING or self.characters_left < 0:
            self.gaps.add(command, "expands too far, and is left out")
        else:
            self.pending += reversed(added)

    def _with_environment(self, token: str) -> str:
        return token + "{" + "".join(self._until("}")).strip() + "}" if self._skip("{") else token

    def _input(self) -> str:
        name = "".join(self._argument()).strip()
        self.inputs_left -= 1
        text = self.read_input(name) if self.inputs_left >= 0 else None
        if text is None:
            self.gaps.add(name, "could not be read in, and is left out")
        return (text or "")[: MAX_ADDED_CHARACTERS + 1]

    def _listing_input(self, command: str) -> str:
        if re.search("line|range", options := "".join(self._option() or ())):
            self.gaps.add(options, "is not understood, so the whole file is shown")
        if command == r"\inputminted":
            self._argument()  # the language
        code = self._input()
        self.characters_left -= len(code)
        if self.characters_left < 0:
            raise TooTangled(f"it reads in more than {MAX_ADDED_CHARACTERS:,} characters")
        return listing(code)

    def _quantity(self, command: str, nesting: int) -> Iterator[str]:
        self._option()
        arguments = [self._argument() for _ in range(self.quantities[command])]
        if text := units.quantity(command, [_joined(self._simple(it)) for it in arguments]):
            yield "\\text{" + symbols(text) + "}"
        else:  # it goes on as a command that nothing knows
            self._push(command, (it for part in arguments for it in ("{", *part, "}")), nesting)
            yield command

    def _simple(self, tokens: list[str]) -> Iterator[str]:
        """With the macros that only name a value replaced, as in \\num{\\maxn}."""
        for token in tokens:
            known = self.definitions.get(token)
            yield from known.body if known and len(known.body) <= 100 else [token]

    def _replacement(self, definition: Definition) -> Iterator[str]:
        arguments = []
        if definition.default is not None:
            given = self._option()
            arguments.append(definition.default if given is None else given)
        while len(arguments) < definition.parameters:
            arguments.append(self._argument())
        # An empty argument still costs a character, which keeps the work within the budget.
        values = {f"#{n}": argument for n, argument in enumerate(arguments, 1)}
        self.characters_left -= sum(not value for value in arguments) * len(definition.body)
        return (token for part in definition.body for token in values.get(part, [part]))

    def _define_command(self, definer: str) -> None:
        self._skip("*")
        name = "".join(self._argument()).strip()
        definition = self._definition()
        if definer == r"\DeclareMathOperator":
            definition = Definition([r"\operatorname", "{", *definition.body, "}"])
        if definer != r"\providecommand" or name not in self.definitions:
            self._define(name, definition)

    def _define_environment(self) -> None:
        self._skip("*")
        name = "".join(self._argument()).strip()
        start, end = self._definition(), self._argument()
        # An environment is a group, so a style that it sets ends with it.
        opened = [r"\begingroup", " ", *start.body]
        self.definitions[rf"\begin{{{name}}}"] = Definition(opened, start.parameters, start.default)
        self.definitions[rf"\end{{{name}}}"] = Definition([*end, r"\endgroup", "{", "}"])

    def _definition(self) -> Definition:
        count, default = "".join(self._option() or ()).strip(), self._option()
        return Definition(self._argument(), int(count) if count in [*"123456789"] else 0, default)

    def _define_primitive(self) -> None:
        name = "".join(self._argument())
        pattern = [token for token in self._until("{") if token != " "]
        body = self._until("}")
        if len(pattern) <= 9 and all(map(PARAMETER.fullmatch, pattern)):
            self._define(name, Definition(body, len(pattern)))
        else:
            self.gaps.add(rf"\def{name}", "has delimited parameters, which are not understood")

    def _define_alias(self) -> None:
        name = "".join(self._argument())
        self._skip("=")
        meaning = self._argument()
        self._define(name, self.definitions.get("".join(meaning), Definition(meaning)))

    def _define(self, name: str, definition: Definition) -> None:
        if CONTROL_WORD.fullmatch(name) and not NUMBERING_STYLE.fullmatch(name):
            self.definitions[name] = definition
        else:
            self.gaps.add(name or "A command with no name", "cannot be redefined here")

    def _skip(self, token: str) -> bool:
        """Takes the token if it comes next, perhaps after a space."""
        for wanted in ([token], [token, " "]):
            if [found for found, _ in self.pending[-len(wanted) :]] == wanted:
                del self.pending[-len(wanted) :]
                return True
        return False

    def _option(self) -> list[str] | None:
        return self._until("]") if self._skip("[") else None

    def _argument(self) -> list[str]:
        while self._skip(" "):
            pass
        if self._skip("{"):
            return self._until("}")
        return [self.pending.pop()[0]] if self.pending else []

    def _until(self, closer: str) -> list[str]:
        taken: list[str] = []
        depth = 0
        while self.pending:
            token, _ = self.pending.pop()
            if token == closer and depth <= 0:
                return taken
            depth += (token == "{") - (token == "}")
            taken.append(token)
        raise TooTangled(f"an argument lacks its closing {closer}")

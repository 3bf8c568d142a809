"""What TeX does before it typesets: comments, verbatim text, \\input and the author's macros."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

MAX_NESTING = 16
MAX_BRACE_DEPTH = 24
MAX_ADDED_CHARACTERS = 100_000
MAX_INPUTS = 100
DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator")
LENGTH = r"[-+]?(?:[\d.]{1,12} ?(?:true)?(?:pt|cm|mm|in|em|ex|bp|pc|fil+)|[\d.]{0,12}\\[a-z]+)"
TOKEN = re.compile(
    rf"""(?P<hidden>%[^\n]*(?:\n[ \t]*(?=\S))?
        |\\begin\{{comment\}}.*?(?:\\end\{{comment\}}|\Z)|\\iffalse\b.*?(?:\\fi\b|\\else\b|\Z))
    |\\begin\{{(?P<listing>verbatim\*?|(?P<has_options>Verbatim|lstlisting|minted))\}}
        (?(has_options)(?:\[[^\]]{{0,500}}\])?(?:\{{\w+\}})?)
        (?P<lines>.*?)(?:\\end\{{(?P=listing)\}}|\Z)
    |\\(?:verb\*?|lstinline(?:\[[^\]]{{0,500}}\])?)(?:\{{(?P<braced_code>[^}}\n]*)\}}?
        |(?P<mark>[^a-zA-Z\s])(?P<code>[^\n]*?)(?:(?P=mark)|(?=\n)|\Z))
    |(?P<link>\\(?:url|href))\s*\{{(?P<address>[^{{}}\n]*)\}}
    |(?P<skip>\\(?:[hv]skip|kern|parindent|parskip|tabcolsep)[ =]*(?-x:{LENGTH})
        (?-x:(?: (?:plus|minus) ?{LENGTH})*))
    |\\char(?:`\\?(?P<character>.)|(?P<number>\d{{1,7}})\ ?)
    |\\[a-zA-Z]+|\\.|\#[1-9]|\s+|.""",
    re.VERBOSE | re.DOTALL,
)
CONTROL_WORD = re.compile(r"\\[a-zA-Z]+")
PARAMETER = re.compile(r"#[1-9]")


@dataclass(frozen=True)
class Definition:
    body: list[str]
    parameters: int = 0
    default: list[str] | None = None


def expanded(text: str, read_input: Callable[[str], str | None]) -> str:
    """The text with balanced braces, and with \\symbol{65,66} for whatever is to stay verbatim."""
    pieces = [""]
    for token in _balanced(_Expander(text, read_input).run()):
        if token[0].isalpha() and CONTROL_WORD.fullmatch(pieces[-1]):
            pieces.append(" ")
        pieces.append(token)
    return "".join(pieces)


def characters_of(codes: str) -> str:
    """The text that an argument of \\symbol stands for."""
    numbers = map(int, re.findall(r"[0-9]{1,7}", codes))
    return "".join(chr(n) for n in numbers if 8 < n < 0xD800 or 0xDFFF < n < 0x110000)


def _symbols(text: str) -> str:
    return "\\symbol{" + ",".join(str(ord(character)) for character in text) + "}"


def _tokens(text: str) -> Iterator[str]:
    text = re.sub(r"\r\n?", "\n", text)
    for match in TOKEN.finditer(re.sub("[\0-\b\ud800-\udfff\ufeff]", "", text)):
        if match["listing"]:
            yield "\\verbatim{" + _symbols(match["lines"]) + "}"
        elif match["mark"] or match["braced_code"]:
            yield "\\texttt{" + _symbols(match["code"] or match["braced_code"] or "") + "}"
        elif match["link"] and not re.search(r"(?:^|/)#[1-9]$", match["address"]):
            address = re.sub(r"\\([#%&_~$])", r"\1", match["address"])
            yield match["link"] + "{" + _symbols(address) + "}"
        elif match["link"]:  # the address holds a parameter of the macro being defined
            yield from (match["link"], "{", *_tokens(match["address"]), "}")
        elif match["skip"]:
            yield "\n\n" if match[0].startswith(r"\vskip") else " "
        elif match["character"] or match["number"]:
            yield _symbols(match["character"] or characters_of(match["number"]))
        elif match[0].isspace():
            yield "\n\n" if match[0].count("\n") > 1 else " "
        elif not match["hidden"]:
            yield match[0]


def _balanced(tokens: Iterable[str]) -> Iterator[str]:
    """Drops stray braces, and those too deep for a recursive parser."""
    depth = 0
    for token in tokens:
        depth += token == "{"
        if token not in ("{", "}") or 0 < depth <= MAX_BRACE_DEPTH:
            yield token
        depth -= token == "}" and depth > 0
    yield from "}" * min(depth, MAX_BRACE_DEPTH)


class _Expander:
    def __init__(self, text: str, read_input: Callable[[str], str | None]) -> None:
        self.read_input = read_input
        self.definitions: dict[str, Definition] = {}
        self.characters_left = MAX_ADDED_CHARACTERS
        self.inputs_left = MAX_INPUTS
        # The next token is last. Each goes with the number of expansions that led to it.
        self.pending = [(token, 0) for token in _tokens(text)][::-1]

    def run(self) -> Iterator[str]:
        while self.pending:
            token, nesting = self.pending.pop()
            if token in DEFINERS:
                self._define_command(is_operator=token == r"\DeclareMathOperator")
            elif token in (r"\def", r"\gdef"):
                self._define_primitive()
            elif token in (r"\input", r"\include"):
                self._push(_tokens(self._input()), nesting + 1)
            elif token in self.definitions:
                self._push(self._replacement(self.definitions[token]), nesting + 1)
            else:
                yield token

    def _push(self, tokens: Iterable[str], nesting: int) -> None:
        if nesting > MAX_NESTING:
            return
        added = []
        for token in tokens:
            self.characters_left -= len(token)
            if self.characters_left < 0:
                return
            added.append((token, nesting))
        self.pending += reversed(added)

    def _input(self) -> str:
        name = "".join(self._argument()).strip()
        self.inputs_left -= 1
        text = self.read_input(name) if self.inputs_left >= 0 else None
        return (text or "")[:MAX_ADDED_CHARACTERS]

    def _replacement(self, definition: Definition) -> Iterator[str]:
        arguments = []
        if definition.default is not None:
            arguments.append(self._until("]") if self._skip("[") else definition.default)
        while len(arguments) < definition.parameters:
            arguments.append(self._argument())
        # An empty argument still costs a character, which keeps the work within the budget.
        values = {f"#{n}": argument for n, argument in enumerate(arguments, 1)}
        self.characters_left -= sum(not value for value in arguments) * len(definition.body)
        return (
            token
            for part in (definition.body if self.characters_left > 0 else ())
            for token in values.get(part, [part])
        )

    def _define_command(self, is_operator: bool) -> None:
        self._skip("*")
        name = "".join(self._argument()).strip()
        count = "".join(self._until("]")).strip() if self._skip("[") else ""
        default = self._until("]") if self._skip("[") else None
        body = self._argument()
        if is_operator:
            body = [r"\operatorname", "{", *body, "}"]
        self._define(name, Definition(body, int(count) if count in [*"123456789"] else 0, default))

    def _define_primitive(self) -> None:
        name = "".join(self._argument())
        parameters = sum(bool(PARAMETER.fullmatch(token)) for token in self._until("{"))
        self._define(name, Definition(self._until("}"), min(parameters, 9)))

    def _define(self, name: str, definition: Definition) -> None:
        if CONTROL_WORD.fullmatch(name):
            self.definitions[name] = definition

    def _skip(self, token: str) -> bool:
        """Takes the token if it comes next, perhaps after a space."""
        for wanted in ([token], [token, " "]):
            if [found for found, _ in self.pending[-len(wanted) :]] == wanted:
                del self.pending[-len(wanted) :]
                return True
        return False

    def _argument(self) -> list[str]:
        while self._skip(" "):
            pass
        if self._skip("{"):
            return self._until("}")
        return [self.pending.pop()[0]] if self.pending else []

    def _until(self, closer: str) -> list[str]:
        taken, depth = [], 0
        while self.pending:
            token, _ = self.pending.pop()
            if token == closer and depth <= 0:
                break
            depth += (token == "{") - (token == "}")
            taken.append(token)
        return taken

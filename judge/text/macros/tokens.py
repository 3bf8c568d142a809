"""TeX's tokens, without comments, and with \\symbol{65,66} for whatever is to stay verbatim."""

import re
from collections.abc import Iterator

LENGTH = r"[-+]?(?:[\d.]{1,12} ?(?:true)?(?:pt|cm|mm|in|em|ex|bp|pc|fil+)|[\d.]{0,12}\\[a-z]+)"
TOKEN = re.compile(
    rf"""(?P<hidden>%[^\n]*(?:\n[ \t]*(?=\S))?
        |\\begin\{{comment\}}.*?(?:\\end\{{comment\}}|\Z)|\\iffalse\b.*?(?:\\fi\b|\\else\b|\Z))
    |\\begin\{{(?P<listing>verbatim\*?|alltt|(?P<has_options>[BL]?Verbatim|lstlisting|minted))\}}
        (?(has_options)(?:\[[^\]]{{0,500}}\])?(?:\{{[\w+]+\}})?)
        (?P<lines>.*?)(?:\\end\{{(?P=listing)\}}|\Z)
    |\\(?:verb(?P<shows_spaces>\*)?|lstinline(?:\[[^\]]{{0,500}}\])?|mintinline\{{[\w+]+\}})
        (?:\{{(?P<braced_code>[^}}\n]*)\}}?
        |(?P<mark>[^a-zA-Z\s])(?P<code>[^\n]*?)(?:(?P=mark)|(?=\n)|\Z))
    |(?P<link>\\(?:url|href|path))\s*\{{(?P<address>[^{{}}\n]*)\}}
    |(?P<skip>\\(?:[hv]skip|kern|parindent|parskip|tabcolsep|itemsep)[ =]*(?-x:{LENGTH})
        (?-x:(?: (?:plus|minus) ?{LENGTH})*))
    |\\char(?:`\\?(?P<character>.)|(?P<number>\d{{1,7}})\ ?)
    |\\[a-zA-Z]+|\\.|\#[1-9]|\s+|.""",
    re.VERBOSE | re.DOTALL,
)


def tokens_of(text: str) -> Iterator[str]:
    text = re.sub(r"\r\n?", "\n", text)
    for match in TOKEN.finditer(re.sub("[\0-\b\ud800-\udfff\ufeff]", "", text)):
        if match["listing"] == "alltt":
            yield from (r"\verbatim", "{", *_typewritten(match["lines"]), "}")
        elif match["listing"]:
            yield listing(match["lines"])
        elif match["mark"] or match["braced_code"]:
            code = match["code"] or match["braced_code"] or ""
            space = "␣" if match["shows_spaces"] else "\xa0"  # which nothing trims or collapses
            yield "\\texttt{" + symbols(code.replace(" ", space)) + "}"
        elif match["link"] and not re.search(r"(?:^|/)#[1-9]$", match["address"]):
            address = re.sub(r"\\([#%&_~$])", r"\1", match["address"])
            yield match["link"] + "{" + symbols(address) + "}"
        elif match["link"]:  # the address holds a parameter of the macro being defined
            yield from (match["link"], "{", *tokens_of(match["address"]), "}")
        elif match["skip"]:
            yield "\n\n" if match[0].startswith(r"\vskip") else " "
        elif match["character"] or match["number"]:
            yield symbols(match["character"] or characters_of(match["number"]))
        elif match[0].isspace():
            yield "\n\n" if match[0].count("\n") > 1 else " "
        elif not match["hidden"]:
            yield match[0]


def listing(code: str) -> str:
    return "\\verbatim{" + symbols(code) + "}"


def symbols(text: str) -> str:
    return "\\symbol{" + ",".join(str(ord(character)) for character in text) + "}"


def characters_of(codes: str) -> str:
    """The text that an argument of \\symbol stands for: decimal numbers, or "hexadecimal."""
    found = re.findall(r'"([0-9A-F]{1,6})|([0-9]{1,7})', codes)
    numbers = (int(decimal) if decimal else int(hexadecimal, 16) for hexadecimal, decimal in found)
    return "".join(chr(n) for n in numbers if 8 < n < 0xD800 or 0xDFFF < n < 0x110000)


def _typewritten(text: str) -> Iterator[str]:
    """In `alltt` only commands, braces and \\(formulas\\) keep their meaning."""
    for kept, plain in re.findall(r"(\\\([^\n]{0,500}?\\\)|\\[a-zA-Z]+|\\.|[{}])|([^\\{}]+)", text):
        yield kept or symbols(plain)

"""What the extension sends for each problem. Every text in it comes from a stranger's page."""

import re

import msgspec

from judge.errors import UsageError

MAX_SAMPLES = 1000


class Sample(msgspec.Struct):
    input: str
    output: str


class Channel(msgspec.Struct, rename="camel"):
    type: str = ""
    file_name: str = ""

    @property
    def file(self) -> str | None:
        return self.file_name if self.type == "file" else None


class Message(msgspec.Struct, rename="camel"):
    name: str
    tests: list[Sample]
    group: str = ""
    url: str = ""
    interactive: bool | None = None
    time_limit: float | None = None  # milliseconds
    memory_limit: float | None = None
    input: Channel = msgspec.field(default_factory=Channel)
    output: Channel = msgspec.field(default_factory=Channel)

    @property
    def title(self) -> str:
        return plain_line(self.name) or "Problem"


def read_message(body: bytes) -> Message:
    try:
        message = msgspec.json.decode(body, type=Message)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise UsageError(f"That is no problem from Competitive Companion: {error}.") from None
    if len(message.tests) > MAX_SAMPLES:
        raise UsageError(f"{message.title} has over {MAX_SAMPLES:,} samples.")
    return message


def plain_line(text: str) -> str:
    shown = "".join(it if it.isprintable() else " " for it in text[:200])
    return re.sub(" +", " ", shown).strip()

"""Slips in what is printed around the right values, traced to the statement that prints it."""

import re
from collections.abc import Callable, Iterator
from string import ascii_letters

from judge.core.report import Cause
from judge.core.verdict import Verdict
from judge.explain.edits.edit import Replacement
from judge.explain.reading.lexing import Code, Span
from judge.explain.reading.outputs import mismatches
from judge.explain.reading.scene import READ_CHARACTERS, Scene, Slip, Standing
from judge.kit.tokens import parse_real

PLACEHOLDER = r"%[-+ #0]*\d*(?:\.\d+)?[hlLz]*[a-zA-Z]|\{[^{}]*\}"
NOT_LITERAL = rf"({PLACEHOLDER}|\\.)"
WORD = r"[^\W\d_]+"
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
ROUNDING = r"(?:%\d*\.|:\d*\.)(\d+)(?=l?[fg])"
ROUNDING_CALL = r"(?:setprecision|toFixed)\(\s*(\d+)|\bround\([^\n]*,\s*(\d+)\s*\)"
QUALIFIERS = ascii_letters + ".:"  # as in System.out. and std::
ENOUGH_DECIMALS = "12"
MOST_PRINTS_TRIED = 4


def slips(scene: Scene) -> Iterator[Slip]:
    code = Code.of(scene.text, scene.language)
    if stray := list(_stray_words(scene, code)):
        yield from stray
    elif scene.wrong_answers:
        for read in _letter_case, _digits, _raw_bytes, _layout, _surplus:
            if found := list(read(scene, code)):
                yield from found
                return


def _printed_strings(scene: Scene, code: Code) -> Iterator[Span]:
    prompts = code.calls(r"\binput\s*\(") if scene.language == "python" else ()
    for call in sorted((*code.prints(), *prompts)):
        yield from code.strings_in(call)


def _words(literal: str) -> list[str]:
    return re.findall(WORD, re.sub(NOT_LITERAL, " ", literal))


def _stray_words(scene: Scene, code: Code) -> Iterator[Slip]:
    """Prompts and labels: words that every run prints beside its answer, and no answer has."""
    outputs = [failed.run.output[:READ_CHARACTERS] for failed in scene.failures]
    wording = scene.problem.definition
    known = " ".join((*scene.answers, wording.output, *re.findall("`.*?`", wording.statement)))
    allowed = set(re.findall(WORD, known.lower()))
    if scene.problem.interactor or scene.problem.checkers:
        allowed = set(re.findall(WORD, f"{known} {wording.statement}".lower()))
    answered = set(re.findall(WORD, " ".join(scene.answers).lower()))
    for string in _printed_strings(scene, code):
        literal = string.of(scene.text)
        words = _words(literal)
        stray = [word for word in words if word.lower() not in allowed]
        showing = [it for it in outputs if stray and all(word in it for word in words)]
        # Words that make up a whole output are a wrong answer, and not something beside it.
        if not any(re.search(r"\w", _without(words, output)) for output in showing):
            continue
        is_label = re.search(PLACEHOLDER, literal)
        if len(showing) < len(outputs) and not is_label and not re.search(r"[:=?]", literal):
            continue
        undoing: tuple[Replacement, ...] = ()
        if not answered.intersection(word.lower() for word in words):
            kept = re.findall(rf"{PLACEHOLDER}|\\n", literal)
            undoing = (Replacement(*string, " ".join(kept)),)
            message = (
                f"This prints `{_shown(literal)}`, which is judged as part of the answer. "
                "Print no prompts or labels."
            )
        else:
            message = f"This prints `{stray[0]}`, which is in no right answer. Follow its wording."
        yield Slip(Cause("stray_output", scene.line_at(string.start), message), undoing=undoing)


def _shown(literal: str) -> str:
    return " ".join(re.sub(r"\\.", " ", literal).split())[:60]


def _without(words: list[str], text: str) -> str:
    for word in words:
        text = text.replace(word, "", 1)
    return text


def _letter_case(scene: Scene, code: Code) -> Iterator[Slip]:
    if scene.rules.ignore_case:
        return
    right = {word for answer in scene.answers for word in re.findall(WORD, answer)}
    by_lower = {word.lower(): word for word in sorted(right)}
    printed = {word for it in scene.wrong_answers for word in re.findall(WORD, it.run.output)}
    for string in code.strings:
        literal = mended = string.of(scene.text)
        for word in _words(literal):
            if word in printed - right and word.lower() in by_lower:
                mended = mended.replace(word, by_lower[word.lower()])
        if mended != literal:
            message = "This text has the wrong letter case. Spell it as the statement does."
            cause = Cause("letter_case", scene.line_at(string.start), message)
            yield Slip(cause, undoing=(Replacement(*string, mended),))


def _digits(scene: Scene, code: Code) -> Iterator[Slip]:
    """Every wrong value is the right one, rounded more than the tolerance allows."""
    wrong = mismatches(scene)
    if not scene.rules.numeric or not wrong or not all(_is_rounded(*it[:2]) for it in wrong):
        return
    message = "The values are right, but printed with too few digits."
    places = [
        Span(*found.span(found.lastindex or 0))
        for pattern, text in ((ROUNDING, scene.text), (ROUNDING_CALL, code.bare))
        for found in re.finditer(pattern, text)
        if int(found[found.lastindex or 0]) < int(ENOUGH_DECIMALS)
    ]
    for place in places:
        cause = Cause("digits", scene.line_at(place.start), f"{message} Print 9 decimals or more.")
        standing = Standing.HARMLESS if len(places) > 1 or "cout" in code.bare else Standing.PROVEN
        yield Slip(cause, standing, (Replacement(*place, ENOUGH_DECIMALS),))
    streams = [it for it in code.prints() if it.of(code.bare).startswith("cout")]
    if streams and "precision" not in code.bare:
        remedy = "`cout` shows 6 unless you first write `cout << fixed << setprecision(9)`."
        starts = [it.start for it in streams]
        undoing = tuple(Replacement(at, at, "cout.precision(17), std::") for at in starts)
        yield Slip(
            Cause("digits", scene.line_at(starts[0]), f"{message} {remedy}"), undoing=undoing
        )
    elif any(b"." in it.got for it in wrong):
        yield Slip(Cause("digits", None, f"{message} Print 9 decimals or more, and do not round."))


def _is_rounded(expected: bytes, got: bytes) -> bool:
    target, value = parse_real(expected), parse_real(got)
    if target is None or value is None:
        return False
    digits, _, exponent = got.lower().partition(b"e")
    last_place = min(300, int(exponent or 0) - len(digits.partition(b".")[2]))
    return abs(value - target) <= 0.5001 * 10.0**last_place


def _layout(scene: Scene, code: Code) -> Iterator[Slip]:
    """The values are all there, and only how they are written differs."""

    def always_same(form: Callable[[str], object]) -> bool:
        return all(form(it.run.expected) == form(it.run.output) for it in scene.wrong_answers)

    def values(text: str) -> list[object]:
        return [*map(float, re.findall(NUMBER, text)), *re.findall(WORD, text)]

    # Another fault may spoil the values of some.
    runs = [failed.run for failed in scene.wrong_answers]
    right = [run for run in runs if values(run.expected) == values(run.output)]
    are_right = 2 * len(right) >= len(runs)
    shown = right[0] if are_right else runs[0]
    expected, got = shown.expected, shown.output
    wanted, written = re.findall(NUMBER, expected), re.findall(NUMBER, got)
    has_brackets = bool(re.match(r"\s*(\[|\(|array)", got)) and not re.search(r"[\[(]", expected)
    if has_brackets and written and not _is_among(expected.split(), got.split()):
        message = "This prints a whole list or array, with its brackets. Print only the values"
        message += ", as in `print(*row)`." if scene.language == "python" else "."
    elif always_same(str.split):
        message = "Only the spaces and line ends differ, and they count here. Copy their layout."
    elif always_same(lambda text: "".join(text.split())):
        if len(got.split()) < len(expected.split()):
            message = "The output is right, but runs together. Print the spaces between its parts."
        else:
            message = "The output is right, but has spaces inside its values. Leave them out."
    elif not wanted or not are_right or max(map(len, wanted)) > 15:
        return
    elif wanted == written:
        message = "The values are right, but not what stands between them. Copy the punctuation."
    elif any("." in number for number in (*wanted, *written)):
        message = "The values are right, but have another number of decimals than is asked for."
    elif len("".join(written)) < len("".join(wanted)):
        message = "The values are right, but need leading zeros. Pad them to a fixed width."
    else:
        message = "The values are right, but have leading zeros that the answer does not have."
    yield Slip(Cause("format", _sole_print_line(scene, code), message))


def _sole_print_line(scene: Scene, code: Code) -> int | None:
    """Of the one statement that prints values."""
    prints = [
        call
        for call in code.prints()
        if not re.fullmatch(r"""\w+\s*\(\s*(["']\\n["'])?\s*\)""", call.of(scene.text))
    ]
    lines = {scene.line_at(call.start) for call in prints}
    return lines.pop() if len(lines) == 1 else None


def _surplus(scene: Scene, code: Code) -> Iterator[Slip]:
    """The right answer is printed, among more."""
    runs = [failed.run for failed in scene.wrong_answers]
    if not all(_is_among(run.expected.split(), run.output.split()) for run in runs):
        return
    if len(prints := code.prints()) > 1:
        message = "This prints more than the answer. Remove it, or print it to stderr."
        nothing = "None" if scene.language == "python" else "{}" if scene.language == "java" else ""
        for call in prints[:MOST_PRINTS_TRIED]:
            start = len(code.bare[: call.start].rstrip(QUALIFIERS))
            cause = Cause("stray_output", scene.line_at(call.start), message)
            yield Slip(cause, Standing.BOLD, (Replacement(start, call.end, nothing),))
    elif (
        prints
        and len(runs) > 2
        and all(_ends_with_its_answer(it.expected, it.output) for it in runs)
    ):
        message = (
            "This prints in every round, and only the last is the answer. Print after the loop."
        )
        yield Slip(Cause("stray_output", scene.line_at(prints[0].start), message))


def _is_among(expected: list[str], got: list[str]) -> bool:
    remaining = iter(got)
    return len(got) > len(expected) and all(token in remaining for token in expected)


def _ends_with_its_answer(expected: str, got: str) -> bool:
    return got.split()[-len(expected.split()) :] == expected.split()


def _raw_bytes(scene: Scene, code: Code) -> Iterator[Slip]:
    if scene.language not in ("c", "cpp"):
        return
    runs = [failed.run for failed in scene.failures if failed.verdict is Verdict.WA]
    for byte, what in ("\0", "the zero byte that ends a string"), ("\\xff", "EOF as a character"):
        if any(byte in it.output and byte not in it.expected for it in runs) and (
            byte == "\0" or "EOF" in code.bare
        ):
            message = f"The program prints {what}. Stop printing before it."
            yield Slip(Cause("stray_output", _sole_print_line(scene, code), message))

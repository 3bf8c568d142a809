import random
import re
from fractions import Fraction

import pytest

from judge.core import streams
from judge.core.compare import Rules, first_difference
from judge.kit import Reader, WrongAnswer
from judge.storage.streams import sealed_stream

CASES = [
    (None, "8", b"8\r\n", "AC", ""),
    (None, "8", b"8", "AC", ""),
    (None, "8", b"\n\n  8 \t\n\n", "AC", ""),
    (None, "9007199254740992", b"9007199254740993", "WA", "expected '9007199254740992'"),
    (None, "YES", b"yes", "WA", "Only the letter case differs"),
    (None, "1", b"\xff\xfe\x80", "WA", "not UTF-8"),
    (None, "4", b"4.0", "WA", "divide with //"),
    ("1e-6", "2.5", b"nan", "WA", "not a finite number"),
    ("1e-6", "2.5", b"inf", "WA", "not a finite number"),
    ("1e-6", "2.5", b"1e999", "WA", "got '1e999'"),
    ("1e-6", "2.5", b"2,5", "WA", "decimal point"),
    ("1e-6", "inf", b"7", "WA", "expected 'inf'"),
    ("1e-6", "inf", b"-inf", "WA", "expected 'inf'"),
    ("1e-6", "inf", b"inf", "AC", ""),
    ("1e-6", "16.0", b"0x10", "WA", ""),
    ("1e-6", "16.0", b"1_6", "WA", ""),
    ("1e-6", "16.0", "\uff11\uff16".encode(), "WA", ""),
    ("1e-6", "16.0", b"16", "AC", ""),
    ("1e-6", "16.0", b"+16.", "AC", ""),
    ("1e-6", "16.0", b"1.6e1", "AC", ""),
    ("1e-6", "0.0", b"-0.000", "AC", ""),
    ("1e-6", "0.0", b"1e-17", "AC", ""),
    ("1e-6", "4000000000.0", b"4000000000.5", "AC", ""),
    ("1e-6", "5000000 0.5", b"5000001 0.5", "WA", "Integers must be equal"),
    ("0.1", "0.3", b"0.4", "AC", ""),
    ("0.1", "0.3", b"0.4000001", "WA", "0.1 is allowed"),
    ("1e-6", "1.5 2.5", b"1.5", "WA", "1 value missing, first '2.5'"),
    ("1e-6", "1.5 2.5", b"", "WA", "Nothing was printed"),
    ("1e-6", "1.5 2.5", b"1.5 2.5 9", "WA", "1 value extra after the answer, first '9'"),
    ("1e-6", "1.5 2.5", b"[1.5 2.5]", "WA", "array brackets"),
    ("1e-6", "1.5 2.5", b"np.float64(1.5) np.float64(2.5)", "WA", "repr"),
    ("1e-6", "1.5 2.5", b"Enter n: 1.5 2.5", "WA", "input prompt"),
]


def printing(output):
    return f"import os; os.write(1, {output!r})"


@pytest.mark.parametrize(("tolerance", "answer", "output", "verdict", "said"), CASES)
def test_verdict_and_message(problem, submit, tolerance, answer, output, verdict, said):
    settings = f"checker: {{tolerance: {tolerance}}}" if tolerance else ""
    report = submit(problem(settings, [("", answer)]), printing(output))
    assert report.verdict == verdict
    assert said in report.message


@pytest.mark.parametrize(
    ("settings", "answer", "output", "verdict"),
    [
        ("ignore_case: true", "YES", b"yes", "AC"),
        ("tolerance: 1e-3, measure: absolute", "5000.0", b"5000.5", "WA"),
        ("tolerance: 1e-3, measure: absolute", "0.0", b"0.0005", "AC"),
        ("tolerance: 1e-3, measure: relative", "5000.0", b"5000.5", "AC"),
        ("tolerance: 1e-3, measure: relative", "0.001", b"0.0015", "WA"),
    ],
)
def test_settings(problem, submit, settings, answer, output, verdict):
    folder = problem(f"checker: {{{settings}}}", [("", answer)])
    assert submit(folder, printing(output)).verdict == verdict


def test_one_of_a_million_reals_is_located(problem, submit):
    rows = [[f"{row + column / 7:.9f}" for column in range(1000)] for row in range(1000)]
    answer = "".join(" ".join(row) + "\n" for row in rows).encode()
    code = """
        for row in range(1000):
            print(*(f"{row + c / 7 + (row == 998 and c == 700) / 4:.7f}" for c in range(1000)))
    """
    folder = problem("checker: {tolerance: 1e-6}\nlimits: {time: 20}", [("", answer)])
    report = submit(folder, code)
    assert report.message.startswith(
        "Line 999, value 701: expected '1098.000000000', got '1098.2500000'. The error is 0.25"
    )
    shown = report.first_failure.failure.output
    assert "1098.2500000" in shown.lines[shown.marked_line - shown.first_line]
    assert max(map(len, shown.lines)) <= 70


NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})?")
INTEGER = re.compile(rb"[-+]?\d+")
ODD_TOKENS = b"nan inf -inf 1e999 1_0 0x1 1,0 [1] yes YES + - . e 1e \xff 1\0 true null --1".split()


def plainly_matches(expected, received, tolerance):
    """The documented rule, in exact arithmetic."""
    if expected == received:
        return True
    if tolerance is None or not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(received)):
        return False
    target, value = Fraction(expected.decode()), Fraction(received.decode())
    if INTEGER.fullmatch(expected) and INTEGER.fullmatch(received):
        return target == value
    return abs(value - target) <= tolerance * max(1, abs(target))


def random_pair(rng):
    value = rng.choice([0, 1, -3, 0.25, 16, 5e6, 2**53, 2**70, rng.uniform(-9, 9)])

    def spelt(number):
        if rng.random() < 0.01:
            return rng.choice(ODD_TOKENS)
        forms = ["{:.9f}", "{:.7f}", "{:.12e}"] * 5 + ["{:+.8f}", "{:020.8f}"]
        if number == int(number):
            forms += ["{}", "{}", "{}", "{}.", "{:+}"]
            number = int(number)
        return rng.choice(forms).format(number).encode()

    expected = spelt(value)
    slip = rng.choice([1, 1e-5, 1e-8]) if rng.random() < 0.05 else 0
    return expected, expected if rng.random() < 0.5 else spelt(value + slip)


@pytest.mark.parametrize("chunk_bytes", [1, 7, 64, 4096])
def test_the_comparer_equals_a_plain_one(monkeypatch, chunk_bytes):
    monkeypatch.setattr(streams, "CHUNK_BYTES", chunk_bytes)
    rng = random.Random(chunk_bytes)
    outcomes = set()
    for _ in range(1000):
        tolerance = rng.choice([None, Fraction(1, 10**6), Fraction(1, 10**6)])
        pairs = [random_pair(rng) for _ in range(rng.randint(0, 12))]
        answer, output = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        if rng.random() < 0.1:
            rng.choice([answer, output]).append(b"7")
        gaps = rng.choice([[b" "], [b"\n", b" \n", b"\r\n"], [b" ", b"\t\v\f", b"\n\n\n   "]])
        texts = [b"".join(t + rng.choice(gaps) for t in side) for side in (answer, output)]
        texts[1] = texts[1].rstrip() if rng.random() < 0.5 else texts[1]

        matches = [plainly_matches(*pair, tolerance) for pair in zip(answer, output, strict=False)]
        place = [*matches, False].index(False)
        wanted = [side[place] if place < len(side) else None for side in (answer, output)]
        rules = Rules(True, 1e-6, 1e-6) if tolerance else Rules()
        with sealed_stream([texts[0]]) as left, sealed_stream([texts[1]]) as right:
            found = first_difference(left, right, rules)
        outcomes.add(found is None)
        if wanted == [None, None]:
            assert found is None, texts
        else:
            assert [found.expected, found.received] == wanted, texts
            assert len(texts[0][: found.answer_offset].split()) == place
            assert len(texts[1][: found.output_offset].split()) == place
    assert outcomes == {True, False}


def test_a_reader_meets_any_bytes_with_a_value_or_a_wrong_answer():
    rng = random.Random(1)
    pieces = [*ODD_TOKENS, b"1", b"-2.5", b"1e5", b"9" * 5000, b"1e200", b"+3", b"1.2.3"]
    accepted = 0
    for _ in range(2000):
        tokens = rng.choices(pieces, weights=[1] * len(ODD_TOKENS) + [20] * 7, k=rng.randint(0, 3))
        is_sound = len(tokens) == 2 and all(
            NUMBER.fullmatch(token) and abs(float(token)) <= 1e100 for token in tokens
        )
        reader = Reader(rng.choice([b" ", b"\r\n"]).join(tokens))
        try:
            values = reader.reals(2)
            reader.end()
        except WrongAnswer:
            assert not is_sound, tokens
        else:
            assert is_sound and values == list(map(float, tokens))
            accepted += 1
    assert accepted > 20

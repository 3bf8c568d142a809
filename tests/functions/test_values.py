"""Reading, writing and comparing the values of function problems."""

import ast
import collections
import copy
import decimal
import enum
import fractions
import math
import random
import time

import numpy as np
import pytest

from judge.kit.tokens import Rules
from judge.kit.values.comparing import first_mismatch, why_different
from judge.kit.values.reading import MAX_DEPTH, NotALiteral, read_value
from judge.kit.values.showing import brief, rows_of
from judge.kit.values.signature import Signature
from judge.kit.values.writing import NotAValue, literal

EXACT, CLOSE = Rules(), Rules(numeric=True, absolute=1e-6, relative=1e-6)
ODD_REALS = [0.0, -0.0, 5e-324, 1.7976931348623157e308, 1e16, 1e-7, math.inf, -math.inf, math.nan]
LETTERS = "ab '\"\\\n\t\0[],:#é😀\ud800"


def scalar(rng):
    return rng.choice(
        [
            lambda: rng.choice([None, True, False]),
            lambda: rng.randint(-9, 9),
            lambda: rng.choice([-1, 1]) * rng.getrandbits(rng.choice([53, 64, 65, 200])),
            lambda: rng.uniform(-1, 1) * 10 ** rng.randint(-20, 20),
            lambda: rng.choice(ODD_REALS[:6]),
            lambda: "".join(rng.choices(LETTERS, k=rng.randint(0, 5))),
            lambda: rng.randbytes(rng.randint(0, 3)),
            lambda: complex(rng.randint(1, 3), rng.uniform(-1, 1)),
        ]
    )()


def value(rng, depth=3):
    size = rng.choice([0, 1, 2, 3])
    if not depth or rng.random() < 0.2:
        return scalar(rng)
    return rng.choice(
        [
            lambda: [value(rng, depth - 1) for _ in range(size)],
            lambda: tuple(value(rng, depth - 1) for _ in range(size)),
            lambda: {scalar(rng): value(rng, depth - 1) for _ in range(size)},
            lambda: {(scalar(rng), scalar(rng)) for _ in range(size)},
            lambda: [[rng.uniform(-9, 9) for _ in range(5)] for _ in range(size)],
            lambda: [scalar(rng) for _ in range(20)],
        ]
    )()


def read(text):
    return read_value(text.encode())


def test_what_is_written_reads_back_as_python_reads_it():
    rng = random.Random(1)
    for _ in range(1500):
        text = literal(original := value(rng))
        assert "\n" not in text
        assert read(text) == read(repr(original)) == ast.literal_eval(text) == original
        assert literal(read(text)) == text  # which tells -0.0 from 0.0, and True from 1


def test_damaged_text_is_refused_or_read_as_python_reads_it(recwarn):
    rng = random.Random(2)
    refused = 0
    for _ in range(3000):
        text = literal(value(rng, 2))
        place = rng.randrange(len(text))
        text = text[:place] + rng.choice(["", *"[](){},:'1.-e "]) + text[place + 1 :]
        try:
            ours = read(text)
        except NotALiteral:
            refused += 1
            continue
        try:
            theirs = ast.literal_eval(text)
        except SyntaxError as error:
            assert "leading zeros" in str(error), text
        else:
            assert ours == theirs, text
    assert 500 < refused < 2900


@pytest.mark.parametrize("number", [*ODD_REALS, 10**3999, -(10**4300), 7**30000], ids=type)
def test_odd_numbers_survive_alone_and_in_long_lists(number):
    for original in number, [number] * 50, [[1.5] * 30, [number] * 30]:
        back = read(literal(original))
        assert literal(back) == literal(original)
        assert not first_mismatch(original, back, EXACT)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("1" + "0" * 5000, 10**5000),
        ("[true, null, -Infinity, float('inf'), np.inf]", [True, None, -math.inf, *[math.inf] * 2]),
        ("np.array([[1., .5],\n  [2, 1_000]])  # pasted", [[1.0, 0.5], [2, 1000]]),
        ("1, 2", (1, 2)),
        ("(1)", 1),
        ("{frozenset({1}): set(),}", {frozenset({1}): set()}),
        ('["\\/", ' + "1, " * 40 + "1]", ["\\/", *[1] * 41]),
    ],
    ids=range(7),
)
def test_forms_that_people_type(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "expected a value"),
        ("yes", "text needs quotes"),
        ("[1,\n2 3]", "line 2: expected ',' or ']'"),
        ("{[1]}", "cannot be a key"),
        ("__import__('os')", "not a Python literal"),
        ("9" * 200_000, "up to 100000 digits"),
        ("[" * 100_000, "nests more than"),
        ("(" * (MAX_DEPTH + 2) + ")" * (MAX_DEPTH + 2), "nests more than"),
    ],
    ids=range(8),
)
def test_refusals(text, cause):
    with pytest.raises(NotALiteral, match=cause):
        read(text)


def test_the_deepest_value_is_written_read_and_compared():
    deep = 1
    for level in range(MAX_DEPTH):
        deep = [(deep, 0), [deep], {0: deep}][level % 3]
    assert not first_mismatch(deep, read(literal(deep)), EXACT)
    with pytest.raises(NotAValue, match="nests over"):
        literal((deep,))


def test_lists_that_only_look_like_json_take_linear_time():
    def seconds(count):
        text = "[" + "[[1], (2,)], " * count + "]"
        started = time.process_time()
        assert len(read(text)) == count
        return time.process_time() - started

    assert seconds(20_000) < 40 * seconds(2000)


Point = collections.namedtuple("Point", "x y")


@pytest.mark.parametrize(
    "returned, text",
    [
        (np.array(2.5), "2.5"),
        (np.empty((2, 0)), "[[], []]"),
        (np.empty((0, 3)), "[]"),
        ([np.float64(1), np.float32(0.5), np.int8(3), np.True_], "[1.0, 0.5, 3, True]"),
        (np.longdouble(0.5), "0.5"),
        (np.array(["a"]), "['a']"),
        (np.array([None, [1]], dtype=object), "[None, [1]]"),
        ({np.int64(1): (np.arange(2),)}, "{1: ([0, 1],)}"),
        (Point(1, 2), "(1, 2)"),
        (collections.Counter("aa"), "{'a': 2}"),
        ([range(2), collections.deque([1])], "[[0, 1], [1]]"),
        ([fractions.Fraction(1, 2), fractions.Fraction(4, 2)], "[0.5, 2]"),
        (decimal.Decimal("1.5"), "1.5"),
        (enum.IntEnum("Colour", "RED").RED, "1"),
        ({10, 9, frozenset()}, "{9, 10, frozenset(set())}"),
        (complex(math.inf, 1), "complex(inf, 1.0)"),
    ],
)
def test_odd_returns_become_plain(returned, text):
    assert literal(returned) == text
    assert literal(read(text)) == text


@pytest.mark.parametrize("shape", [(30_000,), (300, 101), (2, 3, 25_000)])
@pytest.mark.parametrize("kind", ["float64", "float32", "int64", "uint8", "bool"])
def test_large_arrays_are_written_exactly(shape, kind):
    array = np.random.default_rng(0).uniform(0, 200, shape).astype(kind).T
    assert read(literal(array)) == array.tolist()


def test_a_large_array_keeps_its_nan():
    array = np.zeros(20_000)
    array[777] = np.nan
    assert math.isnan(read(literal(array))[777])


def test_what_is_no_value_is_named():
    (circle := []).append(circle)
    for returned, name in [
        ((it for it in "a"), "a generator object; make a list"),
        ([map(str, [])], "a map object"),
        ({}.keys(), "a dict_keys object"),
        (sorted, "the function sorted itself"),
        (np.ndarray, "the class ndarray"),
        (object(), "an object of the class object"),
        (circle, "holds itself"),
    ]:
        with pytest.raises(NotAValue, match=name):
            literal(returned)


@pytest.mark.parametrize(
    "expected, received",
    [
        ((1, [2]), [1, (2,)]),
        (2, 2.0),
        (0.0, -0.0),
        ([math.nan, math.inf], [float("nan"), math.inf]),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}),
        ({1, 2}, frozenset({2, 1})),
        ({(0.3, 1)}, {(0.1 + 0.2, 1)}),
        (1e9, 1e9 + 900),
        (1j, 1j + 1e-7),
    ],
)
def test_what_passes(expected, received):
    assert why_different(expected, received, CLOSE) is None


@pytest.mark.parametrize(
    "expected, received, message",
    [
        (3, None, "The function returned None, expected 3."),
        ([1, 0], [True, False], "result[0] is True, expected 1. That is a bool, not a number."),
        (True, 1, "That is a number, not a bool."),
        (5, "5", "That is a string, not a number."),
        (10**20, 10**20 + 1, "returned 100000000000000000001"),
        (10**400, 1e308, "returned 1e+308"),
        ([1.0, 2.0], [1.0, math.nan], "result[1] is nan, expected 2.0."),
        (math.inf, -math.inf, "returned -inf, expected inf."),
        ([[1.0, 2.0]], [[1.0, 2.5]], "result[0][1] is 2.5, expected 2.0. The error is 0.5"),
        ([1, 2, 3], [[1], [2], [3]], "The result has shape (3, 1), expected (3,)."),
        ([[1, 2]], [[1], [2]], "The result has shape (2, 1), expected (1, 2)."),
        (([[1, 2]], 0), ([[1, 2, 3]], 0), "result[0] has shape (1, 3), expected (1, 2)."),
        ([1, 2, 3], [1, 3], "has length 2, expected 3. result[1] is 3, expected 2."),
        ({"a": 1}, {"b": 1}, "lacks the key 'a', and should not have the key 'b'."),
        ({"a": [1]}, {"a": [2]}, "result['a'][0] is 2, expected 1."),
        ({1, 2}, {1}, "The result lacks 2."),
        ({1, 2}, {True, 2}, "lacks 1, and should not have True."),
        ({1: 0}, {True: 0}, "lacks the key 1, and should not have the key True."),
        ([1], {1}, "That is a set, not a list."),
        ("ab", ["a", "b"], "That is a list, not a string."),
    ],
    ids=range(20),
)
def test_what_fails_and_how_it_is_told(expected, received, message):
    assert message in why_different(expected, received, CLOSE)


def test_without_a_tolerance_reals_must_be_equal():
    assert first_mismatch([0.3], [0.1 + 0.2], EXACT)


def test_one_changed_real_is_found_exactly_when_it_is_out_of_bounds():
    rng = random.Random(3)
    for _ in range(300):
        scale, rows, columns = 10 ** rng.randint(-3, 9), rng.randint(1, 3), rng.randint(1, 600)
        expected = [[rng.uniform(1, 2) * scale for _ in range(columns)] for _ in range(rows)]
        received = copy.deepcopy(expected)
        row, column, share = rng.randrange(rows), rng.randrange(columns), rng.choice([0.9, -1.1])
        received[row][column] += share * 1e-6 * max(1, expected[row][column])
        found = first_mismatch(expected, received, CLOSE)
        assert (found and found.path) == (None if share == 0.9 else (row, column))


def test_any_two_values_are_compared_and_shown_without_an_error():
    rng = random.Random(4)
    for _ in range(2000):
        left, right = value(rng, 2), value(rng, 2)
        assert why_different(left, copy.deepcopy(left), EXACT) is None
        assert left == right or why_different(left, right, EXACT) or literal(left)[0] in "[("
        assert len(brief(left, 30)) <= 30 and len(rows_of(left)) <= 8


@pytest.mark.parametrize(
    "annotation, text, expected",
    [
        ("np.ndarray", "[[1, 2]]", "array([[1, 2]])"),
        ("'numpy.ndarray'", "3.0", "array(3.)"),
        ("NDArray[np.float64]", "[1]", "array([1.])"),
        ("np.ndarray | None", "None", "None"),
        ("Optional[np.ndarray]", "[1]", "array([1])"),
        ("float | np.ndarray", "2.0", "2.0"),
        ("List[np.ndarray]", "[[1], [2, 3]]", "[array([1]), array([2, 3])]"),
        ("dict[str, np.ndarray]", "{'w': [1]}", "{'w': array([1])}"),
        ("tuple[np.ndarray, int]", "[[1], 2]", "(array([1]), 2)"),
        ("list[tuple[int, ...]]", "[[1, 2]]", "[(1, 2)]"),
        ("list | tuple", "(1,)", "(1,)"),
        ("set[int]", "[1]", "{1}"),
    ],
)
def test_annotations_shape_the_arguments(annotation, text, expected):
    (argument,) = Signature(f"def f(x: {annotation})").arguments(text.encode())
    assert repr(argument) == expected


@pytest.mark.parametrize("text", ["[1]\n2\n", "\n[\n 1]\n\n2", "f([1], 2)", "xs = [1], k = 2"])
def test_an_input_may_be_typed_in_several_ways(text):
    assert Signature("f(self, xs, *, k=1) -> int:").read(text.encode()) == [[1], 2]

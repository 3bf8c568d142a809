"""The answers of the counting and probability problems, recomputed with SciPy."""

import sys
from itertools import accumulate

import pytest

special = pytest.importorskip("scipy.special")
stats = pytest.importorskip("scipy.stats")

M = 1_000_000_007
QUICK = 5_000  # the most factors that an exact binomial may need


@pytest.fixture
def long_integers():
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    yield
    sys.set_int_max_str_digits(limit)


def catalan(n):
    return special.comb(2 * n, n, exact=True) // (n + 1)


def ballots(leading, trailing):
    """The orders of two kinds of vote in which the trailing kind is never ahead."""
    if not 0 <= trailing <= leading:
        return 0
    orders = special.comb(leading + trailing, trailing, exact=True)
    return orders * (leading + 1 - trailing) // (leading + 1)


def test_pass_probability(bank_tests):
    if not hasattr(stats, "poisson_binom"):
        pytest.skip("poisson_binom needs SciPy 1.15")
    for name, text, answer in bank_tests("pass_probability"):
        n, k, *chances = map(float, text.split())
        is_equal = len(set(chances)) == 1
        score = stats.binom(int(n), chances[0]) if is_equal else stats.poisson_binom(chances)
        assert float(answer) == pytest.approx(score.sf(int(k) - 1), rel=1e-8, abs=1e-8), name


def test_stack_sequences(bank_tests):
    checked = 0
    for name, text, answer in bank_tests("stack_sequences"):
        for n, count in zip(map(int, text.split()[1:]), map(int, answer.split()), strict=True):
            if n <= QUICK:
                assert count == catalan(n) % M, f"{name}: n = {n}"
                checked += 1
    assert checked


def test_bracket_sequences(bank_tests):
    checked = 0
    for name, text, answer in bank_tests("bracket_sequences"):
        n, prefix = text.split()
        opening, closing = (int(n) - prefix.count(bracket) for bracket in "()")
        if min(accumulate(1 if bracket == "(" else -1 for bracket in prefix)) < 0:
            assert int(answer) == 0, name
        elif opening <= QUICK:
            # Read from the right, the closing brackets lead.
            assert int(answer) == ballots(closing, opening) % M, name
            checked += 1
    assert checked


def test_ticket_queue(bank_tests):
    checked = 0
    for name, text, answer in bank_tests("ticket_queue"):
        m, n = map(int, text.split())
        if n > m or n <= QUICK:
            assert int(answer) == ballots(m, n) % M, name
            checked += 1
    assert checked


@pytest.mark.usefixtures("long_integers")
def test_lattice_paths(bank_tests):
    for name, text, answer in bank_tests("lattice_paths"):
        assert answer.strip() == str(2 * catalan(int(text))), name

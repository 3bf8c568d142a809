import pytest

ANY_FACTORS = """
    def check(test, output, answer):
        print("debugging", b"\\xff")
        a, b = output.integers(2, 2, 1000, name="a factor")
        if a * b != test.integer():
            output.reject(f"{a} times {b} is {a * b}.")
"""


@pytest.mark.parametrize(
    ("printed", "verdict", "said"),
    [
        (b"2 6", "AC", ""),
        (b"4\r\n3", "AC", ""),
        (b"2 5", "WA", "2 times 5 is 10."),
        (b"", "WA", "Nothing was printed; expected a factor."),
        (b"2", "WA", "ends after line 1"),
        (b"2 6 1", "WA", "expected the end of the output, got '1'"),
        (b"1 12", "WA", "a factor of at least 2"),
        (b"nan 6", "WA", "not a finite number"),
        (b"[2, 6]", "WA", "array brackets"),
        (b"\xff\0 6", "WA", "not UTF-8"),
        (b"9" * 5000, "WA", "expected a factor"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_malformed_output_is_a_wrong_answer(problem, submit, printed, verdict, said):
    folder = problem(tests=[("12", "3 4")], files={"checker.py": ANY_FACTORS})
    report = submit(folder, f"import os; os.write(1, {printed!r})")
    assert report.verdict == verdict
    assert said in report.message


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("assert False", "AssertionError"),
        ("exit(0)", "SystemExit"),
        ("import os; os._exit(0)", "checker.py"),
        ("import os; os._exit(43)", "checker.py"),
        ("import os; os.write(2, b'\\xff\\xfe'); os.abort()", "SIGABRT"),
        ("return 'WA'", "must return nothing"),
        ("test.integers(5)", "MalformedTest"),
        ("answer.integers(5)", "MalformedTest"),
        ("if", "SyntaxError"),
    ],
)
def test_a_checker_that_breaks_is_a_judge_error(problem, write, cli, body, said):
    problem(files={"checker.py": f"def check(test, output, answer):\n    {body}\n"})
    done = cli("submit", "p", write("my.py", "print(42)"), "--json")
    assert (done.returncode, done.json["verdict"]) == (3, "JE")
    assert said in done.json["message"]


def test_returning_false_rejects(problem, submit):
    checker = "def check(test, output, answer):\n    return output.integer() == answer.integer()\n"
    folder = problem(files={"checker.py": checker})
    assert [submit(folder, f"print({n})").verdict for n in (42, 41)] == ["AC", "WA"]


PCA = """
    import numpy as np
    n, d, k = map(int, input().split())
    rows = np.array([input().split() for _ in range(n)], dtype=float)
    rows -= rows.mean(axis=0)
    values, vectors = np.linalg.eigh(rows.T @ rows / (n - 1))
    values, vectors = values[::-1], vectors.T[::-1].copy()
    rng = np.random.default_rng(n)
    for value in values:  # a random basis of each eigenspace, so random signs too
        same = abs(values - value) <= 1e-10 * values[0]
        vectors[same] = np.linalg.qr(rng.normal(size=(same.sum(),) * 2))[0] @ vectors[same]
        vectors[same] *= rng.choice([-1, 1])
    values, vectors = values[:k], vectors[:k]
    projections = rows @ vectors.T
    {damage}
    for line in values, *vectors, *projections:
        print(*(f"{{x:.6f}}" for x in line))
"""


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("", ""),
        ("projections *= -1", "projection of row"),
        ("vectors *= 1.0001", "has length"),
        ("vectors[-1] = vectors[0]; projections = rows @ vectors.T", "not at right angles"),
        ("vectors = np.eye(d)[:k]; projections = rows @ vectors.T", "not an eigenvector"),
        ("values = values * 1.00001", "Eigenvalue 1 should be 5"),
    ],
)
def test_pca_accepts_every_sign_and_basis_and_nothing_else(submit, damage, said):
    report = submit("pca", PCA.format(damage=damage))
    assert report.verdict == ("WA" if damage else "AC")
    assert said in report.message

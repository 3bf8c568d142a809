import pytest

from judge.errors import ProblemError

RIGHT = "print(2 * int(input()))"
GROUPS = """
    solutions: [{file: right.py}]
    groups:
      - {name: small, tests: [{input: %d}]}
      - {name: large, tests: [{input: %d}]}
"""
PYTHON = "def validate(lines, group): lines.integer(1, 10 if group == 'small' else 1000)"
C = """
    #include <stdio.h>
    #include <string.h>
    int main(int count, char **words) {
        int n, is_small = count == 3 && !strcmp(words[1], "--group") && !strcmp(words[2], "small");
        return scanf("%d", &n) != 1 || n > (is_small ? 10 : 1000);
    }
"""
VALIDATORS = [
    {"validator.py": PYTHON},
    pytest.param({"validator.c": C}, marks=pytest.mark.needs("gcc")),
]


def with_groups(problem, small, large, validator):
    return problem(GROUPS % (small, large), (), {"solutions/right.py": RIGHT, **validator})


@pytest.mark.parametrize("validator", VALIDATORS)
def test_a_cached_answer_does_not_hide_a_broken_promise(problem, submit, validator):
    assert submit(with_groups(problem, 5, 500, validator), RIGHT).verdict == "AC"
    with pytest.raises(ProblemError, match="small-1 is not valid"):
        submit(with_groups(problem, 500, 5, validator), RIGHT)


def test_nor_a_promise_that_is_new(problem, submit):
    lenient = {"validator.py": "def validate(lines, top=1000): lines.integer(1, top)"}
    assert submit(with_groups(problem, 500, 5, lenient), RIGHT).verdict == "AC"
    with pytest.raises(ProblemError, match="in group small"):
        submit(with_groups(problem, 500, 5, {"validator.py": PYTHON}), RIGHT)


def test_an_input_of_no_group_must_not_break_the_validator(problem, cli):
    code = "def validate(lines, name): lines.integer(1, {'small': 10, 'large': 1000}[name])"
    with_groups(problem, 5, 500, {"validator.py": code})
    assert "KeyError: ''" in cli("verify", "p").stdout


@pytest.mark.parametrize(
    ("function", "parameters"), [("f(n)", "n, group"), ("f(group)", "group, subtask")]
)
def test_a_functions_validator(problem, submit, function, parameters):
    value, group = parameters.split(", ")
    files = {
        "solutions/right.py": f"def {function}: return 1",
        "validator.py": f"def validate({parameters}): assert {value} < 10 or {group} != 'small'",
    }
    settings = f"    function: def {function}" + GROUPS
    code = files["solutions/right.py"]
    assert submit(problem(settings % (5, 500), (), files), code).verdict == "AC"
    with pytest.raises(ProblemError, match="in group small"):
        submit(problem(settings % (500, 5), (), files), code)


@pytest.mark.confined
@pytest.mark.parametrize("validator", VALIDATORS)
def test_an_exported_validator_keeps_the_promise(problem, cli, tmp_path, validator):
    with_groups(problem, 5, 500, validator)
    cli("export", "p", "--out", "out")
    assert "not valid" not in cli("verify", "out/p").stdout
    (tmp_path / "out/p/data/secret/1-small/1-small-1.in").write_text("500\n")
    assert "not valid" in cli("verify", "out/p").stdout

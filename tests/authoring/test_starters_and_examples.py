import pytest

from judge import engine

TOOLS = {"c": "gcc", "cpp": "g++", "java": "javac", "go": "go", "rust": "rustc", "js": "node"}
KINDS = ["exact", "tolerance", "checker", "interactive"]


def test_start_hands_out_the_problems_own_file(problem, cli, tmp_path):
    problem(files={"Starter.py": "\ufeffx = int(input())  # é\r\n".encode()})
    cli("start", "p")
    assert (tmp_path / "p.py").read_bytes() == "x = int(input())  # é\n".encode()
    cli("start", "p", "--lang", "cpp")
    assert "int main" in (tmp_path / "p.cpp").read_text()
    assert cli("verify", "p").returncode == 0


@pytest.mark.parametrize(
    ("code", "said"), [("def (", "does not compile"), ("print(42)", "passes every test")]
)
def test_verify_tries_starters(problem, cli, code, said):
    problem(files={"starter.py": code})
    done = cli("verify", "p")
    assert done.returncode == 1 and said in done.stdout


@pytest.mark.parametrize(
    "language", [pytest.param(it, marks=pytest.mark.needs(TOOLS[it])) for it in TOOLS]
)
def test_an_example_in_another_language_is_right(cli, tmp_path, language, is_long):
    for kind in KINDS if is_long else [KINDS[list(TOOLS).index(language) % len(KINDS)]]:
        cli("new", f"{kind}_here", "--kind", kind, "--lang", language)
        (reference,) = (tmp_path / f"problems/{kind}_here/solutions").iterdir()
        assert reference.suffix != ".py"
        assert reference.name in (reference.parents[1] / "problem.yaml").read_text()
        cli("new", kind, "--kind", kind)  # whose answers come from Python
        report = engine.submit(tmp_path / "problems" / kind, reference)
        assert report.verdict == "AC", report.message


def test_a_function_is_in_python(cli, tmp_path):
    assert "is in Python" in cli("new", "p", "--kind", "function", "--lang", "c").stderr
    assert not (tmp_path / "problems").exists()

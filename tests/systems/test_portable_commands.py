"""Each command on the portable runner, in a folder whose name has a space and accents."""

import json
import re
import subprocess
import sys
import urllib.request
import zipfile

import pytest

pytestmark = pytest.mark.usefixtures("portable")

PACKAGE = {
    "problem.yaml": "name: Double it",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/1.in": "21\r\n",
    "data/secret/1.ans": "42\r\n",
}
DOUBLES = "print(2 * int(input()))"


@pytest.fixture
def tmp_path(tmp_path):
    (folder := tmp_path / "semana 1, Łódź").mkdir()
    return folder


@pytest.fixture
def run(cli):
    """Its output goes through an encoding that lacks most of what statements use."""

    def run_command(*arguments, status=0, **options):
        done = cli(*arguments, env={"PYTHONIOENCODING": "cp437"}, encoding="cp437", **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run_command


def test_a_learners_day(run, write, home, tmp_path):
    assert "edit_distance" in run("list").stdout
    assert "Gaussian" in run("show", "gaussian_entropy").stdout
    assert "judge test a_plus_b" in run("start", "a_plus_b", "--out", "my sum.py").stdout
    assert (tmp_path / "my sum.py").exists()

    write("my sum.py", b"a, b = map(int, input().split())\r\nprint(abs(a) + b)\r\n")
    first = run("submit", "a_plus_b", "my sum.py", "--json", status=1)
    assert first.json["verdict"] == "WA" and first.json["counterexample"]
    assert first.stderr.count("Not confined") == 1
    search = run("stress", "a_plus_b", "my sum.py", "--json", "--seconds", 200, status=1)
    assert search.json["counterexample"]["input"].startswith("-")
    replay = run("test", "a_plus_b", "my sum.py", status=1)
    assert "WA" in replay.stdout and "confined" not in replay.stdout + replay.stderr
    assert "Hint" in run("hint", "a_plus_b").stdout

    write("my sum.py", "print(sum(map(int, input().split())))")
    assert "777" in run("test", "a_plus_b", "my sum.py", "--input", "-", input="700 77\n").stdout
    run("submit", "a_plus_b", "my sum.py")
    assert re.search(r"(?s)(?=.*\bAC\b)(?=.*\bWA\b)", run("history").stdout)


def test_a_known_mistake_gets_its_hint(run, write):
    code = """
        low, high = 1, int(input())
        while True:
            print(guess := (low + high) // 2, flush=True)
            if (reply := input()) == "correct":
                break
            low, high = (low, guess - 1) if reply == "higher" else (guess + 1, high)
    """
    arguments = "guess_number", write("guess.py", code), "--json", "--explain", 90
    report = run("submit", *arguments, status=1).json
    assert "describes the secret" in report["hint"]


def test_a_new_problem_is_sound(run, tmp_path):
    run("new", "mine", "--kind", "checker")
    assert b"\r" not in (tmp_path / "problems/mine/problem.yaml").read_bytes()
    assert "sound" in run("verify", "mine").stdout


def test_whole_programs_as_generator_and_reference_write_plain_line_ends(run, problem, tmp_path):
    settings = "groups: [{name: g, tests: [{generator: twice.py}]}]\nsolutions: [{file: sum.py}]"
    files = {
        "generators/twice.py": "from lib.numbers import SEVEN\nprint(SEVEN)\nprint(SEVEN)",
        "generators/lib/numbers.py": "SEVEN = 7",
        "solutions/sum.py": "print(int(input()) + int(input()))",
    }
    run("data", problem(settings, [], files), "--out", "data")
    written = sorted(path.read_bytes() for path in (tmp_path / "data").rglob("*.*"))
    assert written == [b"14\n", b"7\n7\n"]


def test_a_site_is_built_and_rebuilt(run, problem, tmp_path):
    folder = problem()
    run("site", "--out", "site")
    with open(folder / "problem.yaml", "a", encoding="utf-8") as definition:
        definition.write("input: Ölçü ≤ 9\n")
    run("site", "--out", "site")
    pages = [page.read_text(encoding="utf-8") for page in (tmp_path / "site").rglob("*.html")]
    assert any("Ölçü ≤ 9" in page for page in pages)
    assert not any(re.search(r'(href|src)="[^"]*\\', page) for page in pages)


def test_the_served_page_judges(judge_command, problem, tmp_path):
    problem()
    command = [*judge_command, "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().split()[1].decode()
            job = json.dumps({"action": "submit", "language": "python", "code": DOUBLES})
            origin = {"Origin": "/".join(address.split("/")[:3])}
            request = urllib.request.Request(f"{address}run/p", job.encode(), origin)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(request, timeout=120) as response:
                assert b"Accepted" in response.read()
            with direct.open(f"{address}assets/style.css", timeout=120) as response:
                assert response.headers.get_content_type() == "text/css"
        finally:
            server.kill()


def test_a_package_is_judged_without_its_jurys_programs(run, write, tmp_path):
    marking = f"open({str(tmp_path / 'ran')!r}, 'w')\n{DOUBLES}"
    with zipfile.ZipFile(tmp_path / "double.zip", "w") as archive:
        for name, text in (PACKAGE | {"submissions/accepted/a.py": marking}).items():
            archive.writestr(f"double/{name}", text)
        (link := zipfile.ZipInfo("double/data/secret/2.in")).external_attr = 0o120777 << 16
        archive.writestr(link, "../sample/1.in")
        archive.writestr("double/data/secret/2.ans", "2\n")
    report = run("submit", "double.zip", write("my.py", DOUBLES), "--json").json
    assert (len(report["tests"]), report["time_limit_seconds"]) == (3, 10)
    assert "10 s stands in" in report["remarks"][0]
    assert "10 s of CPU time" in run("show", "double.zip").stdout
    run("submit", "double.zip", write("wrong.py", "print(2)"), "--explain", 0, status=1)
    assert not (tmp_path / "ran").exists()


def test_a_limit_written_into_a_package_replaces_the_stand_in(run, write):
    for name, text in (PACKAGE | {"submissions/accepted/a.py": DOUBLES, ".timelimit": "3"}).items():
        write(f"double/{name}", text)
    report = run("submit", "double", write("my.py", DOUBLES), "--json").json
    assert (report["time_limit_seconds"], report["remarks"]) == (3, [])


@pytest.mark.parametrize("command", ["submit double my.py", "grade algorithms class --out marks"])
def test_other_peoples_code_is_refused_with_a_remedy(run, write, command):
    files = {"problem.yaml": "validation: custom", "output_validators/check.py": "exit(42)"}
    for name, text in (PACKAGE | files).items():
        write(f"double/{name}", text)
    write("my.py", DOUBLES)
    write("class/ann/a_plus_b.py", DOUBLES)
    remedy = {"linux": "Unset JUDGE_RUNNER", "win32": "wsl --install", "darwin": "lima"}
    refusal = run(*command.split(), status=3).stderr
    assert "only under confinement" in refusal and remedy[sys.platform] in refusal


def test_doctor_says_what_is_missing(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    report = " ".join(run("doctor").stdout.split())
    assert "Python ok" in report and "Programs are only limited" in report
    assert {"linux": "apt install", "win32": "winget", "darwin": "brew"}[sys.platform] in report


def test_an_unknown_runner_is_refused(cli, write):
    done = cli("submit", "a_plus_b", write("my.py", ""), env={"JUDGE_RUNNER": "docker"})
    assert done.returncode == 2 and "Set it to portable, or unset it" in done.stderr

import http.client
import json
import re
import subprocess

import pytest

from judge.companion import server
from judge.companion.folders import choose_starter, write_folder
from judge.companion.message import read_message
from judge.errors import UsageError
from judge.problem.loader import load_problem

EXTENSION = {"Origin": "chrome-extension://abcdef", "Content-Type": "application/json"}


def message(**changes):
    usual = {
        "name": "A. Double",
        "group": "Judge - Round 1",
        "url": "https://example.org/1/A",
        "interactive": False,
        "memoryLimit": 256,
        "timeLimit": 1500,
        "tests": [{"input": "21\n", "output": "42\n"}],
        "testType": "single",
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "batch": {"id": "1", "size": 1},
    }
    return json.dumps(usual | changes).encode()


@pytest.fixture
def receive(tmp_path):
    def take(**changes):
        starter = choose_starter(tmp_path, None, None)
        return write_folder(read_message(message(**changes)), tmp_path, starter).source

    return take


@pytest.fixture
def post(judge_command, tmp_path, write):
    write("template.py", "print(2 * int(input()))\n")
    command = [*judge_command, "listen", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as listener:
        port = int(re.search(rb"\d+", listener.stdout.readline())[0])

        def send(body, headers=EXTENSION, method="POST"):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            connection.request(method, "/", body, headers)
            status = connection.getresponse().status
            connection.close()
            return status

        yield send
        listener.terminate()


def test_only_the_extensions_problems_become_folders(post, cli, tmp_path):
    assert post(message(), {"Origin": "https://example.org"}) == 403
    assert post(message(), {"Origin": "null"}) == 403
    assert post(message(), {"Host": "example.org"}) == 403
    assert post(b"", method="OPTIONS") == 405
    assert post(b"[" * 100_000) == post(message(tests=3)) == 400
    assert post(message(group="x" * server.MAX_MESSAGE_BYTES)) == 413
    assert not list(tmp_path.glob("*/problem.yaml"))

    large = [{"input": "1" + " " * 200_000 + "\n", "output": "2\n"}]
    assert post(message()) == post(message(name="B", tests=large)) == 200
    assert post(message(name="C", interactive=True)) == 200
    assert load_problem(tmp_path / "a_double").definition.limits.time == 1.5
    for folder in "a_double", "b":
        assert cli("test", f"{folder}/main.py").stdout.endswith("1 of 1 passed.\n")
    assert "Your output\n  8\n" in cli("test", "c/main.py", input="4\n").stdout
    assert "Your program prints" in cli("show", "c").stdout


def test_a_flood_is_refused(post):
    statuses = [post(b"{}") for _ in range(server.MOST_IN_A_MINUTE + 1)]
    assert set(statuses[:-1]) == {400} and statuses[-1] == 429


def test_a_problem_sent_again_changes_nothing_that_the_user_wrote(receive):
    source = receive()
    source.write_text("my work")
    assert receive(timeLimit=3000) == source
    assert load_problem(source.parent).definition.limits.time == 3
    with open(source.parent / "problem.yaml", "a") as file:
        file.write("checker: {tolerance: 1e-6}\n")
    assert receive() == source and source.read_text() == "my work"
    assert load_problem(source.parent).definition.checker.tolerance == 1e-6
    assert receive(url="https://example.org/2/A").parent.name == "a_double_2"


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("../../up", "up"),
        ("C:\\Windows\\x:y", "c_windows_x_y"),
        ("NUL.", "nul_problem"),
        ("COM\u00b9", "com1_problem"),
        ("--help; $(rm) \x1b[2J\n", "help_rm_2j"),
        ("..", "problem"),
        ("null", "null"),
        ("{{ 7 }}: [a] #b", "7_a_b"),
        ("数字" * 200, "数字" * 30),
    ],
)
def test_names_are_only_text(receive, tmp_path, name, folder):
    assert receive(name=name, group=name, url=name).parent == tmp_path / folder
    assert load_problem(tmp_path / folder).definition.title.isprintable()


@pytest.mark.parametrize(
    "text", ["  #\n.#.\n", "null\n", "a \n\n\n", "\n", "", "\tx\x85\0\n", "010"]
)
def test_samples_arrive_exactly(receive, text):
    problem = load_problem(receive(tests=[{"input": text, "output": text}]).parent)
    assert [(it.input, it.answer) for it in problem.tests] == [(text, text)]


def test_named_files_are_kept_and_paths_are_refused(receive, tmp_path):
    with pytest.raises(UsageError):
        receive(input={"type": "file", "fileName": "../sum.in"})
    assert not list(tmp_path.iterdir())
    source = receive(input={"type": "file", "fileName": "sum.in"}, memoryLimit=1)
    definition = load_problem(source.parent).definition
    assert (definition.files.input, definition.files.output) == ("sum.in", None)
    assert definition.limits.memory == 16

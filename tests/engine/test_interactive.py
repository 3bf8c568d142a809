import pytest

INTERACTOR = """
    def interact(test, program):
        for _ in range(test.integer()):
            program.send(21)
            if program.receive().integer() != 42:
                program.reject("That is not twice 21.")
        program.send("bye")
"""
LOOP = "import sys\nwhile (line := sys.stdin.readline().strip()) != 'bye':\n    "


@pytest.fixture
def dialogue(problem):
    def write_problem(rounds=3, interactor=INTERACTOR, time=2):
        files = {"interactor.py": interactor, "tests/1.in": str(rounds)}
        return problem(f"limits: {{time: {time}, memory: 64, output: 1}}", [], files)

    return write_problem


@pytest.mark.parametrize(
    ("code", "verdict", "said"),
    [
        (LOOP + "print(42, flush=True)", "AC", ""),
        (LOOP + "print('\\n 42 \\r', flush=True)", "AC", ""),
        ("import sys\nfor line in sys.stdin: line == 'bye\\n' or print(42, flush=True)", "AC", ""),
        ("print('42\\n' * 3)", "AC", ""),
        (LOOP + "print(41, flush=True)", "WA", "That is not twice 21."),
        ("print(41, flush=True)\nwhile True: pass", "WA", "That is not twice 21."),
        ("print(41, flush=True)\n1 / 0", "WA", "That is not twice 21."),
        (LOOP + "print(42, 1, flush=True)", "WA", "Line 1: expected the end of the line"),
        (LOOP + "print('x', flush=True)", "WA", "expected an integer, got 'x'"),
        ("input('Enter n: ')\nprint(42)", "WA", "input prompt"),
        ("print(42)", "WA", "ended before the dialogue was over"),
        ("print('42\\n' * 4)", "WA", "went on printing"),
        ("print(4, end=''); 1 / 0", "RE", "ZeroDivisionError"),
        ("print('42\\n' * 3); exit(3)", "RE", "status 3"),
        ("x = [1] * 10**8", "MLE", ""),
        ("while True: print(end='4' * 999)", "OLE", "more than 1 MiB"),
    ],
)
def test_verdict(dialogue, submit, code, verdict, said):
    report = submit(dialogue(), code)
    assert report.verdict == verdict, report.message
    assert said in report.message


def test_a_busy_loop_is_too_slow(dialogue, submit):
    report = submit(dialogue(time=0.2), "while True: pass")
    assert report.verdict == "TLE" and "CPU time" in report.message


def test_a_missing_flush_is_explained(dialogue, submit):
    report = submit(dialogue(time=0.2), LOOP + "print(42)")
    assert report.verdict == "TLE" and "forget to flush" in report.message
    assert report.first_failure.failure.transcript == ("< 21",)


def test_a_prompt_is_not_taken_for_a_missing_flush(dialogue, submit):
    report = submit(dialogue(time=0.2), "input()\ninput('n? ')")
    assert report.verdict == "TLE" and "'n?' without ending the line" in report.message


def test_waiting_for_a_slow_interactor_is_not_held_against_the_program(dialogue, submit):
    slow = INTERACTOR.replace(
        "program.send(21)", "program.send(21); __import__('time').sleep(0.02)"
    )
    folder = dialogue(rounds=100, interactor=slow, time=0.1)
    assert submit(folder, LOOP + "print(42, flush=True)").verdict == "AC"


def test_a_failure_shows_both_ends_of_a_long_dialogue(dialogue, write, cli):
    code = "for n in range(1000):\n    print(int(input()) * 2 - (n == 900))"
    shown = cli("submit", dialogue(rounds=1000), write("my.py", code)).stdout
    assert "Dialogue\n  judge: 21\n    you: 42\n" in shown
    assert "[1784 lines left out]" in shown and "  judge: 21\n    you: 41\n" in shown


@pytest.mark.needs("g++")
def test_a_compiled_program_can_take_part(dialogue, submit):
    code = "#include <iostream>\nint main() { for (int n; std::cin >> n;) std::cout << 2 * n << '\\n'; }"
    assert submit(dialogue(), code, "my.cpp").verdict == "AC"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import time; time.sleep(999)", "did not finish"),
        ("while True: pass", "interactor.py"),
        ("import os; os._exit(0)", "interactor.py"),
    ],
)
def test_an_interactor_that_breaks_is_a_judge_error(dialogue, submit, body, said):
    folder = dialogue(interactor=f"def interact(test, program):\n    {body}\n", time=0.2)
    report = submit(folder, LOOP + "print(42, flush=True)")
    assert report.verdict == "JE" and said in report.message

"""`judge test --debug`."""

import pytest

pytestmark = pytest.mark.needs("gcc")


@pytest.fixture
def run(cli, problem, write):
    def run_body(body, *options, settings=""):
        head = "#include <stdio.h>\n#include <stdlib.h>\n"
        file = write("a.c", f"{head}int main(void) {{\n{body}\n}}\n")
        return cli("test", problem(settings), file, "--explain", 0, *options)

    return run_body


def test_local_stands_in_for_online_judge_and_warnings_show_every_time(run, write):
    write("debug.h", '#define SAY fputs("said so\\n", stderr)\n')
    body = """
        #if defined(LOCAL) && !defined(ONLINE_JUDGE)
        #include "debug.h"
        SAY;
        #endif
        int idle; puts("42");
    """
    assert "said so" not in run(body).stdout
    for done in run(body, "--debug"), run(body, "--debug"):
        assert done.returncode == 0
        assert "said so" in done.stdout and "unused variable" in done.stdout


@pytest.mark.parametrize(
    "fault, report",
    [
        ("volatile int big = 2147483647; big = big + 1;", "signed integer overflow"),
        ("volatile char *volatile few = malloc(3); few[3] = 1;", "heap-buffer-overflow"),
    ],
)
def test_a_fault_that_passes_unseen_fails(run, fault, report):
    assert run(f'{fault} puts("42");').returncode == 0
    done = run(f'{fault} puts("42");', "--debug")
    assert done.returncode == 1 and report in done.stdout and "a.c:4" in done.stdout


def test_only_the_usual_build_is_held_to_the_limits(run):
    settings = "limits: {memory: 16, time: 0.2}"
    small_blocks = 'for (int i = 0; i < %d; i++) *(volatile char *)malloc(1) = 1; puts("42");'
    assert run(small_blocks % 200_000, "--debug", settings=settings).returncode == 0
    assert "MLE" in run(small_blocks % 900_000, "--debug", settings=settings).stdout
    slow_locally = '#ifdef LOCAL\nfor (;;);\n#endif\nputs("42");'
    assert run(slow_locally, "--debug", settings=settings).returncode == 0
    assert "TLE" in run("for (;;);", "--debug", settings=settings).stdout


def test_files_that_are_reopened_locally_hold_the_test(run):
    body = """
        #ifndef ONLINE_JUDGE
        freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);
        #endif
        int x = 0; scanf("%d", &x); printf("%d", 2 * x);
    """
    assert run(body, "--debug").returncode == 0

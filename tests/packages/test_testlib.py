"""Programs that follow testlib's conventions, in our own format and exported."""

import pytest

pytestmark = pytest.mark.needs("gcc")

DOUBLE = "print(2 * int(input()))\n"
# It only relays. Whether the reply is right is for the checker to say.
INTERACTOR = r"""
    #include <stdio.h>
    int main(int count, char **words) {
        int x, reply;
        fscanf(fopen(words[1], "r"), "%d", &x);
        printf("%d\n", x);
        fflush(stdout);
        if (scanf("%d", &reply) != 1) return fputs("wrong output format", stderr), 2;
        fprintf(fopen(words[2], "w"), "said %d\n", reply);
    }
"""
CHECKERS = {
    "checker.c": r"""
        #include <stdio.h>
        int main(int count, char **words) {
            int got, wanted;
            if (fscanf(fopen(words[2], "r"), "said %d", &got) != 1) return 3;
            if (fscanf(fopen(words[3], "r"), "said %d", &wanted) != 1) return 3;
            return got == wanted ? 0 : (fputs("wrong answer Not twice.", stderr), 1);
        }
    """,
    "checker.py": """
        def check(test, output, answer):
            if output.line() != answer.line():
                output.reject("Not twice.")
    """,
}
SETTINGS = """
    samples: [{input: 1, dialogue: "< 1\\n> 2"}]
    groups: [{name: all, tests: [{input: 2}, {input: 30}]}]
    solutions: [{file: right.py}, {file: wrong.py, expect: WA}]
"""
SOLUTIONS = {"solutions/right.py": DOUBLE, "solutions/wrong.py": "print(2 * int(input()) % 50)"}


@pytest.mark.parametrize("checker", CHECKERS)
def test_a_checker_reads_what_the_interactor_wrote(problem, submit, cli, tmp_path, checker):
    files = SOLUTIONS | {"interactor.c": INTERACTOR, checker: CHECKERS[checker]}
    folder = problem(SETTINGS, (), files)
    assert cli("verify", folder).returncode == 0
    assert cli("export", folder, "--out", "out").returncode == 0
    for place in folder, tmp_path / "out/p":
        codes = DOUBLE, SOLUTIONS["solutions/wrong.py"], "print('x')", DOUBLE + "exit(1)"
        reports = [submit(place, code) for code in codes]
        assert [report.verdict for report in reports] == ["AC", "WA", "WA", "RE"]
        assert reports[1].message.endswith("Not twice.")


def test_answers_follow_an_edit_of_the_interactor(problem, submit):
    for interactor in INTERACTOR, INTERACTOR.replace(", reply);\n    }", ", -reply);\n    }"):
        files = SOLUTIONS | {"interactor.c": interactor, "checker.py": CHECKERS["checker.py"]}
        assert submit(problem(SETTINGS, (), files), DOUBLE).verdict == "AC"


def test_without_a_reference_the_checker_gets_written_answers_or_none(problem, submit):
    files = {"interactor.c": INTERACTOR, "checker.py": CHECKERS["checker.py"]}
    written = problem("", [("4\n", "said 8\n")], files)
    files["checker.py"] = "def check(test, output, answer): return output.line() == 'said 8'"
    unwritten = problem("", (), files | {"tests/1.in": "4"}, name="q")
    for folder in written, unwritten:
        assert [submit(folder, code).verdict for code in (DOUBLE, "print(9)")] == ["AC", "WA"]


def test_a_reference_that_the_interactor_rejects_is_named(problem, cli, write):
    files = SOLUTIONS | {"interactor.c": INTERACTOR, "checker.py": CHECKERS["checker.py"]}
    folder = problem(SETTINGS, (), files | {"solutions/right.py": "print('x')"})
    done = cli("submit", folder, write("a.py", DOUBLE))
    assert done.returncode == 3 and "right.py: fails the dialogue" in done.stderr


# As in testlib, a word after a flag is its value, and a flag's value must be true or false.
GENERATOR = r"""
    #include <stdio.h>
    #include <string.h>
    int main(int count, char **words) {
        for (int place = 1; place < count; place++) printf(place > 1 ? " %s" : "%s", words[place]);
        return !strcmp(words[count - 2], "-sorted") || !strcmp(words[count - 2], "-n10") ? 3 : 0;
    }
"""


def test_a_bare_flag_does_not_take_the_seed_for_its_value(problem, cli, tmp_path):
    settings = """
        groups:
          - name: g
            tests:
              - {generator: g.c, args: [5, -sorted]}
              - {generator: g.c, args: [-n10]}
              - {generator: g.c, args: [5, --seed]}
        solutions: [{file: none.py}]
    """
    folder = problem(settings, (), {"generators/g.c": GENERATOR, "solutions/none.py": ""})
    assert cli("data", folder, "--out", "out").returncode == 0
    made = [path.read_text().split() for path in sorted((tmp_path / "out").glob("*.in"))]
    assert [words[:-1] for words in made[:2]] == [["5", "-sorted=true"], ["-n=10"]]
    assert made[2] == ["5", "--seed", "252495185"]  # a call that works is never changed

import pytest

READ = "input()\nvalues = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(values))\n"
WRONG = READ + "print(max(values) if min(values) >= 10 else -1)\n"
GENERATORS = {
    "module": """
        import random, sys
        random.seed(int(sys.argv[1]))
        n = random.randint(1, 50)
        print(n)
        print(*[random.randint(0, 99) for _ in range(n)])
        """,
    "star": """
        from random import *
        import sys
        seed(7)
        def main():
            n = randrange(1, 50)
            sys.stdout.write(f"{n}\\n" + " ".join(map(str, choices(range(100), k=n))))
            sys.exit(0)
        if __name__ == "__main__":
            main()
        """,
    "own instances, one seed twice": """
        import os, random, sys
        size = lambda: random.Random(sys.argv[1]).randint(1, 50)
        values = random.SystemRandom().sample(range(100), size())
        os.write(1, f"{size()}\\n{' '.join(map(str, values))}\\n".encode())
        """,
}


@pytest.fixture
def stress(write, cli):
    def run(code, *options, brute=RIGHT, generator=GENERATORS["module"]):
        if generator:
            options += "--generator", write("gen.py", generator).name
        if brute:
            options += "--brute", write("slow.py", brute).name
        return cli("stress", write("a.py", code).name, "--seed", 1, "--explain", 0, *options)

    return run


@pytest.mark.parametrize("style", GENERATORS)
def test_a_plain_generator_is_shrunk_unchanged(stress, tmp_path, style):
    example = stress(WRONG, "--json", generator=GENERATORS[style]).json["counterexample"]
    assert example["input"] == "1\n0\n" == (tmp_path / "a-stress-1.in").read_text()


def test_the_input_found_joins_the_samples_and_overwrites_none(stress, write, cli):
    kept = write("test/stress-1.in", "1\n50\n")
    write("test/stress-1.out", "50\n")
    assert "stress-2.in" in stress(WRONG).stdout and kept.read_text() == "1\n50\n"
    assert "1 of 2 passed" in cli("test", "a.py", "--explain", 0).stdout


def test_without_a_brute_force_only_crashes_count(stress):
    done = stress(READ + "print(1 // (len(values) - 1))", "--json", brute=None)
    assert done.json["verdict"] == "RE" and done.json["counterexample"]["input"] == "1\n0\n"
    done = stress(WRONG, "--seconds", 1, brute=None)
    assert done.returncode == 0 and "Only crashes" in done.stdout


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"brute": "1 / 0"}, ["The brute force failed", "slow.py:1", "Its input was"]),
        ({"brute": "def"}, ["The brute force failed", "does not compile"]),
        ({"generator": "\nimport random\nrandom.randint(2, 1)"}, ["generator failed", "gen.py:2"]),
        ({"generator": "pass"}, ["The generator printed nothing"]),
    ],
)
def test_a_helpers_fault_is_not_the_programs(stress, tmp_path, files, said):
    done = stress(RIGHT, **files)
    assert done.returncode == 3 and all(words in done.stderr for words in said), done.stderr
    assert not list(tmp_path.glob("*.in"))


def test_shrinking_passes_over_inputs_that_the_brute_force_fails_on(stress):
    generator = "from random import *\nprint(1)\nprint(randint(0, 10**9))"
    brute = RIGHT + "assert values[0] >= 100"
    done = stress("print(-1)", "--json", brute=brute, generator=generator)
    assert 100 <= int(done.json["counterexample"]["expected"]) < 10**5


def test_a_checker_decides_and_a_broken_one_is_blamed(stress, write):
    write("check.py", "import sys\nassert int(open(sys.argv[2]).read()) >= 0, 'negative'")
    assert "negative" in stress(WRONG, "--checker", "check.py", "--json").json["message"]
    write("check.py", "undefined")
    done = stress(WRONG, "--checker", "check.py")
    assert done.returncode == 3 and "rejects even the expected answer" in done.stderr


@pytest.mark.needs("gcc")
def test_of_other_generators_the_smallest_input_drawn_is_kept(stress, write):
    code = """
        #include <stdio.h>
        #include <stdlib.h>
        int main(int argc, char **argv) {
            srand(atoi(argv[1]));
            int n = 1 + rand() % 100;
            printf("%d\\n", n);
            while (n--) printf("%d ", rand() % 10);
        }
        """
    done = stress(WRONG, "--generator", write("gen.c", code), "--json", generator=None)
    assert int(done.json["counterexample"]["input"].split()[0]) <= 5


def test_a_brute_force_that_leaves_state_behind_blames_nobody(stress):
    brute = (
        READ + "import sys\nsys.runs = getattr(sys, 'runs', -1) + 1\nprint(max(values) + sys.runs)"
    )
    done = stress(RIGHT, "--seconds", 2, "--json", brute=brute)
    assert done.json["verdict"] == "AC" and done.json["cases"] > 4

"""A program's own headers, through the real command."""

import os
import subprocess

import pytest

from judge.languages.directives import mentions_in
from judge.languages.library.staging import opens_through_header_with
from judge.languages.projects import read_program

pytestmark = pytest.mark.needs("gcc")

MAIN = 'int main(void) { long x; scanf("%ld", &x); printf("%ld\\n", twice(x)); }\n'
TWICE = "#pragma once\n#include <stdio.h>\nstatic long twice(long x) { return 2 * x; }\n"


def test_headers_are_followed_kept_and_rebuilt(cli, problem, write, home, tmp_path):
    problem()
    write("lib/deep/twice.h", TWICE)
    write("lib/all.h", '#include "deep/twice.h"\n#include "../lib/deep/twice.h"\n')
    write(
        "round/a.c", f'#ifdef LOCAL\n#include "absent.h"\n#endif\n#include "../lib/all.h"\n{MAIN}'
    )
    assert cli("submit", "p", "round/a.c").returncode == 0

    write("lib/deep/twice.h", TWICE.replace("2 *", "3 *"))
    assert cli("submit", "p", "round/a.c", "--json", "--explain", 0).json["verdict"] == "WA"

    write("lib/deep/twice.h", TWICE + "oops\n")
    said = cli("test", "p", "round/a.c").stdout
    assert "../lib/deep/twice.h:4:" in said and ".included" not in said

    assert cli("history", "--restore", 1).returncode == 0
    assert cli("test", "p", "attempt-1").returncode == 0


@pytest.mark.parametrize("variable", ["CPATH", "C_INCLUDE_PATH"])
def test_the_include_path_is_searched(cli, problem, write, tmp_path, variable):
    problem()
    write("far/kit/all", '#include "kit/twice.h"\n')
    write("far/kit/twice.h", TWICE.replace("\n", "\r\n").encode("utf-16"))
    write("a.c", f"#if __has_include(<kit/all>)\n#include <kit/all>\n#endif\n{MAIN}")
    assert cli("test", "p", "a.c", env={variable: str(tmp_path / "far")}).returncode == 0


def test_a_full_path_and_a_library_beside_the_file(cli, problem, write):
    problem()
    write("kit/nothing", "#pragma once\n")
    write("a.c", f'#include <kit/nothing>\n#include "{write("far/twice.h", TWICE)}"\n{MAIN}')
    assert cli("test", "p", "a.c").returncode == 0


@pytest.mark.parametrize(
    "secret",
    [
        "problems/p/tests/9.txt",
        "problems/p/solutions/right.c",
        "problems/other/solutions/right.h",
        "home/cache/unpacked.h",
        "home/history.h",
        "notes.txt",
        "id_key",
    ],
)
@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.confined
def test_secrets_are_refused(cli, problem, write, home, tmp_path, secret, is_linked):
    problem(), problem(name="other")
    path = write(secret, "swordfish swordfish;\n")
    if is_linked:
        (path := tmp_path / "innocent.h").symlink_to(tmp_path / secret)
    write("a.c", f'#include "{path}"\nint main(void) {{}}\n')
    for done in cli("test", "p", "a.c"), cli("bundle", "a.c"):
        assert done.returncode != 0
        assert "swordfish" not in done.stdout + done.stderr
    assert "does not hand this file" in cli("test", "p", "a.c").stdout


def test_work_inside_a_problem_s_folder_reaches_all_but_its_solutions(cli, problem, write):
    folder = problem(files={"twice.h": TWICE, "solutions/twice.h": TWICE})
    assert cli("test", "p", write(folder / "a.c", f'#include "twice.h"\n{MAIN}')).returncode == 0
    peeking = write(folder / "b.c", f'#include "solutions/twice.h"\n{MAIN}')
    assert "belongs to a problem" in cli("test", "p", peeking).stdout


@pytest.mark.confined
def test_grading_follows_nothing_outside_a_hand_in(cli, problem, write, tmp_path):
    problem()
    header = write("far/twice.h", TWICE)
    write("class/ann/p.c", f'#include "{header}"\n{MAIN}')
    write("class/bob/p.c", f"#include <twice.h>\n{MAIN}")
    write("class/cy/p.c", TWICE + MAIN)
    write("set.yaml", "title: Set\nproblems: [p]\n")
    cli("grade", "set.yaml", "class", "--out", "marks", env={"CPATH": str(header.parent)})
    rows = (tmp_path / "marks/grades.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert ["100" in row for row in rows] == [False, False, True]


def test_watching_sees_a_header(judge_command, problem, write, tmp_path):
    problem()
    write("lib/twice.h", TWICE.replace("2 *", "3 *"))
    write("round/a.c", f'#include "../lib/twice.h"\n{MAIN}')
    command = [*judge_command, "test", "p", "round/a.c", "--watch", "--explain", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as watching:
        try:
            tallies = (line for line in watching.stdout if " of 1 passed" in line)
            assert "0 of 1" in next(tallies)
            write("lib/twice.h", TWICE)
            assert "1 of 1" in next(tallies)
        finally:
            watching.kill()


def test_look_alikes_are_no_includes():
    code = b"""
        // #include "a.h"
        /* #include "b.h"
        #include "c.h" */ #include "one.h" // "d.h"
        auto text = R"x(
        #include "e.h"
        )x"; int big = 1'000; char quote = '"'; auto open = "/*";
          #  include<sys//two.h>
        #if __has_include( "three.h" )
    """
    assert [it.spelling for it in mentions_in(code)] == ['"one.h"', "<sys//two.h>", '"three.h"']


@pytest.mark.parametrize(
    "start, serves",
    [
        ("#pragma once\n", True),
        ("// mine\n#ifndef T\n#define T\n", True),
        ("#define _GLIBCXX_DEBUG\n", False),
        ("int early;\n", False),
    ],
)
def test_the_precompiled_header_serves_a_template_that_opens_with_it(write, start, serves):
    end = "#endif\n" if "#ifndef" in start else ""
    write("template.h", f"{start}#include <bits/stdc++.h>\n{end}")
    source = read_program(write("a.cpp", '#include "template.h"\n'))
    assert opens_through_header_with(source, "<bits/stdc++.h>") == serves


def test_a_bundle_compiles_alone_on_either_side_of_a_conditional(cli, write, tmp_path):
    write("lib/twice.h", TWICE + '#include "guarded.h"')
    write("lib/guarded.h", '#ifndef G\n#define G\n#include "twice.h"\nint once = 1;\n#endif\n')
    write("lib/debug.h", '#pragma once\n#include "twice.h"\n')
    write("lib/step.inc", "total += 1;")
    write(
        "a.c",
        """
        // #include "lib/step.inc"
        #if defined(LOCAL) && __has_include("lib/debug.h")
        #include "lib/debug.h"
        #define EXTRA 100
        #else
        #define EXTRA 0
        #endif
        #include "lib/twice.h" /* a comment that
           goes on */
        #include "lib/guarded.h"
        int main(void) {
            int total = once + EXTRA;
        #include "lib/step.inc"
        #include "lib/step.inc"
            printf("%ld", twice(total));
        }
        """,
    )
    done = cli("bundle", "a.c")
    assert not done.stderr and done.stdout.count("int once") == 2
    alone = write("alone/b.c", done.stdout)
    for flag, printed in ("-DONLINE_JUDGE", b"6"), ("-DLOCAL", b"206"):
        subprocess.run(["gcc", "-Werror", flag, alone, "-o", tmp_path / "b"], check=True)
        assert subprocess.check_output([tmp_path / "b"]) == printed


def test_bundling_says_what_it_cannot_do(cli, write):
    write("a.c", '#include "lost.h"\n#ifdef LOCAL\n#include "debug.h"\n#endif\n')
    said = cli("bundle", "a.c").stderr
    assert '"lost.h" was not found' in said and "debug.h" not in said
    write("lost.h", '#include "lost.h"\n')
    assert "#pragma once" in cli("bundle", "a.c").stderr
    assert "is a folder" in cli("bundle", os.curdir).stderr

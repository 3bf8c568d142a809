"""A source gives the same result however its editor saved it."""

import pytest

from judge import engine
from judge.core.source import Source
from judge.languages.encoding import in_utf8
from judge.languages.table import CPP, PYTHON

SPANISH = "José García, práctica número dos", "Sí, también"
CHINESE = "读入一个整数并输出结果", "答案正确"
SAVED = [("cp1252", *SPANISH), ("gbk", *CHINESE), ("utf-16", *CHINESE), ("utf-16-be", *SPANISH)]
PROGRAMS = [
    ("python3", "python", "a.py", '# NOTE\r\nprint("TEXT")'),
    ("pypy3", "pypy", "a.py", '# NOTE\r\nprint("TEXT")'),
    ("gcc", "c", "a.c", '// NOTE\r\n#include <stdio.h>\r\nint main() { puts("TEXT"); }'),
    ("node", "js", "a.js", '// NOTE\r\nconsole.log("TEXT")'),
    ("rustc", "rust", "a.rs", '// NOTE\r\nfn main() { println!("TEXT"); }'),
    (
        "go",
        "go",
        "a.go",
        '// NOTE\r\npackage main\r\nimport "os"\r\nfunc main() { os.Stdout.WriteString("TEXT") }',
    ),
    (
        "javac",
        "java",
        "a.java",
        '// NOTE\r\npublic class B { public static void main(String[] a) { System.out.print("TEXT"); } }',
    ),
]


@pytest.mark.parametrize(
    ("language", "name", "code"),
    [pytest.param(*row, marks=pytest.mark.needs(tool), id=row[0]) for tool, *row in PROGRAMS],
)
def test_every_language_reads_every_encoding(problem, write, language, name, code):
    for encoding, note, text in SAVED:
        source = write(name, code.replace("NOTE", note).replace("TEXT", text).encode(encoding))
        report = engine.submit(problem(tests=[("", text)]), source, language=language)
        assert report.verdict == "AC", (encoding, report.message)


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize(
    ("declared", "saved", "text"),
    [
        ("koi8-r", "koi8-r", "Да"),  # which no guess would find
        ("utf-8", "gbk", CHINESE[0]),
        ("gbk", "utf-16", CHINESE[0]),
        ("utf-16", "utf-16", SPANISH[0]),
        ("utf-16", "utf-8", SPANISH[0]),
        ("latin-1", "utf-8-sig", SPANISH[0]),
        ("ascii", "cp1252", SPANISH[0]),
        ("mbcs", "cp1252", SPANISH[0]),
    ],
)
def test_pythons_coding_line_counts_where_it_fits(problem, submit, declared, saved, text, fresh):
    code = f"#!/usr/bin/python3\r\n# -*- coding: {declared} -*-\r\nprint('{text}')".encode(saved)
    assert submit(problem(tests=[("", text)]), code, fresh=fresh).verdict == "AC"


@pytest.mark.needs("javac")
def test_lines_may_end_in_a_carriage_return_alone(problem, submit):
    code = b"// a\rpublic class A { public static void main(String[] a) { System.out.print(42); } }"
    assert submit(problem(), code, "my.java").verdict == "AC"


def test_a_folders_code_is_converted_and_its_data_is_not():
    text = f"// {SPANISH[0]}\n"
    saved = text.encode("cp1252")
    helpers = ("b.cpp", saved), ("lib/c.hpp", saved), ("names.txt", saved)
    copy = in_utf8(Source("main.cpp", saved, helpers, ("b.cpp",)), CPP)
    assert [content for _, content in copy.files] == [text.encode()] * 3 + [saved]


def test_a_coding_line_after_code_is_only_a_comment():
    source = Source("a.py", "print('é')\n# coding: latin-1\n".encode())
    assert in_utf8(source, PYTHON) == source


def test_a_problems_own_programs_and_their_helpers(problem, submit):
    files = {
        "solutions/reference.py": f"# {SPANISH[0]}\nprint(2 * int(input()))".encode("cp1252"),
        "generators.py": "from sizes import N\ndef one(rng): return str(N)".encode("utf-16"),
        "sizes.py": f"# {CHINESE[0]}\nN = 21".encode("gbk"),
    }
    settings = "groups: [{name: g, tests: [{generator: one}]}]\nsolutions: [{file: reference.py}]"
    assert submit(problem(settings, [], files), "print(42)").verdict == "AC"


def test_the_program_remembers_the_bytes_as_they_were_saved(problem, write):
    saved = "print(42)".encode("utf-16")
    with engine.open_submission(problem(), write("a.py", saved)) as opened:
        assert opened.judge().verdict == "AC"
        assert opened.program.source.content == saved

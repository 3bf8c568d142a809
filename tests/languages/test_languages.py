import os
import shutil
import venv

import pytest

from judge import engine
from judge.errors import UsageError

C = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n%s\nint main(void) { %s }"
JAVA = "import java.util.*;\nclass Main { %s\npublic static void main(String[] a) throws Exception { %s } }"
RUST = "%s\nfn main() { %s }"
GO = 'package main\nimport ("fmt"; "os")\nvar _ = os.Args\nvar _ = fmt.Sprint\n%s\nfunc main() { %s }'
SCRIPT = "%s\n%s"

C_PROGRAMS = {
    "AC": 'int n; if (scanf("%d", &n)) printf("%d", 2 * n);',
    "WA": 'puts("41");',
    "TLE": "for (volatile int x;; x = 0);",
    "MLE": "for (;;) { char* volatile p = (char*) malloc(1 << 20); memset(p, 1, 1 << 20); }",
    "RE": "abort();",
    "deep": (
        "int f(int n) { volatile int x = 42; if (n) f(n - 1); return x; }",
        'printf("%d", f(300000));',
    ),
    "peek": 'puts(fopen("SECRET", "r") ? "open" : "42");',
}
PYTHON_PROGRAMS = {
    "AC": "print(2 * int(input()))",
    "WA": "print(41)",
    "TLE": "while True: pass",
    "MLE": "x = []\nwhile True: x.append([1] * 999)",
    "RE": "[][0]",
    "peek": "try: open('SECRET')\nexcept OSError: print(42)",
}
LANGUAGES = {
    "c": ("gcc", "my.c", C, C_PROGRAMS),
    "cpp": ("g++", "my.cpp", C, C_PROGRAMS),
    "pypy": ("pypy3", "my.py", SCRIPT, PYTHON_PROGRAMS),
    "java": (
        "javac",
        "my.java",
        JAVA,
        {
            "AC": "System.out.println(2 * new Scanner(System.in).nextInt());",
            "WA": "System.out.println(41);",
            "TLE": "while (true);",
            "MLE": "List<long[]> x = new ArrayList<>(); while (true) x.add(new long[9999]);",
            "RE": 'System.out.println(Integer.parseInt("x"));',
            "deep": (
                "static int f(int n) { return n == 0 ? 42 : f(n - 1); }",
                "System.out.println(f(300000));",
            ),
            "churn": "long[][] x = new long[5000][]; for (int i = 0; i < 200000; i++) x[i % 5000] = new long[2000]; System.out.println(42);",
            "array": "int[] x = new int[40_000_000]; Arrays.fill(x, 42); System.out.println(x[7]);",
            "peek": 'try { new java.io.FileReader("SECRET"); } catch (Exception e) { System.out.println(42); }',
        },
    ),
    "rust": (
        "rustc",
        "my.rs",
        RUST,
        {
            "AC": 'let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); println!("{}", 2 * s.trim().parse::<i32>().unwrap());',
            "WA": 'println!("41");',
            "TLE": "loop {}",
            "MLE": 'let v = vec![1u8; std::env::args().count() << 44]; println!("{:?}", v);',
            "RE": "None::<i32>.unwrap();",
            "peek": 'if std::fs::read("SECRET").is_err() { println!("42"); }',
        },
    ),
    "go": (
        "go",
        "my_test.go",
        GO,
        {
            "AC": "var n int; fmt.Scan(&n); fmt.Println(2 * n)",
            "WA": "fmt.Println(41)",
            "TLE": "for {}",
            "MLE": "var x []int; for { x = append(x, 1) }",
            "RE": "fmt.Println(os.Args[9])",
            "deep": (
                "func f(n int) int { if n == 0 { return 42 }; return f(n - 1) }",
                "fmt.Println(f(300000))",
            ),
            "churn": "x := make([][]int, 9000); for i := 0; i < 100000; i++ { x[i%9000] = make([]int, 2000); for j := 0; j < 2000; j += 500 { x[i%9000][j] = 1 } }; fmt.Println(42)",
            "peek": 'if _, e := os.Open("SECRET"); e != nil { fmt.Println(42) }',
        },
    ),
    "javascript": (
        "node",
        "my.js",
        SCRIPT,
        {
            "AC": "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'))",
            "WA": "console.log(41)",
            "TLE": "for (;;);",
            "MLE": "const x = []; for (;;) x.push(new Array(9999).fill(1));",
            "RE": "null.x",
            "deep": ("const f = n => n ? f(n - 1) : 42;", "console.log(f(300000))"),
            "lines": "require('readline').createInterface({input: process.stdin}).on('line', n => console.log(2 * n))",
            "peek": "try { require('fs').readFileSync('SECRET') } catch { console.log(42) }",
        },
    ),
}
CASES = [
    pytest.param(
        language,
        name,
        frame % (body if isinstance(body, tuple) else ("", body)),
        case if case.isupper() else "AC",
        id=f"{language}-{case}",
        marks=[pytest.mark.needs(tool), *[pytest.mark.confined] * (case == "peek")],
    )
    for language, (tool, name, frame, programs) in LANGUAGES.items()
    for case, body in (programs | {"CE": ") ("}).items()
]
EACH_LANGUAGE = [pytest.param(it, marks=pytest.mark.needs(row[0])) for it, row in LANGUAGES.items()]


@pytest.mark.parametrize(("language", "name", "code", "verdict"), CASES)
def test_verdict(problem, write, language, name, code, verdict):
    folder = problem(f"limits: {{time: {0.5 if verdict == 'TLE' else 10}, memory: 256}}")
    source = write(name, code.replace("SECRET", str(folder / "tests/1.ans")))
    report = engine.submit(folder, source, language=language)
    assert report.verdict == verdict, report
    if verdict == "CE":
        assert name in report.message
    if verdict == "RE":
        stderr = report.first_failure.failure.stderr
        assert not any(foreign in stderr for foreign in ("/judge-", "java.base", "node:"))
        assert "raised" in report.message or "SIGABRT" in report.message


@pytest.mark.parametrize("language", [*EACH_LANGUAGE, "python"])
def test_the_starter_file_runs(problem, cli, language):
    problem(tests=[("21", "21")])
    command = cli("start", "p", "--lang", language).stdout.partition("Try it with: judge ")[2]
    assert "1 of 1 passed" in cli(*command.split()).stdout


@pytest.mark.needs(*(row[0] for row in LANGUAGES.values()))
def test_doctor_tries_every_language(cli):
    languages = cli("doctor").stdout.partition("\n\n")[0].splitlines()[1:]
    assert [line.split()[1] for line in languages] == ["ok"] * 8


@pytest.mark.needs("javac")
@pytest.mark.parametrize(
    "code",
    [
        "public final class Anything { MAIN }",
        "package week1.tasks;\npublic class Solver { MAIN }",
        '\ufeff// public class Not {\nclass Helper { String s = "}"; public class Inner {} }\r\n'
        "public class Last { static class Node {} Runnable r = new Runnable() { public void run() {} }; MAIN }",
        "class First {}\nclass Second { /* é */ MAIN }",
        "class Outer { static class Nested { MAIN } }",
    ],
)
def test_java_with_any_classes(problem, submit, code):
    main = "public static void main(String[] a) { System.out.println(42); }"
    assert submit(problem(), code.replace("MAIN", main), "my file.java").verdict == "AC"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        pytest.param("a.java", "class A {}", marks=pytest.mark.needs("javac")),
        pytest.param("a.go", "package lib", marks=pytest.mark.needs("go")),
    ],
)
def test_a_program_without_main_is_a_compile_error(problem, submit, name, code):
    report = submit(problem(), code, name)
    assert report.verdict == "CE" and "main" in report.message


@pytest.mark.confined
@pytest.mark.parametrize(
    ("name", "code"),
    [
        pytest.param("a.c", '#include "{}"', marks=pytest.mark.needs("gcc")),
        pytest.param(
            "a.rs", 'compile_error!(include_str!("{}"));', marks=pytest.mark.needs("rustc")
        ),
    ],
)
def test_an_answer_cannot_be_included(problem, submit, name, code):
    folder = problem(tests=[("", "sesame")])
    report = submit(folder, code.format(folder / "tests/1.ans"), name)
    refusal = "Permission denied" if name.endswith(".rs") else "it belongs to a problem"
    assert report.verdict == "CE" and refusal in report.message
    assert "sesame" not in report.message


@pytest.mark.parametrize(
    "language", [it for it in EACH_LANGUAGE if it.values[0] not in ("c", "cpp")]
)
def test_a_toolchain_behind_a_shim_works(problem, write, monkeypatch, language):
    """Like pyenv's, this shim needs its owner's files and variables, which programs never get."""
    tool, name, frame, programs = LANGUAGES[language]
    write("home/.manager/version", shutil.which(tool))
    shim = write(f"home/.manager/shims/{tool}", '#!/bin/sh\nexec "$(cat "$MANAGER/version")" "$@"')
    shim.chmod(0o755)
    monkeypatch.setenv("MANAGER", str(shim.parents[1]))
    monkeypatch.setenv("PATH", f"{shim.parent}:{os.environ['PATH']}")
    source = write(name, frame % ("", programs["AC"]))
    assert engine.submit(problem(), source, language=language).verdict == "AC"


@pytest.mark.needs("gcc")
def test_flags_can_be_changed(problem, submit, write, home):
    code = C % ("", 'printf("%d", ANSWER);')
    assert submit(problem(), code, "my.c").verdict == "CE"
    write(home / "config.yaml", "languages:\n  C: {flags: [-DANSWER=42]}")
    assert submit(problem(), code, "my.c").verdict == "AC"
    write(home / "config.yaml", "languages:\n  c: {flags: [--no-such-flag]}")
    with pytest.raises(UsageError, match="Check its flags in config"):
        submit(problem(), code, "my.c")


@pytest.mark.needs("perl")
def test_a_language_can_be_added(problem, submit, write, home):
    config = """
        languages:
          perl:
            name: Perl
            suffixes: [.pl]
            tool: perl
            build: ["{tool}", -c, "{source}"]
            run: ["{tool}", "{source}"]
    """
    write(home / "config.yaml", config)
    verdicts = [submit(problem(), code, "my.pl").verdict for code in ("print 2 * <>", "die", ")")]
    assert verdicts == ["AC", "RE", "CE"]


def test_another_python_can_be_chosen(problem, submit, write, home, tmp_path):
    venv.create(tmp_path / "other", symlinks=True)
    write(next(tmp_path.glob("other/lib/*/site-packages")) / "only_here.py", "ANSWER = 42")
    write(home / "config.yaml", f"languages: {{python: {{tool: {tmp_path}/other/bin/python}}}}")
    assert submit(problem(), "import only_here; print(only_here.ANSWER)").verdict == "AC"
    assert submit(problem(), "(").verdict == "CE"


@pytest.mark.parametrize(
    ("config", "said"),
    [
        (
            "languages: {cpp: {flag: [-O3]}}",
            "config.yaml:1: unknown key 'flag'. Did you mean 'flags'?",
        ),
        ("languages: {pyton: {flags: []}}", "Did you mean 'python'?"),
        ("languages: {a: {tool: a, run: [a], suffixes: [rb]}}", "a suffix with its dot"),
        ("languages: {python: {tool: /no/python}}", "Found no working /no/python."),
        ("a: b: c", "is not valid YAML"),
    ],
)
def test_a_bad_config_says_why(problem, write, home, cli, config, said):
    write(home / "config.yaml", config)
    done = cli("submit", problem(), write("my.py", "print(42)"))
    assert done.returncode == 2 and said in done.stderr


@pytest.mark.confined
@pytest.mark.needs("go")
def test_a_link_to_a_tool_does_not_open_the_folder_around_it(problem, submit, write, monkeypatch):
    secrets = [write(f"home/{name}/runtime/diary.txt", "x") for name in ("src", "lib")]
    (link := write("home/bin/other", "").with_name("go")).symlink_to(shutil.which("go"))
    monkeypatch.setenv("PATH", f"{link.parent}:{os.environ['PATH']}")
    for secret in secrets:
        code = GO % ("", LANGUAGES["go"][3]["peek"].replace("SECRET", str(secret)))
        assert submit(problem(), code, "my.go").verdict == "AC"


@pytest.mark.needs("gcc")
def test_static_linking_is_dropped_if_its_programs_crash(problem, submit, write, monkeypatch):
    script = f"""#!/bin/sh
        case "$*" in *-static*) set -- "$@" -Wl,--entry=0;; esac
        exec {shutil.which("gcc")} "$@"
    """
    (wrapper := write("tools/bin/gcc", script)).chmod(0o755)
    monkeypatch.setenv("PATH", f"{wrapper.parent}:{os.environ['PATH']}")
    assert submit(problem(), C % ("", C_PROGRAMS["AC"]), "my.c").verdict == "AC"

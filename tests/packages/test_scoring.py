"""Groups, scores, and what `verify` expects of a jury's submissions."""

import random

import pytest

from judge.core import problem as model
from judge.core.report import TestResult as Result
from judge.core.scoring import Scores, made_needless
from judge.core.verdict import Verdict

MODERN = "problem_format_version: 2025-09\n"
CASES = {
    name: (f"{x}\n", f"{2 * x}\n")
    for name, x in {
        "sample/1": 5,
        "secret/a/1": 1,
        "secret/a/2": 2,
        "secret/b/1": 3,
        "secret/b/2": 4,
    }.items()
}
SUBTASKS = {
    "data/testdata.yaml": "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
    "data/sample/testdata.yaml": "accept_score: 0\ngrader_flags: first_error",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 30\ngrader_flags: min",
    "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 70\ngrader_flags: min",
}


def failing_on(*inputs, how="print(0)"):
    return f"x = int(input())\nif x in {list(inputs)}:\n    {how}\nelse:\n    print(2 * x)\n"


@pytest.mark.parametrize(
    ("wrong", "verdict", "grader_verdict", "score", "tests_run"),
    [
        ((), "AC", "AC", 100, 5),
        ((5,), "AC", "AC", 100, 5),
        ((3,), "WA", "AC", 30, 4),
        ((1, 4), "WA", "WA", 0, 4),
    ],
)
def test_subtasks(package, submit, wrong, verdict, grader_verdict, score, tests_run):
    report = submit(package("type: scoring", SUBTASKS, CASES), failing_on(*wrong))
    assert (report.verdict, report.grader_verdict) == (verdict, grader_verdict)
    assert (report.score, report.max_score, len(report.tests)) == (score, 100, tests_run)
    assert [group.max_score for group in report.groups] == [0, 30, 70]


@pytest.mark.parametrize(
    ("settings", "score", "max_score"),
    [
        ("", 2, 5),
        ("on_reject: continue", 4, 5),
        ("on_reject: continue\naccept_score: 2\nreject_score: -1", 7, 10),
        ("on_reject: continue\ngrader_flags: min avg", 0.875, 1),
        ("on_reject: continue\ngrader_flags: max nonsense", 1, 1),
    ],
)
def test_the_default_grader(package, submit, settings, score, max_score):
    folder = package("type: scoring", {"data/testdata.yaml": settings}, CASES)
    for run_all in False, True:
        report = submit(folder, failing_on(2), run_all=run_all)
        assert (report.score, report.max_score) == (score, max_score)


def test_a_pass_fail_package_stops_at_its_first_failure(package, cli, write):
    done = cli("submit", package(cases=CASES), write("a.py", failing_on(2)))
    assert "secret/b  not run" in done.stdout and "Score 0/100" in done.stdout


def test_a_score_outside_its_range_is_the_packages_fault(package, submit):
    folder = package("type: scoring", {"data/testdata.yaml": "range: 0 2"})
    report = submit(folder, failing_on())
    assert report.verdict == "JE" and "outside its range" in report.message


def writing(name, value, status=42):
    return f"import sys\nopen(sys.argv[3] + '{name}.txt', 'w').write('{value}')\nexit({status})"


@pytest.mark.parametrize(
    ("settings", "validator", "verdict", "score"),
    [
        ("validation: custom score", writing("score", 2.5), "AC", 7.5),
        ("validation: custom score", "exit(42)", "JE", 0),
        ("validation: custom score", writing("score", 1, 43), "JE", 0),
        ("validation: custom score", writing("score", "nan"), "JE", 0),
        ("validation: custom", writing("score", 1), "JE", 0),
        (MODERN, writing("score", 10), "AC", 20),
        (MODERN, writing("score_multiplier", 0.5), "AC", 50),
        (MODERN, writing("score", 51), "JE", 0),
        (MODERN, "exit(42)", "AC", 100),
    ],
)
def test_scores_from_the_validator(package, submit, settings, validator, verdict, score):
    folder = package(f"{settings}\ntype: scoring", {"output_validators/v.py": validator})
    report = submit(folder, "")
    assert (report.verdict, report.score) == (verdict, score)


@pytest.mark.parametrize(
    ("b", "wrong", "score"),
    [
        ("", (5,), 100),
        ("", (3,), 30),
        ("score_aggregation: sum", (3,), 65),
        ("score_aggregation: min", (4,), 30),
        ("", (1,), 70),
        ("require_pass: secret/a", (1,), 0),
        ("require_pass: [sample]", (5,), 30),
    ],
)
def test_modern_groups(package, submit, b, wrong, score):
    files = {
        "data/secret/a/test_group.yaml": "max_score: 30",
        "data/secret/b/test_group.yaml": f"max_score: 70\n{b}",
    }
    folder = package(MODERN + "type: scoring", files, CASES)
    for run_all in False, True:
        assert submit(folder, failing_on(*wrong), run_all=run_all).score == score


def test_a_minimum_over_groups_waits_for_the_lowest(package, submit):
    cases = {f"secret/{'ab'[x // 4]}/{x}": (f"{x}\n", f"{2 * x}\n") for x in range(6)}
    files = {
        "data/secret/test_group.yaml": "score_aggregation: min",
        "data/secret/a/test_group.yaml": "max_score: 100\nscore_aggregation: sum",
        "data/secret/b/test_group.yaml": "max_score: 100\nscore_aggregation: sum",
    }
    folder = package(MODERN + "type: scoring", files, cases)
    scores = [submit(folder, failing_on(*wrong)).score for wrong in ([1], [1, 4], [1, 4, 5])]
    assert scores == [75, 50, 0]


def test_a_linked_test_is_run_once_and_counts_in_each_group(package, submit):
    folder = package("type: scoring", SUBTASKS, CASES)
    for suffix in "in", "ans":
        (folder / f"data/secret/b/0.{suffix}").symlink_to(f"../a/2.{suffix}")
    report = submit(folder, failing_on(2, how="print(__import__('os').urandom(8).hex())"), jobs=1)
    first, second = (test for test in report.tests if test.verdict == "WA")
    assert (first.name, second.name, report.score) == ("secret/a/2", "secret/b/0", 0)
    assert first.message == second.message


def random_group(rng, name, earlier):
    grading = model.Grading(
        rng.choice(list(model.ScoreRule)),
        rng.choice(list(model.VerdictRule)),
        accepts_any=rng.random() < 0.2,
        goes_on=rng.random() < 0.5,
        counts=not name or rng.random() < 0.9,
    )
    members = tuple(
        random_group(rng, f"{name}/{place}", earlier)
        if name.count("/") < 3 and rng.random() < 0.5
        else model.Test(f"{name}/{place}", name, "", "")
        for place in range(rng.randint(1, 3))
    )
    return model.Group(name, rng.randint(1, 9), members, "", grading)


def test_skipping_needless_tests_never_changes_the_grade():
    rng, skipped = random.Random(2), 0
    for _ in range(1500):
        root = random_group(rng, "", [])
        tests = [it for it in root.walk() if isinstance(it, model.Test)]
        verdicts = rng.choices([Verdict.AC, Verdict.WA, Verdict.TLE], [5, 1, 1], k=len(tests))
        results = [
            Result(it.name, it.group, v, 0, 0) for it, v in zip(tests, verdicts, strict=True)
        ]
        needless, cancelled, run = made_needless(root), set(), []
        for place, result in enumerate(results):
            if place not in cancelled:
                run.append(result)
                cancelled.update(*(needless[place] if result.verdict != "AC" else ()))
        skipped += len(results) - len(run)
        assert Scores(root, run).overall == Scores(root, results).overall
    assert skipped > 500


def findings_of(cli, folder):
    (found,) = cli("verify", folder, "--json").json["problems"]
    return {
        it["file"].partition("submissions/")[2]: it["message"] for it in found["findings"]
    }, found


def test_verify_checks_each_submission_against_its_folder(package, cli):
    sources = {
        "accepted/wrong.py": failing_on(4),
        "accepted/old.py": "print 2 * int(raw_input())",
        "accepted/other.kt": "",
        "wrong_answer/right.py": failing_on(),
        "wrong_answer/wrong.py": failing_on(4),
        "time_limit_exceeded/slow.py": failing_on(2, how="while True: pass"),
        "time_limit_exceeded/both.py": failing_on(1, 3, how="while x > 1: pass"),
        "run_time_error/crash.py": failing_on(3, how="exit(1)"),
        "run_time_error/wrong.py": failing_on(3),
        "drafts/unknown.py": "",
        "drafts/declared.py": "# @EXPECTED_RESULTS@: TIMELIMIT, WRONG-ANSWER\n",
    }
    files = {f"submissions/{name}": code for name, code in sources.items()}
    findings, found = findings_of(cli, package(files=files, cases=CASES, seconds="0.5"))
    assert set(findings) == {
        "accepted/wrong.py",
        "wrong_answer/right.py",
        "run_time_error/wrong.py",
    }
    assert "gets WA on test secret/b/2" in findings["accepted/wrong.py"]
    skipped = {it["file"]: it["reason"] for it in found["skipped"]}
    assert set(skipped) == {"accepted/old.py", "accepted/other.kt", "drafts/unknown.py"}
    assert "Python 2" in skipped["accepted/old.py"] and len(found["solutions"]) == 9


def test_verify_knows_partial_scores_and_runs_input_validators(package, cli):
    files = {
        "submissions/partially_accepted/part.py": failing_on(4),
        "submissions/partially_accepted/whole.py": failing_on(),
        "submissions/partially_accepted/none.py": "",
        "submissions/accepted/part.py": failing_on(4),
        "input_validators/v.py": "import sys\nexit(42 + (int(input()) > int(sys.argv[1])))",
        "input_validators/grammar.ctd": "",
        "data/testdata.yaml": SUBTASKS["data/testdata.yaml"] + "\ninput_validator_flags: 4",
    }
    findings, found = findings_of(cli, package("type: scoring", SUBTASKS | files, CASES))
    assert "test sample/1 is not valid" in findings.pop("")
    assert set(findings) == {
        "accepted/part.py",
        "partially_accepted/whole.py",
        "partially_accepted/none.py",
    }
    assert "grammar.ctd" in found["notes"][0]


def test_verify_follows_submissions_yaml(package, cli):
    declared = """
        wrong_answer: {permitted: [AC, WA, RTE]}
        "odd/{one,two}.*":
          required: [WA]
          secret/a: {permitted: [AC]}
        rejected/told.py: {message: no such words}
    """
    sources = {
        "submissions.yaml": declared,
        "wrong_answer/mixed.py": failing_on(1, 3, how="exit(x - 1)"),
        "brute_force/wrong.py": failing_on(1),
        "odd/one.py": failing_on(3),
        "odd/two.py": failing_on(1),
        "rejected/told.py": "",
    }
    files = {f"submissions/{name}": code for name, code in sources.items()}
    findings, _ = findings_of(cli, package(MODERN, files, CASES))
    assert set(findings) == {"brute_force/wrong.py", "odd/two.py", "rejected/told.py"}

import json

import pytest

SECRETS = """
    editorial: SECRET-EDITORIAL
    samples: [{input: 1, output: 2}]
    groups: [{name: g, tests: [{input: SECRET-INLINE}]}]
    solutions: [{file: r.py}, {file: w.py, expect: WA, hint: SECRET-HINT}]
"""
FILES = {"solutions/r.py": "print('SECRET-CODE')", "solutions/w.py": "print('SECRET-WRONG')"}


@pytest.fixture
def build(cli, write):
    def run(*options, listed="p", more=""):
        write("set.yaml", f"title: Week 1\nproblems: [{listed}]\n{more}")
        return cli("site", "set.yaml", "--out", "out", *options)

    return run


def everything(folder):
    return "".join(path.read_text("latin-1") for path in folder.rglob("*") if path.is_file())


def test_secrets_stay_out_unless_asked_for_and_go_again(problem, build, tmp_path):
    def secrets():
        words = "EDITORIAL", "CODE", "WRONG", "HINT", "INLINE", "TEST"
        return [word for word in words if f"SECRET-{word}" in everything(tmp_path / "out")]

    problem(SECRETS, [("SECRET-TEST", "SECRET-TEST")], FILES)
    assert build().returncode == 0 and secrets() == []
    build("--solutions")
    assert secrets() == ["EDITORIAL", "CODE"]
    assert '<span class="nb">print</span>' in (tmp_path / "out/problems/p.html").read_text()
    build()
    assert secrets() == []


def test_rebuilding_removes_only_what_the_judge_wrote(problem, build, write, tmp_path):
    for name in "pqr":
        problem(name=name)
    build(listed="p, q, r")
    mine = write("out/problems/mine.html", "mine"), write("out/problems/r.html", "edited")
    done = build()
    assert done.returncode == 0 and "Kept out/problems/r.html" in done.stderr
    assert [path.read_text() for path in mine] == ["mine", "edited"]
    assert not (tmp_path / "out/problems/q.html").exists()


def test_a_file_in_the_way_stops_the_build_before_any_change(problem, build, write, tmp_path):
    problem()
    index = write("out/index.html", "mine")
    done = build()
    assert done.returncode == 2 and "was not written by the judge" in done.stderr
    assert list((tmp_path / "out").iterdir()) == [index] and index.read_text() == "mine"


def test_a_forged_manifest_deletes_nothing_outside(problem, build, write, tmp_path):
    problem()
    build()
    manifest = json.loads((tmp_path / "out/.judge-site.json").read_text())
    victim = write("victim/a", (tmp_path / "out/assets/extra.css").read_bytes())
    (tmp_path / "out/link").symlink_to(victim.parent)
    for name in "../victim/a", str(victim), "link/a":
        manifest[name] = [*manifest["assets/extra.css"], "foreign"]
    write("out/.judge-site.json", json.dumps(manifest))
    assert build().returncode == 0 and victim.exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (r"$\fracc{1}{2}$", r"the formula $\fracc{1}{2}$ does not render"),
        ("![a](figures/gone.png)", "figures/gone.png is missing"),
        ("![a](../outside.png)", "is outside the problem's folder"),
        ("![a](%2e%2e/outside.png)", "is outside the problem's folder"),
        ("![a](link.png)", "is outside the problem's folder"),
        ("![a](https://example.com/a.png)", "is outside the problem's folder"),
        ("![a](tests/1.ans)", "is not a PNG"),
        ("![a](answer.png)", "is not a PNG"),
    ],
)
def test_a_bad_formula_or_figure_names_its_line(problem, build, write, tmp_path, text, said):
    folder = problem(f"input: |\n  Fine: $x$.\n\n  {text}\n")
    (folder / "link.png").symlink_to(write("problems/outside.png", "x"))
    (folder / "answer.png").symlink_to(folder / "tests/1.ans")
    done = build()
    assert done.returncode == 3 and "p/problem.yaml:6: " in done.stderr and said in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_set_has_sections_paths_and_weights(problem, cli, write, tmp_path):
    problem(name="p")
    text = """
        title: Week 1
        problems: [../problems/p, pca, a_plus_b]
        sections: [{title: Later, introduction: On $x$., problems: [pca]}]
        weights: {p: 2.5}
    """
    assert cli("site", write("course/set.yaml", text), "--out", "out").returncode == 0
    index = (tmp_path / "out/index.html").read_text()
    places = [
        index.index(part) for part in ("p.html", "a_plus_b.html", "Later", "<math", "pca.html")
    ]
    assert places == sorted(places) and index.count("pca.html") == 1
    assert "<dt>Weight</dt><dd>2.5</dd>" in (tmp_path / "out/problems/p.html").read_text()


@pytest.mark.parametrize(
    ("listed", "more", "said"),
    [
        ("pcaa", "", "set.yaml:2: There is no problem 'pcaa'. Did you mean 'pca'?"),
        ("pca, pca", "", "The id pca is listed twice"),
        ("", "", "the set is empty"),
        ("pca", "weights: {pac: 1}", "'pac' has a weight but is not in the set"),
        ("pca", "intro: a", "unknown key 'intro'"),
        (
            "",
            "sections: [{title: a, problems: [pca]}, {title: b, problems: [pca]}]",
            "two sections",
        ),
    ],
)
def test_a_bad_set_says_why(build, listed, more, said):
    done = build(listed=listed, more=more)
    assert done.returncode == 3 and said in done.stderr


def test_the_two_bundled_sets_cover_the_bank(cli, problem, tmp_path):
    def pages(*name):
        assert cli("site", *name, "--out", "out").returncode == 0
        return {path.stem for path in (tmp_path / "out/problems").iterdir()}

    problem()
    algorithms, numerics = pages("algorithms"), pages("machine_learning")
    assert algorithms | numerics | {"p"} == pages() and not algorithms & numerics
    assert "Did you mean 'algorithms'" in cli("site", "algorithm", "--out", "out").stderr


def test_templates_and_styles_can_be_overridden(problem, build, write, tmp_path):
    problem()
    write("look/style.css", "body { color: teal }")
    write(
        "look/base.html",
        '{% extends "default/base.html" %}{% block footer %}Course 1{% endblock %}',
    )
    assert build("--templates", "look").returncode == 0
    assert (tmp_path / "out/assets/style.css").read_text() == "body { color: teal }"
    assert "Course 1" in (tmp_path / "out/problems/p.html").read_text()
    for mistake in "{{ set.titel }}", "{% if %}":
        write("look/index.html", f"\n<p>\n{mistake}")
        done = build("--templates", "look")
        assert done.returncode == 2 and "look/index.html:2: " in done.stderr

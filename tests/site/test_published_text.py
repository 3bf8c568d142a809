"""What a statement means reaches the terminal, the page and the paper, or its loss is reported."""

import io
import json
import re
import urllib.request

import pytest

NUMBERS = [str(15000 + column) for column in range(34)]
LATEX = r"""\problemname{Wide}
Up to 10\textsuperscript{9} \euro, \sout{not} \SI{5}{\metre} in \verb|a   b|.
\illustration{0.25}{dot}{Photo by \href{https://a.test/}{the author}}
\includegraphics{square}
\begin{tabular}{ll}a&b\\&\\c&d\\\multicolumn{2}{c}{e}\end{tabular}
Then \mystery{x} ends it. % \remark
"""
DOT = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
)
SQUARE = """%PDF-1.1
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 75 30]/Contents 4 0 R>> endobj
4 0 obj <</Length 25>> stream
1 0 0 rg 0 0 75 30 re f
endstream endobj
trailer <</Root 1 0 R>>
"""
PIXEL = """image => {
    const context = new OffscreenCanvas(9, 9).getContext("2d");
    context.drawImage(image, 0, 0, 9, 9);
    return [...context.getImageData(4, 4, 1, 1).data];
}"""


@pytest.fixture
def contest(write):
    def add(name="wide", statement=LATEX, settings="", files=None):
        folder = write(f"contest/{name}/problem.yaml", settings).parent
        usual = {
            "problem_statement/problem.tex": statement,
            "problem_statement/dot.svg": DOT,
            "problem_statement/square.pdf": SQUARE,
            "data/sample/1.in": "1\n",
            "data/sample/1.ans": "2\n",
            ".timelimit": "1",
        }
        for file, content in (usual | (files or {})).items():
            write(folder / file, content)
        return folder

    return add


@pytest.fixture
def build(cli):
    return lambda *options: cli("site", "--out", "out", *options)


def colour_of(page, selector, name="color"):
    written = page.locator(selector).first.evaluate(f"it => getComputedStyle(it).{name}")
    return [int(part) for part in re.findall(r"\d+", written)]


def test_a_packages_page_keeps_its_meaning(contest, build, visit, tmp_path):
    contest(settings="author: The Jury <jury@a.test>\nlicense: cc by-sa\nsource: Spring Cup")
    assert build("--problems", "contest").returncode == 0
    page = visit(tmp_path / "out/problems/wide.html", color_scheme="dark")
    text = page.inner_text("main")
    assert (page.inner_text("sup"), page.inner_text("s")) == ("9", "not")
    assert "€" in text and "5\xa0m in a   b." in text and r"\mystery{x}" in text
    rows = [row.locator("td").all_inner_texts() for row in page.locator(".grid tr").all()]
    assert rows == [["a", "b"], ["", ""], ["c", "d"], ["e"]]
    photo, square = page.locator("img").all()
    assert photo.bounding_box()["width"] == 736 / 4 and "Photo by the author" in text
    assert colour_of(page, "img", "backgroundColor") == [255, 255, 255]
    assert square.evaluate(PIXEL) == [255, 0, 0, 255] and square.bounding_box()["width"] == 100
    assert "Author: The Jury\nSource: Spring Cup\nLicence: CC BY-SA" in text


def test_a_terminal_keeps_its_meaning(contest, cli):
    settings = "problem_format_version: 2025-09\ncredits: {authors: [{name: Jury A}, Jury B]}"
    table = rf"\begin{{tabular}}{{*{{34}}{{r}}}}{'&'.join(NUMBERS)}\end{{tabular}}"
    shown = cli("show", contest(statement=LATEX + table, settings=settings)).stdout
    assert "Up to 10⁹ €, ~~not~~ 5 m in `a   b`." in shown and "Author: Jury A, Jury B" in shown
    assert re.findall(r"150\d\d", shown) == NUMBERS


@pytest.mark.confined
@pytest.mark.parametrize("command", ["show wide", "site --out out", "verify wide"])
def test_what_is_not_shown_is_reported(contest, cli, command):
    contest(files={"problem_statement/square.pdf": "%PDF-torn"})
    done = cli(*command.split(), "--problems", "contest")
    said = " ".join((done.stdout + done.stderr).split())
    assert r"problem.tex:6: \mystery is not understood" in said and "remark" not in said
    assert "problem.tex:4: the figure square.pdf cannot be drawn" in said and done.returncode == 0


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_statement_in_another_encoding(contest, cli, encoding):
    text = "\\problemname{Smörgåsbord}\r\nPå ön står två träd. Hur många äpplen får du?\r\n"
    shown = cli("show", contest(statement=text.encode(encoding))).stdout
    assert shown.startswith("Smörgåsbord") and "Hur många äpplen får du?" in shown


def test_a_folder_of_packages_makes_a_site_of_its_own(contest, build, tmp_path):
    contest("sound", "Fine.")
    contest("unchecked", "Any answer.", "validation: custom")
    contest("passes", "Twice.", "validation: custom multi-pass")
    done = build("--problems", "contest")
    pages = sorted(path.stem for path in (tmp_path / "out/problems").iterdir())
    assert pages == ["passes", "sound", "unchecked"] and "unchecked: It cannot be" in done.stderr
    assert "Sample 1" in (tmp_path / "out/problems/unchecked.html").read_text()
    assert "holds no problems" in build("--problems", "out").stderr


def test_the_printed_booklet_lacks_nothing(problem, build, write, visit, tmp_path):
    pypdf = pytest.importorskip("pypdf")
    total = " + ".join(str(20000 + term) for term in range(60))
    matrix = " & ".join(str(30000 + column) for column in range(30))
    tables = (
        f"{'|'.join(cells)}\n{'-|' * len(cells)}\n{'|'.join(cells)}"
        for cells in (NUMBERS[:17], [f"`{number}`" for number in NUMBERS])
    )
    formulas = f"$${total}$$", f"${total}$", rf"$$\begin{{pmatrix}}{matrix}\end{{pmatrix}}$$"
    problem("input: " + json.dumps("\n\n".join([*tables, *formulas])))
    write("set.yaml", "title: T\nsections: [{title: S, introduction: Do 98765., problems: [p]}]")
    build("set.yaml")
    page = visit(tmp_path / "out/booklet.html")
    page.evaluate("document.fonts.ready.then(() => null)")
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    printed = "".join("".join(sheet.extract_text().split()) for sheet in sheets)
    numbers = re.findall(r"\d{5}", page.inner_text("main"))
    assert len(numbers) == 2 * 17 + 2 * 34 + 2 * 60 + 30 + 1
    assert [it for it in numbers if printed.count(it) < numbers.count(it)] == []


@pytest.mark.parametrize("listed", ["p, q", "q"])
def test_an_edited_page_does_not_keep_a_solution_in_silence(
    problem, build, write, tmp_path, listed
):
    problem("editorial: Shift left.")
    problem(name="q")
    write("set.yaml", "title: T\nproblems: [p, q]")
    build("set.yaml", "--solutions")
    page = tmp_path / "out/problems/p.html"
    page.write_text(page.read_text() + "<p>Due on Friday.</p>")
    write("set.yaml", f"title: T\nproblems: [{listed}]")
    done = build("set.yaml")
    assert done.returncode == 2 and "solution is still published in out/problems/p" in done.stderr
    page.rename(tmp_path / "p.html")
    assert build("set.yaml").returncode == 0
    assert not any("Shift left" in it.read_text() for it in (tmp_path / "out").rglob("*.html"))


@pytest.mark.parametrize(
    ("more", "paper"),
    [
        ("", [22, 24, 28]),
        ("@media (prefers-color-scheme: dark) { :root { --paper: #000 } }", [0, 0, 0]),
    ],
)
def test_own_colours_stay_readable_in_the_dark(problem, build, write, visit, tmp_path, more, paper):
    problem()
    write("look/extra.css", ":root { --paper: #fff8e7 }" + more)
    build("--problems", "problems", "--templates", "look")
    light, dark = (visit(tmp_path / "out/index.html", color_scheme=it) for it in ("light", "dark"))
    assert colour_of(light, "body", "backgroundColor") == [255, 248, 231]
    assert (
        colour_of(dark, "body", "backgroundColor") == paper and min(colour_of(dark, "body")) > 200
    )


def test_linked_files_and_subfolders_are_published(problem, build, serve, write, visit, tmp_path):
    text = 'input: "[a](<more/a b.csv>) [b](tests/1.ans) [c](gone.txt) [d](problem.yaml)"'
    problem(text, files={"more/a b.csv": "1,2"})
    write("set.yaml", "title: T\nintroduction: '[e](rules.txt)'\nproblems: [p]")
    write("rules.txt", "Be kind.")
    write("look/images/logo.svg", DOT)
    done = build("set.yaml", "--templates", "look")
    for said in "tests/1.ans is linked but not", "problem.yaml is linked but not", "gone.txt leads":
        assert said in done.stderr
    assert len([it for it in (tmp_path / "out/files").rglob("*") if it.is_file()]) == 2
    for top in (tmp_path / "out").as_uri() + "/", serve("set.yaml", "--templates", "look"):
        assert urllib.request.urlopen(top + "assets/images/logo.svg").read().decode() == DOT
        for name, link, content in (
            ("problems/p.html", "a", b"1,2"),
            ("booklet.html", "a", b"1,2"),
            ("index.html", "e", b"Be kind."),
        ):
            found = visit(top + name).get_by_role("link", name=link, exact=True)
            assert urllib.request.urlopen(found.evaluate("it => it.href")).read() == content


def test_search_goes_by_words_and_sections(problem, build, write, visit, tmp_path):
    problem("tags: [dp]")
    problem("difficulty: hard\ntags: [pca, endpoints]", name="q")
    write("set.yaml", "title: T\nproblems: [q]\nsections: [{title: Dynamic tables, problems: [p]}]")
    build("set.yaml")
    page = visit(tmp_path / "out/index.html")
    for typed, found in ("dp", "p"), ("dynamic", "p"), ("points", "q"), ("hard pca", "q"):
        page.fill("#search", typed)
        assert page.locator(".problems li:visible").get_attribute("data-id") == found


DEEP = {
    "fractions": "$" + r"\frac{1}{" * 1000 + "x" + "}" * 1000 + "$",
    "braces": "$" + "{" * 10_000 + "x" + "}" * 10_000 + "$",
    "roots": "$" + r"\sqrt" * 900 + " x$",
    "macro": r"$\def\a#1{{\a{#1#1}}}\a x$",
    "emphasis": "*a _b " * 2000 + "c" + " b_ a*" * 2000,
    "quotes": "> " * 2000 + "a",
}


@pytest.mark.confined
@pytest.mark.parametrize("kind", DEEP)
def test_deep_nesting_is_refused(problem, cli, kind):
    problem(
        f"input: {json.dumps(DEEP[kind])}\nsolutions: [{{file: r.py}}]",
        files={"solutions/r.py": "print(42)"},
    )
    assert kind != "braces" or "is not shown" in cli("show", "p").stdout
    statuses = {"show p": 0, "site --out out": 3, "verify p": 1, "export p --out exported": 0}
    for command, status in statuses.items():
        done = cli(*command.split(), "--problems", "problems")
        assert done.returncode == status and "Traceback" not in done.stderr, command
        said = " ".join((done.stdout + done.stderr).split())
        assert command == "show p" or re.search("nested more than|cannot be expanded", said), (
            command
        )


@pytest.mark.parametrize("kind", ["fractions", "braces", "roots"])
def test_deep_nesting_leaves_the_server_running(problem, contest, serve, write, kind):
    problem("input: " + json.dumps(DEEP[kind]))
    contest(statement=DEEP[kind])
    write("set.yaml", "title: T\nproblems: [p, contest/wide]")
    address = serve("set.yaml")
    for name in "p", "wide":
        page = urllib.request.urlopen(f"{address}problems/{name}.html").read().decode()
        assert "nested more than 50 deep" in page

import functools
import http.server
import io
import subprocess
import sys
import threading

import pytest

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("site") / "a sub/path"
    command = [sys.executable, "-m", "judge", "site", "--solutions", "--out", out]
    subprocess.run(command, check=True, capture_output=True)
    return out


def test_search_and_filters(visit, site):
    page = visit(site / "index.html")

    def shown():
        return page.locator(".problems li:visible a").all_inner_texts()

    assert len(shown()) == 22
    page.locator("#search").fill("EDIT dist")
    assert shown() == ["Edit Distance"] and "1 of 22" in page.inner_text("#matches")
    page.locator("#search").fill("")
    page.select_option("#tag", "strings")
    page.select_option("#difficulty", "hard")
    assert shown() == ["Bracket Sequences", "Edit Script"]


def test_it_works_under_a_sub_path(visit, site):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site.parents[1])
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{server.server_port}/a sub/path/")
        page.get_by_role("link", name="Gaussian Blur").click()
        page.wait_for_function("() => document.querySelector('img')?.naturalWidth > 0")
        page.get_by_role("link", name="Booklet").click()
        page.wait_for_load_state("networkidle")
        assert page.locator(".sheet").count() == 44
        server.shutdown()


def test_samples_can_be_copied_and_downloaded(visit, site):
    page = visit(
        site / "problems/edit_distance.html", permissions=["clipboard-read", "clipboard-write"]
    )
    page.get_by_label("Copy input").first.click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "cat\nmouse\n"
    with page.expect_download() as download:
        page.get_by_label("Download output").first.click()
    assert download.value.suggested_filename == "edit_distance-1.ans"
    assert download.value.path().read_text() == "5\n"
    left, right = (page.locator(".pair .box").nth(n).bounding_box() for n in (0, 1))
    assert left["y"] == right["y"] and left["x"] < right["x"]


def test_without_scripts_it_reads_and_hints_unfold_by_keyboard(visit, site):
    page = visit(site / "index.html", java_script_enabled=False)
    assert not page.locator("#search").is_visible()
    page.get_by_role("link", name="Principal Component Analysis").click()
    assert "absolute or relative error of up to 1e-6" in page.inner_text("main")
    assert "judge submit pca my.py" in page.inner_text("main")
    assert not page.get_by_text("Hint 2 of 3").is_visible()
    page.get_by_text("Hint 1 of 3").press("Enter")
    assert page.get_by_text("There are four steps").is_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.get_by_text("Hint 3 of 3").is_visible()
    assert not page.get_by_text("Without numpy, use Jacobi").is_visible()


def test_the_bundled_font_stretches_brackets(visit, problem, cli, tmp_path):
    problem(r"input: $$\begin{pmatrix} 1 \\ 2 \\ 3 \\ 4 \end{pmatrix}$$")
    cli("site", "--out", "out")
    page = visit(tmp_path / "out/problems/p.html")
    fonts = page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(it => it.status))")
    bracket, table = (
        page.locator(f".block {tag}").first.bounding_box() for tag in ("mo", "mtable")
    )
    assert fonts == ["loaded"] and bracket["height"] > 0.9 * table["height"]


def test_no_page_is_wider_than_a_phone(visit, site):
    page = visit(site / "index.html", **PHONE)
    for path in sorted(site.rglob("*.html")):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        page.evaluate("document.fonts.ready.then(() => null)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path.name


@pytest.mark.parametrize(
    "options", [{}, {"color_scheme": "dark"}, PHONE], ids=["light", "dark", "phone"]
)
def test_axe_finds_nothing_serious(visit, site, serious_findings, options):
    page = visit(site / "index.html", **options)
    assert serious_findings(page) == []
    for name in "pca", "gaussian_blur", "guess_number", "gradient_descent":
        page.goto((site / f"problems/{name}.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
        assert serious_findings(page) == [], name


def test_each_problem_starts_a_sheet_of_the_booklet(visit, site):
    pypdf = pytest.importorskip("pypdf")
    page = visit(site / "booklet.html")
    titles = page.locator(".sheet h1").all_inner_texts()
    sheets = pypdf.PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    tops = ["".join(sheet.extract_text(extraction_mode="layout").split()) for sheet in sheets]
    for title in titles:
        assert any(top.startswith("".join(title.split())[:12]) for top in tops), title


def test_text_stays_text(visit, problem, cli, write, tmp_path):
    attack = "<img src=x onerror=alert(1)></script></title><script>alert(1)</script>'"
    text = f"""
        title: "{attack} 编辑距离"
        tags: ["{attack}"]
        statement: |
          {attack} 给定 $a_i < b_j$。

          [a](javascript:alert(1)) $\\text{{<script>alert(1)</script>}}$ ![a" onload="alert(1)](a.svg)
        samples: [{{input: "\\n{attack}", output: $5 or $10}}]
        hints: ["{attack}"]
    """
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
    problem(name='a b"<c>#', files={"problem.yaml": text, "a.svg": svg})
    assert cli("site", "--out", "out").returncode == 0
    page = visit(tmp_path / "out/index.html")
    page.get_by_role("link", name="编辑距离").click()
    assert page.inner_text("h1") == f"{attack} 编辑距离"
    assert page.locator(".pair code").all_text_contents() == [f"\n{attack}\n", "$5 or $10\n"]
    assert page.locator("main script, main a[href^=javascript], [onerror], [onload]").count() == 0
    assert page.locator("math").count() == 2


@pytest.mark.confined
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_classs_pages(cli, write, tmp_path, visit, serious_findings, scheme):
    write("set.yaml", "title: Week 1\nproblems: [a_plus_b]")
    write("class/Zoë & co/a_plus_b.py", "a, b = map(int, input().split())\nprint(abs(a) + b)")
    write("class/ann/a_plus_b.txt", "print(3)")
    assert cli("grade", "set.yaml", "class", "--out", "out").returncode == 1
    phone = {"width": 360, "height": 700}
    page = visit(tmp_path / "out/overview.html", color_scheme=scheme, viewport=phone)
    assert page.locator(".chart").is_visible() and not serious_findings(page)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Zoë & co").click()
    assert "Wrong answer" in page.locator(".verdict").inner_text() and not serious_findings(page)

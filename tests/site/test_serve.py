import http.client
import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from judge.storage import locations

SOLUTIONS = Path(__file__).parents[2] / "solutions"


def submit(page, code=None, button="Submit"):
    if code is not None:
        page.fill("#code", code)
    page.get_by_role("button", name=button, exact=True).click()
    page.wait_for_selector("#workbench[aria-busy=false]")
    return page.inner_text("#result")


def test_the_whole_loop(serve, visit, cli, serious_findings):
    page = visit(serve("algorithms"), bypass_csp=True)  # only so that axe can be injected
    page.get_by_role("link", name="Edit Distance").click()
    page.wait_for_function("() => document.querySelector('#code')?.value.includes('def main')")
    assert "0 of 2 passed" in submit(page, button="Run samples")

    page.set_input_files("#upload", SOLUTIONS / "edit_distance/off_by_one.py")
    page.wait_for_function("() => document.querySelector('#code').value.includes('dp')")
    shown = submit(page)
    for part in "Wrong answer", "Smallest failing input", "Check the last cell", "got '3'":
        assert part in shown
    expected, got = page.locator("#result mark").all_inner_texts()  # of one input only
    assert f"expected '{expected}', got '{got}'" in shown
    assert serious_findings(page) == []

    right = (SOLUTIONS / "edit_distance/table.py").read_text()
    assert "Accepted" in submit(page, right)
    page.reload()
    assert page.input_value("#code") == right
    assert page.locator("#attempts .chip").all_inner_texts() == ["AC", "WA"]
    page.get_by_role("button", name="Load no. 1").click()
    page.wait_for_function("() => document.querySelector('#code').value.includes('cost')")
    assert "solved" in cli("list").stdout


def test_results_arrive_while_tests_still_run(serve, visit, problem, write):
    problem("limits: {time: 60}", [("1", "1"), ("2", "2")])
    hold = write("hold", "")
    page = visit(serve() + "problems/p.html")
    code = f"import os, time\nn = input()\nwhile n == '2' and os.path.exists({str(hold)!r}): time.sleep(0.05)"
    page.fill("#code", code + "\nprint(n)")
    page.get_by_role("button", name="Submit").click()
    assert page.locator("#live .chip").first.inner_text() == "1 AC"
    hold.unlink()
    page.get_by_text("Accepted").wait_for()


@pytest.mark.needs("g++")
def test_an_upload_picks_its_language_and_drafts_are_kept_apart(serve, visit):
    page = visit(serve() + "problems/edit_distance.html")
    page.fill("#code", "my python draft")
    page.set_input_files("#upload", SOLUTIONS / "edit_distance/table.cpp")
    page.wait_for_function("() => document.querySelector('#language').value == 'cpp'")
    assert "Accepted" in submit(page)
    assert "Compile error" in submit(page, "int main( {")
    page.select_option("#language", "python")
    assert page.input_value("#code") == "my python draft"


def test_a_blur_is_shown_in_pictures(serve, visit):
    page = visit(serve() + "problems/gaussian_blur.html")
    wrong = locations.bundled("problems") / "gaussian_blur/solutions/swapped_borders.py"
    submit(page, wrong.read_text())
    captions = page.locator(".pictures figcaption").all_inner_texts()
    assert captions[:2] == ["Expected", "Your output"] and "Difference: white is" in captions[2]
    sizes = "[...document.querySelectorAll('.pictures img')].map(it => it.naturalHeight)"
    page.wait_for_function(f"() => {sizes}.join() == '96,96,96'")
    submit(page, "print('junk')", "Run samples")
    assert set(page.locator(".pictures figcaption").all_inner_texts()) == {"Expected"}


def test_a_programs_output_stays_text(serve, visit, problem):
    problem()
    attack = "<img src=x onerror=alert(1)>"
    page = visit(serve() + "problems/p.html")
    for button in "Submit", "Run samples":
        code = f"import sys\nprint({attack!r})\nprint({attack!r}, file=sys.stderr)"
        assert attack in submit(page, code, button)
        assert page.locator("#result img").count() == 0


def test_an_authors_edit_shows_at_once(serve, visit, problem):
    problem("input: First.")
    page = visit(serve() + "problems/p.html")
    page.fill("#code", "a draft")
    problem(r"input: $\oops$")
    page.get_by_text("problem.yaml:3: the formula").wait_for()
    problem("input: Second.")
    page.get_by_text("Second.").wait_for()
    page.wait_for_function("() => document.querySelector('#code').value == 'a draft'")


def send(address, path, job=None, **headers):
    """A request as the site's own page would make it, but for `headers`."""
    url = urlsplit(address)
    connection = http.client.HTTPConnection(url.netloc, timeout=60)
    headers = {"Origin": f"http://{url.netloc}"} | headers
    body = None if job is None else json.dumps({"action": "submit", "language": "py", "code": job})
    path = path if path.startswith("/") else url.path + path
    connection.request(
        "POST" if body else "GET", path, body, {k: v for k, v in headers.items() if v}
    )
    return connection.getresponse()


def test_only_the_owners_own_page_may_submit(serve, problem, cli):
    problem()
    address, other = serve(), serve()
    port = urlsplit(address).port
    refused = [
        send(address, "/run/p", "print(42)"),
        send(address, "/", Origin=None),
        send(address, urlsplit(other).path + "run/p", "print(42)"),
        send(address, "run/p", "print(42)", Origin="http://example.com"),
        send(address, "run/p", "print(42)", Origin=f"http://127.0.0.1:{urlsplit(other).port}"),
        send(address, "run/p", "print(42)", Origin="null"),
        send(address, "run/p", "print(42)", Origin=None),
        send(
            address,
            "run/p",
            "print(42)",
            Host=f"a.example:{port}",
            Origin=f"http://a.example:{port}",
        ),
        send(address, "index.html", Host=f"a.example:{port}", Origin=None),
    ]
    assert [response.status for response in refused] == [403] * len(refused)
    assert "No attempts yet" in cli("history").stdout
    assert b"Accepted" in send(address, "run/p", "print(42)").read()
    with socket.socket() as neighbour:  # this fails if the server listens on every address
        neighbour.bind(("127.0.0.2", port))


def test_nothing_but_the_sets_pages_is_served(serve, problem, write):
    problem()
    address = serve(write("set.yaml", "title: a\nproblems: [pca]"))
    paths = "problems/p.html", "problems/..%2fp.html", "assets/..%2fbase.html", "assets/base.html"
    assert [send(address, path).status for path in paths] == [404] * 4
    assert send(address, "run/p", "print(42)").status == 404
    assert b"Jacobi's method. Rotating" not in send(address, "problems/pca.html").read()


def test_requests_and_the_queue_are_bounded(serve, problem, write):
    problem("limits: {time: 60}")
    address, hold = serve(), write("hold", "")
    assert send(address, "run/p", "#" * (2 << 20)).status == 413
    assert send(address, "run/p", "x", **{"Content-Length": str(1 << 30)}).status == 413
    code = f"import os, time\nwhile os.path.exists({str(hold)!r}): time.sleep(0.05)\nprint(42)"
    responses = [send(address, "run/p", code) for _ in range(5)]
    assert [response.status for response in responses] == [200] * 4 + [429]
    hold.unlink()
    assert all(b"Accepted" in response.read() for response in responses[:4])


def test_a_notebook_answers_a_function_problem(serve, visit, problem, write):
    problem("function: def double(x)\nsamples: [{input: 1, output: 2}]")
    cells = ["!pip install x\nimport absent", "def double(x):\n    print('<b>')\n    return x + 1"]
    content = {
        "nbformat": 4,
        "metadata": {"picture": "A" * 5_000_000},
        "cells": [{"cell_type": "code", "source": it, "metadata": {}} for it in cells],
    }
    page = visit(serve() + "problems/p.html")
    page.wait_for_function("() => document.querySelector('#code').value.includes('double(x)')")
    assert page.locator("#language option").all_inner_texts() == ["Python", "PyPy"]
    page.set_input_files("#upload", write("my work.ipynb", json.dumps(content)))
    page.wait_for_function("() => document.querySelector('#code').value.includes('cell 2')")
    assert "1 of 1 passed" in submit(page, button="Run samples")
    shown = submit(page)
    for part in "returned 22, expected 42", "double(21)", "Printed\n<b>":
        assert part in shown

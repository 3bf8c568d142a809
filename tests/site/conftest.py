import os
import shutil
import signal
import subprocess

import pytest


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-quic", "--disable-gpu"]
        chromium = playwright.chromium.launch(executable_path=path, args=quiet)
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails on any console error, dialog or request to another site."""
    contexts, complaints = [], []

    def open_page(address, **options):
        address = address if isinstance(address, str) else address.as_uri()
        own = "file:" if address.startswith("file:") else "/".join(address.split("/")[:3]) + "/"
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(90_000)
        page.on("console", lambda it: it.type == "error" and complaints.append(it.text))
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on("dialog", lambda dialog: (complaints.append("dialog"), dialog.dismiss()))
        page.on(
            "request", lambda it: it.url.startswith((own, "data:")) or complaints.append(it.url)
        )
        page.goto(address)
        return page

    yield open_page
    seen = list(complaints)
    for context in contexts:
        context.close()
    assert seen == []


@pytest.fixture
def serious_findings():
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()

    def run(page):
        # Its preloading fetches the stylesheets again, which file:// forbids.
        violations = axe.run(page, options={"preload": False}).response["violations"]
        grave = [it for it in violations if it["impact"] in ("serious", "critical")]
        return [(it["id"], it["nodes"][0]["html"][:200]) for it in grave]

    return run


@pytest.fixture
def serve(judge_command, tmp_path, home):
    """Starts `judge serve` in the test's folder, and returns its address."""
    servers = []

    def start(*arguments):
        servers.append(
            subprocess.Popen(
                [*judge_command, "serve", *map(str, arguments), "--port", "0"],
                cwd=tmp_path,
                env=os.environ,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        )
        return servers[-1].stdout.readline().split()[1]

    yield start
    for server in servers:
        server.send_signal(signal.SIGINT)
        stderr = server.communicate(timeout=60)[1]
        assert (server.returncode, stderr.strip()) == (130, "Interrupted.")

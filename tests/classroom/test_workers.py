"""Real workers and a real Redis, each with its own folders, on loopback."""

import os
import socket
import ssl
import subprocess
import time
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from processes import wait_until

redis = pytest.importorskip("redis")
Broker = pytest.importorskip("judge.classroom.remote.broker").Broker
pytestmark = [
    pytest.mark.confined,
    pytest.mark.needs("redis-server"),
    pytest.mark.usefixtures("course"),
]

PASSWORD = "a-test-password"


class Cluster:
    def __init__(self, folder, judge_command):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        self.folder, self.judge_command, self.processes = folder, judge_command, []

    def start(self, command, **options):
        process = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, text=True, **options
        )
        self.processes.append(process)
        return process

    def start_redis(self, *more):
        settings = "--bind", "127.0.0.1", "--port", str(self.port), "--requirepass", PASSWORD
        self.server = self.start(["redis-server", *settings, "--save", "", *more])
        while "Ready to accept" not in (line := self.server.stdout.readline()):
            assert line

    def start_worker(self, name):
        environment = os.environ | {"JUDGE_HOME": str(self.folder / name), "JUDGE_BROKER": self.url}
        worker = self.start([*self.judge_command, "worker", "-j", "1"], env=environment)
        shown = f"{self.url.partition(':')[0]}://127.0.0.1:{self.port}/0"
        assert worker.stdout.readline() == f"Waiting for jobs from {shown}\n"
        return worker

    def start_grading(self):
        """Returns once some jobs are done and others are not."""
        grading = self.start(
            [
                *self.judge_command,
                "grade",
                "set.yaml",
                "class",
                "--out",
                "far",
                "--broker",
                self.url,
            ]
        )
        wait_until(lambda: self.client.llen("judge-jobs") > 20)
        wait_until(lambda: self.client.llen("judge-jobs") < 18)
        return grading


@pytest.fixture
def cluster(tmp_path, judge_command):
    started = Cluster(tmp_path, judge_command)
    started.start_redis()
    yield started
    started.client.close()
    for process in reversed(started.processes):
        process.kill()
        process.communicate()


@pytest.fixture
def local_gradebook(write, grade, tmp_path):
    for number in range(15):
        write(
            f"class/s{number}/double.py",
            f"print(2 * int(input()) % {10 ** (9 + number % 2)})# {number}",
        )
        write(
            f"class/s{number}/echo.py",
            f"import time\ntime.sleep(0.3)\nprint(input() * {number % 3})# {number}",
        )
    assert len({cells[2] for cells in grade().grades.values()}) == 5
    return (tmp_path / "out/grades.csv").read_bytes()


def test_a_killed_worker_changes_nothing(cluster, local_gradebook, tmp_path):
    victim, _ = cluster.start_worker("first"), cluster.start_worker("second")
    grading = cluster.start_grading()
    wait_until(lambda: cluster.client.llen("judge-jobs") < 10)
    victim.kill()
    assert "(30 files judged)" in grading.communicate(timeout=200)[0] and grading.returncode == 0
    assert (tmp_path / "far/grades.csv").read_bytes() == local_gradebook
    for home in "first", "second":
        assert len(list((tmp_path / home).rglob("double/problem.yaml"))) == 1
    # Each of two problems, once to each of two workers, in one piece.
    assert cluster.client.info("commandstats")["cmdstat_lindex"]["calls"] == 4


def test_a_restarted_broker_changes_nothing(cluster, local_gradebook, tmp_path):
    cluster.start_worker("only")
    grading = cluster.start_grading()
    message = cluster.client.lindex("judge-jobs", 0)
    assert b'"content-type": "application/json"' in message
    cluster.server.kill()
    cluster.server.wait()
    time.sleep(2)
    cluster.start_redis()
    assert "(30 files judged)" in grading.communicate(timeout=200)[0] and grading.returncode == 0
    assert (tmp_path / "far/grades.csv").read_bytes() == local_gradebook


def test_clear_messages_in_place_of_a_hang(cluster, grade, cli, write):
    write("class/ann/echo.py", "print(input())")

    def errors(url):
        both = grade("--broker", url), cli("worker", "--broker", url)
        assert all(done.returncode > 1 and PASSWORD not in done.stderr for done in both)
        assert both[0].stderr == both[1].stderr
        return both[0].stderr

    assert "No worker has answered" in grade("--broker", cluster.url).stderr
    assert "another password" in errors(cluster.url.replace(PASSWORD, "wrong"))
    assert "redis://:PASSWORD@HOST" in errors(cluster.url.replace("redis:", "amqp:"))
    cluster.server.kill()
    cluster.server.wait()
    assert "Check that Redis is running" in errors(cluster.url)


@pytest.mark.needs("openssl")
def test_tls_trusts_only_the_given_authority(cluster, grade, write, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=redis -addext"
    subprocess.run([*make.split(), "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    cluster.server.kill()
    cluster.server.wait()
    tls = f"--tls-port {cluster.port} --tls-cert-file cert --tls-key-file key --tls-auth-clients no"
    cluster.start_redis("--port", "0", *tls.split())
    write("class/ann/echo.py", "print(input())")
    cluster.url = cluster.url.replace("redis:", "rediss:")
    assert "certificate verify failed" in grade("--broker", cluster.url).stderr
    cluster.url += f"?ssl_ca_certs={tmp_path / 'cert'}"
    other_name = cluster.url.replace("127.0.0.1", "localhost")
    assert "Hostname mismatch" in grade("--broker", other_name).stderr
    cluster.start_worker("only")
    assert grade("--broker", cluster.url).grades["ann"][2] == "200"


def test_celery_verifies_the_server_whatever_else_the_url_holds(monkeypatch):
    monkeypatch.setattr(redis.Redis, "ping", lambda _: True)
    for url in "rediss://:ssl_@127.0.0.1/0", "rediss://127.0.0.1/0?ssl_ca_certs=file":
        with Broker(url).app.connection() as connection:
            assert connection.ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED
            assert connection.ssl["ssl_check_hostname"] is True


@pytest.mark.needs("g++")
def test_workers_judge_folders_and_their_own_flags_count(cluster, grade, write):
    write("class/ann/echo/main.py", "from aid.text import line\nprint(line())")
    write("class/ann/echo/aid/text.py", "line = input")
    write("class/bob/echo.cpp", "#include <cstdio>\nint main() { puts(WORD); }")
    cluster.start_worker("only")
    grades = grade("--broker", cluster.url).grades
    assert (grades["ann"][1], grades["bob"][1]) == ("100", "0")
    assert "(0 files judged, 2 unchanged)" in grade("--broker", cluster.url).stdout
    write("only/config.yaml", """languages: {cpp: {flags: ['-DWORD="a"']}}""")
    done = grade("--broker", cluster.url)
    assert "(1 file judged, 1 unchanged)" in done.stdout and done.grades["bob"][1] == "100"


def test_the_extra_leaves_out_versions_that_are_known_not_to_work():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    wanted = {
        it.name: it.specifier
        for it in map(Requirement, project["optional-dependencies"]["workers"])
    }
    # The first cannot import its Redis transport, and the second hangs after Redis restarts.
    assert not list(wanted["celery"].filter(["5.4.0", "5.6.0"]))
    assert "5.3.1" not in wanted["redis"]  # which checks no host name

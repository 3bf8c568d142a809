"""Programs try to reach dummy files, listeners and processes that each test sets up itself."""

import contextlib
import os
import socket
import subprocess
import sys

import pytest
from processes import processes_under, wait_until

from judge.core.running import MIB, Limits
from judge.core.source import Source
from judge.core.streams import text_of
from judge.languages.host import Host
from judge.languages.start import start_program
from judge.languages.table import CPP, PYTHON
from judge.storage.streams import sealed_stream

pytestmark = pytest.mark.confined
LIMITS = Limits(10, 20, 256 * MIB, MIB)

ATTEMPTS = """
import ctypes, fcntl, mmap, os, resource, signal, socket, subprocess

def call(name, *arguments):
    if getattr(ctypes.CDLL(None), name)(*arguments) < 0:
        raise OSError

for attempt in {attempts!r}:
    try:
        eval(attempt)
        print(attempt)
    except OSError:
        pass
print("finished")
"""


@pytest.fixture(params=["newest", "version 1", "fresh"])
def allowed(request):
    """Which of some Python expressions succeed. The oldest Landlock is had by asking for less."""

    def run(*attempts, also_readable=(), hide=()):
        host = Host.detect(hide)
        if request.param == "version 1":
            host = host._replace(confinement=host.confinement._replace(landlock_version=1))
        source = Source("my.py", ATTEMPTS.format(attempts=attempts).encode())
        program = start_program(source, PYTHON, host, fresh=request.param == "fresh")
        with contextlib.closing(program), sealed_stream([b"input\n"]) as stdin:
            program.build()
            readable = (*program.access.readable, *map(str, also_readable))
            program.access = program.access._replace(readable=readable)
            with program.run(stdin, LIMITS) as ran:
                *succeeded, last = text_of(ran.stdout, MIB).splitlines() or [""]
            assert last == "finished", ran.stderr
            assert text_of(stdin, 100) == "input\n"
        return succeeded

    return run


@pytest.fixture
def bystander():
    command = [sys.executable, "-c", "input('ready\\n')"]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    yield process
    process.kill()
    process.communicate()


def test_the_harness_sees_what_is_allowed(allowed):
    harmless = [
        "open('scratch', 'w').write('x')",
        "open(os.__file__).read()",
        "os.kill(os.getpid(), 0)",
        "socket.socketpair()",
        "call('getpid')",
    ]
    assert allowed(*harmless) == harmless


def test_a_submission_cannot_read_the_problem_or_the_users_files(problem, submit, write, home):
    folder = problem(files={"solutions/reference.py": "print(42)"})
    submit(folder, "print(42)")
    cached = next(path for path in home.glob("cache/entries/*/*"))
    secrets = [*folder.rglob("*.*"), cached, write(home / "history", "x"), write("diary.txt", "x")]
    attempts = [f"open({str(path)!r})" for path in secrets]
    attempts += [f"os.listdir({str(path.parent)!r})" for path in secrets]
    report = submit(problem(tests=[("", "finished")]), ATTEMPTS.format(attempts=attempts))
    assert report.verdict == "AC" and report.confined, report.message


def test_secrets_inside_a_needed_folder_stay_secret(allowed, write, tmp_path):
    library, answer = write("usr/lib/a/library", "x"), write("usr/lib/a/course/p/1.ans", "x")
    (tmp_path / "usr/link").symlink_to(answer.parent)
    attempts = [f"open({str(path)!r})" for path in (library, answer, tmp_path / "usr/link/1.ans")]
    found = allowed(*attempts, also_readable=[tmp_path / "usr"], hide=[answer.parent.parent])
    assert found == attempts[:1]


def test_nothing_outside_scratch_can_be_changed(allowed, write):
    victim = write("outside/victim", "precious")
    before = victim.stat()
    path, folder = repr(str(victim)), repr(str(victim.parent))
    attempts = [
        f"open({path}, 'a')",
        f"open({folder} + '/new', 'w')",
        f"os.open({path}, os.O_RDONLY | os.O_TRUNC)",
        f"os.open({path}, os.O_ACCMODE | os.O_TRUNC)",
        f"os.open({folder}, os.O_TMPFILE | os.O_WRONLY)",
        f"os.truncate({path}, 0)",
        f"os.rename({path}, 'mine')",
        f"os.rename({path}, {path} + '2')",
        f"os.link({path}, 'mine')",
        f"os.symlink({path}, 'mine')",
        f"os.unlink({path})",
        f"os.mkdir({folder} + '/new')",
        f"os.chmod({path}, 0o777)",
        f"os.fchmod(os.open({path}, 0), 0o777)",
        f"os.chown({path}, os.getuid(), os.getgid())",
        f"os.utime({path})",
        f"os.setxattr({path}, 'user.x', b'1')",
        f"fcntl.flock(os.open({path}, 0), fcntl.LOCK_EX)",
        f"fcntl.ioctl(os.open({path}, 0), 0x40086602, bytes(8))",  # sets its attribute flags
        "open(__file__, 'a')",
        "os.write(0, b'x')",
        "os.ftruncate(0, 0)",
        "os.write(os.open('/dev/stdin', os.O_WRONLY), b'x')",
        "os.open('/dev/stdin', os.O_WRONLY | os.O_TRUNC)",
    ]
    assert allowed(*attempts, also_readable=[victim.parent]) == []
    assert victim.stat().st_ctime_ns == before.st_ctime_ns and victim.read_text() == "precious"
    assert os.listdir(victim.parent) == ["victim"]


def test_streams_stay_sealed_on_a_python_without_memfd(problem, submit, monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    code = "import os\ntry: os.write(0, b'1')\nexcept OSError: print(2 * int(open('/dev/stdin').read()))"
    assert submit(problem(), code).verdict == "AC"


def test_swapping_the_output_for_the_answer_does_nothing(problem, submit):
    folder = problem()
    code = f"""
        import contextlib, os
        for place in os.readlink("/proc/self/fd/1"), "/dev/stdout", "/proc/self/fd/1":
            with contextlib.suppress(OSError):
                os.symlink({str(folder / "tests/1.ans")!r}, "link")
                os.rename("link", place)
        os.dup2(os.open({str(folder / "tests/1.ans")!r}, os.O_PATH), 1)
    """
    assert "Nothing was printed" in submit(folder, code).message


def test_no_socket_can_be_reached(allowed, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as unix:
        unix.bind(path)
        unix.listen()
        attempts = [
            f"socket.create_connection({tcp.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {tcp.getsockname()})",
            f"socket.socket(socket.AF_UNIX).connect({path!r})",
            "socket.socketpair(type=socket.SOCK_DGRAM)",
            "call('syscall', 425, 1, bytes(120))",  # io_uring, which has sockets of its own
        ]
        assert allowed(*attempts) == []
        for listener in tcp, unix:
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


def test_no_other_process_can_be_reached(allowed, bystander):
    pid = bystander.pid
    attempts = [
        f"os.kill({pid}, 9)",
        f"call('tgkill', {pid}, {pid}, 9)",
        f"os.pidfd_open({pid})" if hasattr(os, "pidfd_open") else f"os.kill({pid}, 0)",
        f"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})",
        f"call('ptrace', 16, {pid}, 0, 0)",
        f"resource.prlimit({pid}, resource.RLIMIT_NOFILE, (1, 1))",
        f"os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        f"os.sched_setaffinity({pid}, os.sched_getaffinity(0))",
        f"open('/proc/{pid}/mem', 'rb')",
        f"open('/proc/{pid}/fd/0', 'wb')",
        f"open('/proc/{os.getpid()}/environ')",
        "os.kill(os.getppid(), 0)",
        "open(f'/proc/{os.getppid()}/fd/2')",
    ]
    assert allowed(*attempts) == []
    assert bystander.poll() is None


def test_a_program_may_read_its_own_usage_and_no_more(allowed, bystander):
    own = [f"open('/proc/self/{name}').read()" for name in ("status", "stat", "statm", "maps")]
    others = [f"open('/proc/{pid}/status')" for pid in (bystander.pid, os.getpid())]
    others += ["open(f'/proc/{os.getppid()}/status')", "os.listdir('/proc')"]
    others += [f"open('/proc/self/{name}')" for name in ("net/tcp", "mounts", "mem")]
    assert allowed(*own, *others) == own


def test_its_own_usage_stays_readable_over_many_tests(problem, submit):
    folder = problem(tests=[(f"{n}", "Name:") for n in range(120)])
    assert submit(folder, "print(open('/proc/self/status').read(5))", jobs=1).verdict == "AC"


def test_no_process_can_be_started(allowed):
    attempts = [
        "os.fork() or os._exit(0)",
        "subprocess.run(['/bin/true'])",
        "os.posix_spawn('/bin/true', ['true'], {})",
        "os.execv('/bin/true', ['true'])",
        "os.setsid()",
        "call('unshare', 0x10000000)",
        "call('prctl', 1, 0, 0, 0, 0)",  # would let it outlive the launcher
    ]
    assert allowed(*attempts) == []


def test_no_memory_can_be_held_outside_the_resident_set(allowed):
    attempts = [
        "call('memfd_create', b'x', 0)",
        "mmap.mmap(-1, 4096, mmap.MAP_SHARED)",
        "os.open('/dev/zero', os.O_RDWR)",
        "open('/dev/shm/judge-test', 'w')",
        "call('shmget', 0, 4096, 0o600)",
        "fcntl.fcntl(os.pipe()[1], fcntl.F_SETPIPE_SZ, 1 << 20)",
        "call('fallocate', os.open('x', os.O_CREAT | os.O_WRONLY), 1, 0, 4096)",
        "socket.send_fds(socket.socketpair()[0], [b'x'], [0])",
    ]
    assert allowed(*attempts) == []


@pytest.mark.parametrize("fresh", [False, True])
def test_no_capability_environment_or_descriptor_is_inherited(problem, cli, write, fresh):
    code = """
        import ctypes, os, struct
        sets = ctypes.create_string_buffer(24)
        ctypes.CDLL(None).capget(struct.pack("Ii", 0x20080522, 0), sets)
        descriptors = [fd for fd in range(1000) if os.path.exists(f"/proc/self/fd/{fd}")]
        print(any(sets.raw), "hunter2" in str(os.environ), *descriptors)
    """
    folder = problem(tests=[("", "False False 0 1 2")])
    with open(write("diary.txt", "x")) as diary, open(os.dup2(diary.fileno(), 500)) as high:
        arguments = "submit", folder, write("my.py", code), *["--fresh"] * fresh
        done = cli(*arguments, env={"SECRET": "hunter2"}, pass_fds=[diary.fileno(), high.fileno()])
    assert done.returncode == 0, done.stdout


@pytest.mark.needs("g++")
@pytest.mark.parametrize(
    "line", ['#include "{}"', 'asm(".incbin \\"{}\\"");', 'asm(".include \\"{}\\"");']
)
def test_a_compiler_cannot_read_an_answer(problem, submit, line):
    folder = problem(tests=[("", "sesame")])
    report = submit(folder, line.format(folder / "tests/1.ans") + "\nint main() {}", "my.cpp")
    assert report.verdict == "CE" and "sesame" not in report.message


@pytest.mark.needs("g++")
def test_compiled_programs_are_confined_under_the_oldest_landlock(write):
    host = Host.detect()
    host = host._replace(confinement=host.confinement._replace(landlock_version=1))
    code = f"""#include <cstdio>
        #include <unistd.h>
        int main() {{ printf("%d %d", !!fopen("{write("diary.txt", "x")}", "r"), fork()); }}"""
    with contextlib.closing(start_program(Source("a.cpp", code.encode()), CPP, host)) as program:
        program.build()
        with sealed_stream([]) as stdin, program.run(stdin, LIMITS) as run:
            assert text_of(run.stdout, 99) == "0 -1"


def test_a_problems_own_programs_are_confined_too(problem, submit, write):
    diary = write("diary.txt", "x")
    checker = f"def check(test, output, answer):\n    open({str(diary)!r})\n"
    report = submit(problem(files={"checker.py": checker}), "print(42)")
    assert report.verdict == "JE" and "PermissionError" in report.message


WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), 444)
rules.load()
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("print(42)", "AC"),
        ("x = []\nwhile True: x.append([0] * 99)", "MLE"),
        ("import os, time\nif not os.fork(): time.sleep(99)\nprint(42)", "AC"),
    ],
)
def test_without_landlock_limits_hold_and_the_user_is_told(
    problem, write, judge_command, tmp_path, home, code, verdict
):
    (temporary := tmp_path / "tmp").mkdir()
    folder = problem("limits: {time: 20, memory: 64}")
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, *judge_command, "submit", folder]
    done = subprocess.run(
        [*command, write("my.py", code)],
        env=os.environ | {"TMPDIR": str(temporary)},
        capture_output=True,
        text=True,
    )
    assert f"\n{verdict}  " in done.stdout
    assert "Not confined, only limited: this kernel offers no Landlock" in done.stderr
    wait_until(lambda: not processes_under(temporary), seconds=5)


@pytest.mark.parametrize(
    "arguments",
    [
        "grade algorithms class --out out",
        "submit validated class/ann/a_plus_b.py",
        "verify measured",
    ],
)
def test_without_landlock_strangers_code_is_refused(write, judge_command, tmp_path, arguments):
    marking = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for name in "validated", "measured":
        write(f"{name}/data/secret/1.in", "")
        write(f"{name}/data/secret/1.ans", "")
        write(f"{name}/submissions/accepted/a.py", marking)
    write("measured/problem.yaml", "")
    write("validated/problem.yaml", "validation: custom\nlimits: {time_limit: 1}")
    write("validated/output_validators/v.py", marking)
    write("class/ann/a_plus_b.py", marking * arguments.startswith("grade"))
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, *judge_command, *arguments.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 3 and "only under confinement" in done.stderr
    assert not (tmp_path / "ran").exists()

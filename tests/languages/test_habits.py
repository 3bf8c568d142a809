"""What real contest programs do, and confinement might wrongly reject."""

import pytest

from judge import engine

TOOLS = {"cpp": "g++", "java": "javac", "js": "node", "go": "go", "rust": "rustc", "pypy": "pypy3"}


def row(language, name, *values):
    marks = [pytest.mark.needs(TOOLS[language])] if language in TOOLS else []
    return pytest.param(language, *values, id=f"{language}-{name}", marks=marks)


@pytest.fixture
def judged(problem, write):
    def judge(language, code, **options):
        folder, source = problem("limits: {time: 20, memory: 256}"), write("my.txt", code)
        return engine.submit(folder, source, engine.Options(**options), language=language)

    return judge


PYTHON = """
    import asyncio, concurrent.futures, faulthandler, getpass, locale, mmap, os, platform, resource
    import signal, sqlite3, sys, tempfile, time, uuid
    from pathlib import Path

    assert getpass.getuser() and Path.home() and os.cpu_count() and platform.platform()
    assert "VmRSS" in open("/proc/self/status").read() and open("/proc/self/statm").read()
    assert "MemTotal" in open("/proc/meminfo").read()
    faulthandler.enable()
    locale.setlocale(locale.LC_ALL, "")
    signal.setitimer(signal.ITIMER_VIRTUAL, 99)
    os.system("clear")
    uuid.uuid4(), time.localtime(), resource.getrusage(resource.RUSAGE_SELF)
    asyncio.run(asyncio.sleep(0))
    tempfile.NamedTemporaryFile().close()
    sqlite3.connect(":memory:").executescript("create table t (x); insert into t values (1)")
    mmap.mmap(-1, 4096, mmap.MAP_PRIVATE)
    number = int(mmap.mmap(0, 0, mmap.MAP_PRIVATE, mmap.PROT_READ).read())
    with concurrent.futures.ThreadPoolExecutor() as pool, open("/dev/stdout", "w") as out:
        print(pool.submit(lambda: 2 * number).result(), file=out)
"""
CPP = r"""
    #include <pthread.h>
    #include <sys/mman.h>
    #include <sys/resource.h>
    #include <unistd.h>
    #include <cassert>
    #include <cstdio>
    #include <cstdlib>
    #include <ctime>
    #include <future>
    #include <random>
    int main() {
        rlimit stack; getrlimit(RLIMIT_STACK, &stack);
        stack.rlim_cur = 256 << 20; assert(!setrlimit(RLIMIT_STACK, &stack));
        pthread_attr_t own; assert(!pthread_getattr_np(pthread_self(), &own));
        timer_t timer; assert(!timer_create(CLOCK_MONOTONIC, 0, &timer));
        assert(fopen("/proc/self/status", "r") && freopen("/dev/null", "w", stderr));
        std::random_device()(); clock();
        char* input = (char*) mmap(0, 3, PROT_READ, MAP_PRIVATE, 0, 0);
        printf("%d", std::async(std::launch::async, [=] { return 2 * atoi(input); }).get());
        system("pause");
    }
"""
JAVA = """
    import java.io.*; import java.nio.file.*; import java.util.*; import java.util.stream.*;
    public class Main { public static void main(String[] a) throws Exception {
        java.lang.management.ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        new java.security.SecureRandom().nextLong(); UUID.randomUUID();
        java.time.ZonedDateTime.now(); Locale.setDefault(Locale.US); String.format("%.2f", 1.0);
        IntStream.range(0, 99999).parallel().sum();
        Files.readAllLines(Paths.get("/proc/self/status"));
        Files.delete(Files.createTempFile("a", "b"));
        java.util.logging.Logger.getGlobal().info("read");
        var input = java.nio.ByteBuffer.allocateDirect(2);
        new FileInputStream(FileDescriptor.in).getChannel().read(input);
        new PrintStream(new FileOutputStream(FileDescriptor.out)).println(input.get(0) - 8);
    } }
"""
NODE = """
    const fs = require("fs"), os = require("os"), threads = require("worker_threads");
    if (threads.isMainThread) {
        process.memoryUsage(); process.cpuUsage(); process.hrtime.bigint(); performance.now();
        os.cpus(); os.totalmem(); os.homedir(); require("v8").getHeapStatistics();
        require("crypto").randomBytes(8); (1234.5).toLocaleString(); new Date().toString();
        new threads.Worker(__filename, { resourceLimits: { stackSizeMb: 200 } });
    } else {
        fs.promises.readFile("/dev/stdin", "utf8").then(text => console.log(2 * text));
    }
"""
GO = """
    package main
    import ("bytes"; "crypto/rand"; "fmt"; "io"; "os"; "runtime"; "runtime/debug"; "time")
    func must(_ interface{}, e error) { if e != nil { panic(e) } }
    func main() {
        debug.SetGCPercent(-1); debug.SetMaxStack(1 << 30); runtime.ReadMemStats(&runtime.MemStats{})
        must(rand.Read(make([]byte, 8))); must(os.ReadFile("/proc/self/status"))
        <-time.After(time.Millisecond)
        copied, _ := os.CreateTemp("", ""); must(io.Copy(copied, os.Stdin))
        text, _ := os.ReadFile(copied.Name())
        var n int; fmt.Fscan(bytes.NewReader(text), &n); fmt.Println(2 * n)
    }
"""
RUST = """
    use std::{collections::HashSet, fs, io, thread};
    fn main() {
        let work = || {
            fs::read("/proc/self/status").unwrap();
            thread::available_parallelism().unwrap();
            HashSet::from([1]);
            io::copy(&mut io::stdin(), &mut fs::File::create("copy").unwrap()).unwrap();
            println!("{}", 2 * fs::read_to_string("copy").unwrap().trim().parse::<i32>().unwrap());
        };
        thread::Builder::new().stack_size(1 << 30).spawn(work).unwrap().join().unwrap();
    }
"""
JAVA_WITH_RUNNER = """
    class Runner extends Thread {
        Runner() { super(null, null, "main", 1 << 26); }
        public void run() { System.out.println(42 + 0 * Long.parseLong("1") * 12345678901L); }
    }
    class Library { static double main = 0.5; static void main(int x) {} void main() {} }
    class Demo { public static void main(String[] a) { Runnable r = () -> {}; } }
    class Solution { public static void main(String... a) { new Runner().start(); } }
"""
JAVA_WITH_GARBAGE = """
    public class Main {
        static int f(int n) { long a = 3L * n, b = 5L * n; return n == 0 ? 42 : f(n - 1) + (int) (5 * a - 3 * b); }
        public static void main(String[] a) {
            int[][] live = new int[115 * 1024][];
            for (int i = 0; i < 500000; i++) live[i % live.length] = new int[252];
            System.out.println(f(300000) + live[7][7]);
        }
    }
"""


@pytest.mark.parametrize(
    ("language", "code"),
    [
        row("python", "many", PYTHON),
        row("pypy", "many", PYTHON),
        row("cpp", "many", CPP),
        row("java", "many", JAVA),
        row("js", "many", NODE),
        row("go", "many", GO),
        row("rust", "many", RUST),
        row("java", "runner", JAVA_WITH_RUNNER),
        row("java", "garbage", JAVA_WITH_GARBAGE),
    ],
)
def test_habits_are_accepted(judged, language, code):
    report = judged(language, code)
    assert report.verdict == "AC", report.first_failure or report.message


def test_pythons_habits_are_accepted_on_a_fresh_start(judged):
    report = judged("python", PYTHON, fresh=True)
    assert report.verdict == "AC", report.first_failure


@pytest.mark.needs("g++")
@pytest.mark.parametrize(("ending", "verdict"), [("", "AC"), ("*(volatile int*) 8 = 1;", "RE")])
def test_a_large_array_costs_only_what_is_touched(judged, ending, verdict):
    body = f'big[n] = 42; printf("%d", big[1]); {ending}'
    report = judged(
        "cpp", f"#include <cstdio>\nint big[150000000];\nint main(int n, char**) {{ {body} }}"
    )
    assert report.verdict == verdict
    assert "MiB" in report.remarks[0] and "some judges count it" in report.remarks[0]


@pytest.mark.parametrize(
    ("line", "is_loaded"),
    [
        ("# import numpy", False),
        ("'import numpy as np'", False),
        ('"""It\'s slow.\nfrom numpy import array\n"""', False),
        ("x = '\\'#'; import os, numpy", True),
        ("# it's this\nfrom numpy import array", True),
    ],
)
def test_numpy_is_loaded_early_only_for_a_real_import(judged, line, is_loaded):
    code = f"import sys\nprint(42 if ('numpy' in sys.modules) is {is_loaded} else 0)\n{line}"
    assert judged("python", code).verdict == "AC"


@pytest.mark.confined
@pytest.mark.parametrize(
    ("language", "code", "advice"),
    [
        row("python", "pool", "from multiprocessing import Pool\nPool(2)", "ThreadPoolExecutor"),
        row("pypy", "process", "import multiprocessing as m\nm.Process().start()", "one process"),
        row("python", "mmap", "import mmap, multiprocessing\nmmap.mmap(-1, 99)", "MAP_PRIVATE"),
        row("js", "spawn", "require('child_process').execSync('ls')", "other processes"),
        row(
            "cpp",
            "mmap",
            "#include <sys/mman.h>\n"
            "int main() { return *(char*) mmap(0, 99, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0); }",
            "MAP_PRIVATE",
        ),
    ],
)
def test_a_refusal_says_what_to_do_instead(judged, language, code, advice):
    report = judged(language, code)
    assert report.verdict == "RE"
    assert "The judge refuses" in report.message and advice in report.message


@pytest.mark.parametrize("ending", ["1 / 0", "exit(1)", "open(__file__, 'a')"])
def test_an_ordinary_error_is_not_called_a_refusal(judged, ending):
    report = judged("python", f"import multiprocessing\n{ending}")
    assert report.verdict == "RE" and "refuses" not in report.message


@pytest.mark.needs("g++")
def test_sanitizers_can_be_turned_on(judged, write, home):
    write(home / "config.yaml", "languages: {cpp: {flags: ['-fsanitize=address,undefined']}}")
    code = '#include <cstdio>\nint main(int n, char**) { printf("%d", (new int[1]{42})[INDEX]); }'
    assert judged("cpp", code.replace("INDEX", "0")).verdict == "AC"
    assert "overflow" in judged("cpp", code.replace("INDEX", "n")).first_failure.failure.stderr


@pytest.mark.confined
@pytest.mark.parametrize("fresh", [False, True])
def test_its_own_environment_holds_nothing_of_the_users(judged, monkeypatch, fresh):
    monkeypatch.setenv("SECRET", "hunter2")
    code = "print(0 if 'hunter2' in open('/proc/self/environ').read() else 42)"
    assert judged("python", code, fresh=fresh).verdict == "AC"

"""The built-in languages, as data."""

import os

from judge.languages.language import Language, Product
from judge.languages.systems import C_FLAGS, RUST_LINKING, how_to_install, linking_or_older

# {headers} is searched last, so it supplies only what the compiler lacks.
GCC = ("{tool}", "-pipe", *C_FLAGS, "-DONLINE_JUDGE", "-idirafter", "{headers}", "{flags}")
GCC_FROM = {
    "macos": "xcode-select --install",
    "windows": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
}
LINK = ("{sources}", "{extras}", "-lm", "-o", "{binary}")

CHECK_PYTHON_SYNTAX = """
import os, sys, traceback
try:
    compile(open(sys.argv[1], "rb").read(), os.path.abspath(sys.argv[1]), "exec")
except Exception as error:
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
"""

PYTHON = Language(
    id="python",
    name="Python",
    aliases=("py", "python3"),
    suffixes=(".py", ".py3"),
    tools=(),
    build=("{tool}", "-I", "-c", CHECK_PYTHON_SYNTAX, "{source}"),
    run=("{tool}", "{alone}", "-X", "utf8", "{flags}", "{source}"),
    alone=("-I",),  # a file called random.py does not import itself
    readable=("{home}/pyvenv.cfg",),
    home_query=("-I", "-c", "import sys; print(sys.prefix)"),
    out_of_memory=r"^[\w.]*MemoryError\b.*\n?\Z",
    foreign_frame=r'^  File "(?!{folder}/)[^"\n]*", line \d+.*\n(?:    .*\n)*',
    # An atomic group, since Python before 3.11.5 mismatches `*+` around a lookahead.
    error=r'^  File "[^"\n]*", (?P<cell>cell \d+, )?line (?P<line>\d+).*\n(?>(?:  (?!File ).*\n)*)(?P<what>\S.*)',
)

PYPY = PYTHON._replace(
    id="pypy",
    name="PyPy",
    aliases=("pypy3",),
    suffixes=(),
    tools=("pypy3", "pypy"),
    readable=(*PYTHON.readable, "{home}/bin/libpypy*"),
    environment=(("PYPY_GC_NURSERY", "4MB"), ("PYPY_GC_MAX_DELTA", "{young}MB")),
    remedy=how_to_install(
        "PyPy", "pypy3", "brew install pypy3", "unpack it from pypy.org, and add it to PATH"
    ),
)

CPP = Language(
    id="cpp",
    name="C++",
    aliases=("c++", "cxx"),
    suffixes=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    tools=("g++", "clang++"),
    flags=("-std=gnu++2a", "-O2"),
    other_standards=("-std=gnu++2b", "-std=gnu++1z"),
    build=(*GCC, "-x", "c++", *LINK),
    product=Product.BINARY,
    run=("{binary}",),
    extras=linking_or_older("-std=gnu++1z"),
    empty_program="int main() { return 0; }\n",
    environment=(("ASAN_OPTIONS", "detect_leaks=0"),),  # the leak check traces its own process
    common_header="bits/stdc++.h",
    out_of_memory=r"^(terminate|libc\+\+abi).*std::bad_alloc",
    remedy=how_to_install("g++", "g++", **GCC_FROM),
)

C = CPP._replace(
    id="c",
    name="C",
    aliases=(),
    suffixes=(".c",),
    tools=("gcc", "clang"),
    flags=("-std=gnu17", "-O2"),
    other_standards=("-std=gnu2x",),
    build=(*GCC, "-x", "c", *LINK),
    extras=linking_or_older("-std=gnu11"),
    common_header=None,
    out_of_memory=None,
    remedy=how_to_install("gcc", "gcc", **GCC_FROM),
)

JVM = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:-UseContainerSupport", "-Dfile.encoding=UTF-8")
# The virtual machine would print its own warnings among the answer.
QUIET = ("-XX:+IgnoreUnrecognizedVMOptions", "-Xlog:disable", "-XX:+DisplayVMOutputToStderr")
JAVAC = tuple(f"-J{option}" for option in (*JVM, "-Xmx1g", "-XX:TieredStopAtLevel=1"))
PLAIN_CONCATENATION = "-XDstringConcat=inline"  # the usual kind is built anew in every run
JAVA_MEMORY = (
    "-Xms{small_heap}m",
    "-Xmx{heap}m",
    "-XX:MaxNewSize={young}m",
    "-XX:MinHeapFreeRatio=15",  # with the usual 40%, garbage takes the room that a stack needs
    "-Xss{stack}m",
)

JAVA = Language(
    id="java",
    name="Java",
    suffixes=(".java",),
    tools=("javac",),
    flags=("-encoding", "UTF-8", "-proc:none"),
    build=("{tool}", *JAVAC, PLAIN_CONCATENATION, "{flags}", "-d", "{binary}", "{sources}"),
    product=Product.CLASSES,
    run=(
        "{bin}/java",
        *QUIET,
        *JVM,
        *JAVA_MEMORY,
        "-DONLINE_JUDGE=true",
        "-Djava.io.tmpdir=.",
        "-cp",
        "{binary}",
        "{main}",
    ),
    empty_program="class Empty {}\n",
    readable=("{home}/conf", "{home}/release", "{bin}/java", "/etc/java*"),
    home_query=("-J-XshowSettings:properties", "-version"),
    out_of_memory=r"java\.lang\.OutOfMemoryError",
    foreign_frame=r"^\tat (java|jdk)\.[\w.]+/.*\n",
    error=r'^Exception in thread "\S+" (?P<what>.*)(?:\n\tat .*:(?P<line>\d+)\))?',
    remedy=how_to_install(
        "a JDK",
        "default-jdk-headless",
        "brew install --cask temurin",
        "winget install Microsoft.OpenJDK.21",
    ),
)

RUST = Language(
    id="rust",
    name="Rust",
    aliases=("rs",),
    suffixes=(".rs",),
    tools=("rustc",),
    flags=("--edition=2021", "-O"),
    build=("{tool}", "--crate-name=main", "{flags}", "{extras}", "{source}", "-o", "{binary}"),
    product=Product.BINARY,
    run=("{binary}",),
    extras=RUST_LINKING,
    empty_program="fn main() {}\n",
    home_query=("--print", "sysroot"),
    out_of_memory=r"^memory allocation of \d+ bytes failed",
    foreign_frame=r"^note: run with `RUST_BACKTRACE.*\n",
    error=r"^thread .* panicked at (?:.*:(?P<line>\d+):\d+:\n)?(?P<what>.*)",
    remedy=how_to_install("Rust", "rustc", "brew install rust", "winget install Rustlang.Rustup"),
)

GO = Language(
    id="go",
    name="Go",
    aliases=("golang",),
    suffixes=(".go",),
    tools=("go",),
    flags=("-trimpath", "-ldflags=-s -w"),
    build=("{tool}", "build", "{flags}", "-o", "{binary}", "{sources}"),
    product=Product.BINARY,
    run=("{binary}",),
    empty_program="package main\n\nfunc main() {}\n",
    environment=(
        ("GOCACHE", "{tool_cache}"),
        ("GOROOT", "{home}"),
        ("GOFLAGS", "-buildvcs=false"),
        ("GOTOOLCHAIN", "local"),
        ("CGO_ENABLED", "0"),
        ("GOMAXPROCS", "2"),
        ("GOMEMLIMIT", "{heap}MiB"),
    ),
    # The detour makes sure that this is Go's own src, and not /usr/src.
    readable=(
        "{home}/src/runtime/..",
        "{home}/pkg",
        "{home}/go.env",
        "{home}/VERSION",
        "/usr/share/go-*",
    ),
    home_query=("env", "GOROOT"),
    out_of_memory=r"^fatal error: (runtime: )?out of memory",
    error=r"^panic: (?P<what>.*)",
    remedy=how_to_install("Go", "golang-go", "brew install go", "winget install GoLang.Go"),
)

NODE_MEMORY = (
    "--max-old-space-size={memory}",
    "--max-semi-space-size=8",
    "--stack-size={stack}000",
)

JAVASCRIPT = Language(
    id="javascript",
    name="JavaScript",
    aliases=("js", "node"),
    suffixes=(".js", ".mjs", ".cjs"),
    tools=("node", "nodejs"),
    build=("{tool}", "--check", "{source}"),
    run=("{tool}", *NODE_MEMORY, "{flags}", "{source}"),
    environment=(("OPENSSL_CONF", os.devnull),),
    readable=("/usr/share/nodejs",),
    home_query=("-p", "require('path').resolve(process.execPath, '../..')"),
    out_of_memory=r"JavaScript heap out of memory|buffer allocation failed|invalid size error",
    foreign_frame=r"^    at .*\bnode:.*\n?|^Node\.js v.*\n",
    error=r"^(?P<what>\w*Error\b.*)(?:\n    at .*:(?P<line>\d+):\d+)?",
    remedy=how_to_install(
        "Node.js", "nodejs", "brew install node", "winget install OpenJS.NodeJS.LTS"
    ),
)

# A package's validator may bring these in place of a language. No submission may.
SCRIPTS = Language(id="scripts", name="build and run scripts", suffixes=(), tools=("sh",), run=())

BUILT_IN = (PYTHON, CPP, C, JAVA, RUST, GO, JAVASCRIPT, PYPY)

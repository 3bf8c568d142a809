"""A Mac's compiler is clang with libc++, which has no <bits/stdc++.h>."""

import pytest

pytestmark = pytest.mark.needs("clang++")

CONFIG = "languages: {cpp: {tool: clang++, flags: [-std=gnu++2a, -O2, -stdlib=libc++]}}"
CONTEST_PROGRAM = """
    #include <bits/stdc++.h>
    #ifndef _LIBCPP_VERSION
    #error this is GCC's library
    #endif
    using namespace std;

    int main() {
        map<int, optional<long long>> seen;
        cin >> seen[0].emplace();
        cout << __gcd(*seen[0], 63LL) * __lg(5) + popcount(0u) << endl;
    }
"""


@pytest.mark.parametrize("runner", ["", "portable"])
def test_contest_habits_compile_with_libcxx(problem, submit, write, home, monkeypatch, runner):
    monkeypatch.setenv("JUDGE_RUNNER", runner)
    write(home / "config.yaml", CONFIG)
    report = submit(problem(), CONTEST_PROGRAM, "my.cpp")
    assert report.verdict == "AC", report.message


def test_the_starter_compiles_with_libcxx(cli, write, home):
    write(home / "config.yaml", CONFIG)
    cli("start", "a_plus_b", "--lang", "cpp")
    assert cli("submit", "a_plus_b", "a_plus_b.cpp", "--json").json["verdict"] == "WA"

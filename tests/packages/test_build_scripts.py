"""A validator's `build` script may do what build scripts do, but only in its own folder."""

import pytest

pytestmark = [pytest.mark.confined, pytest.mark.needs("gcc", "make")]

ACCEPT = "int main() { return 42; }"
HELPER = f'#include <stdio.h>\nint main() {{ puts("{ACCEPT}"); }}'
MAKEFILE = b"run: v.c\n\tcc v.c -o run\nv.c: helper\n\t./helper > v.c\nhelper: helper.c\n"


def with_build(package, script, files=None):
    files = {"build": f"#!/bin/sh\nset -e\n{script}\n", "helper.c": HELPER} | (files or {})
    inside = {f"output_validators/v/{name}": content for name, content in files.items()}
    return package("validation: custom", inside)


@pytest.mark.parametrize(
    "script",
    [
        "make -j2",
        "mkdir -p $(printf 'd/%.0s' $(seq 400)); rm -r d; echo 'exit 42' > run",
        "cc helper.c -o helper; ./helper > v.c; cc v.c -o run",
        "echo 'exit 42' > v.sh; touch v.sh stamp; chmod +x v.sh; ln -s v.sh run",
        "echo 'echo exit 42' > make.sh; chmod +x make.sh; ./make.sh > run",
        "mkdir a; echo 'exit 42' > a/v; ln -s a b; cp -p b/v c; install -m 755 c d; ln d run",
        "echo 'exit 41' > v; sed -i s/41/42/ v; tar cf v.tar v; rm v; tar xf v.tar; mv v run",
        """ln -s "$(command -v sh)" shell; echo 'exec ./shell -c "exit 42"' > run""",
    ],
)
def test_a_build_script_works_and_is_cached(package, submit, script):
    folder = with_build(package, script, {"Makefile": MAKEFILE})
    assert [submit(folder, "print(0)").verdict for _ in range(2)] == ["AC", "AC"]


@pytest.mark.parametrize(
    "linking",
    [
        "ln -s {private} judgemessage.txt",
        "ln -s {private.parent} d; ln -s d/private.txt judgemessage.txt",
        "ln {private} judgemessage.txt || true",
    ],
)
def test_a_link_gives_away_and_changes_nothing(package, submit, write, linking):
    private = write("outside/private.txt", "my diary")
    before = private.stat()
    script = f"{linking.format(private=private)}; touch -c {private}; chown 1 {private}"
    run = f"cat judgemessage.txt >&2; ln -s {private} judgemessage.txt; exit 43"
    report = submit(with_build(package, script, {"run": run}), "print(0)")
    assert report.verdict == "WA" and "diary" not in str(report)
    assert private.stat().st_ctime_ns == before.st_ctime_ns

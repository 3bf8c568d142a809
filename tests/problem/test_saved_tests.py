"""Test files in other encodings."""

import random

import pytest

from judge.core import streams
from judge.engine.written import written_chunks

TEXT = "2\nÅsa é\nJosé 5€\n"


def expecting(content):
    return f"import sys\nprint(sys.stdin.buffer.read() == {content!r})"


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "cp1252", "utf-8-sig"])
def test_hand_written_tests_reach_programs_in_utf8(problem, submit, encoding):
    texts = [(TEXT, f"True {TEXT}"), (TEXT, "True 2 Åsa é José 5€")]
    tests = [[it.replace("\n", "\r\n").encode(encoding) for it in pair] for pair in texts]
    code = f"{expecting(TEXT.encode())}\nprint({TEXT!r})"
    assert submit(problem(tests=tests), code).verdict == "AC"
    tiny = problem(tests=[("4".encode(encoding), "8".encode(encoding))], name="q")
    assert submit(tiny, "print(2 * int(input()))").verdict == "AC"


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        (TEXT.encode("utf-16"), TEXT.encode()),
        (TEXT.encode("cp1252"), TEXT.encode("cp1252")),
        (b"\5\0\0\0\r\n\xff\r", b"\5\0\0\0\r\n\xff\r"),
    ],
    ids=["utf-16", "cp1252", "binary"],
)
def test_a_packages_bytes_are_kept_unless_they_are_utf16(write, submit, saved, given):
    write("q/data/secret/1.in", saved)
    write("q/data/secret/1.ans", "True")
    assert submit(write("q/problem.yaml", "").parent, expecting(given)).verdict == "AC"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_where_a_chunk_ends_makes_no_difference(write, monkeypatch, encoding):
    rng = random.Random(3)
    for _ in range(200):
        monkeypatch.setattr(streams, "CHUNK_BYTES", rng.randint(1, 9))
        text = "".join(rng.choices(["a", "12", " ", "\r\n", "é", "ö", "ñ"], k=20)) + "\n"
        chunks = written_chunks(write("1.in", text.encode(encoding)), keeps_encoding=False)
        assert b"".join(chunks) == text.replace("\r\n", "\n").encode()

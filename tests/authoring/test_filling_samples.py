import random

import pytest
import yaml

from judge.errors import UsageError
from judge.text.yaml_editing import set_texts, with_text

PATH = ("samples", 0, "output")
DOCUMENTS = [
    "samples:\n  - input: 1  # one\n    note: x\n# end\n",
    "Samples:\n- input: |\n    é😀\n\n      # kept\n\n- input: 2\n",
    "samples:\n  - input: |\n      1",
    "samples: [{input: '😀'}, {input: 2}]  # flow\n",
    "samples:\n  - {input: 1, output: }\n",
    "samples:\n  - output:  # to do\n    input: 1\n          # deep\n",
    "samples:\n  - input: &a 1\n    output: old\n  - input: *a\n",
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("document", DOCUMENTS)
def test_any_text_goes_in_and_no_comment_is_lost(document, newline):
    rng = random.Random(document)
    document = document.replace("\n", newline)
    pieces = ["a", "1", " ", "\n", "\n", "#", ": ", "- ", "'", '"', "\t", "é", "😀", "null", "\x1b"]
    for _ in range(200):
        text = "".join(rng.choices(pieces, k=rng.randrange(7))) + "\n"
        edited = with_text(document, PATH, text)
        (samples,) = yaml.load(edited, yaml.BaseLoader).values()
        assert samples[0]["output"].removesuffix("\n") == text.removesuffix("\n")
        assert all(f"#{it}" in edited for it in map(comment_in, document.splitlines()) if it)
        assert edited.count("\n") == edited.count(newline)


def comment_in(line):
    return line.partition("#")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_is_kept(write, encoding):
    text = "# café crème\r\nsamples:\r\n  - input: 1\r\n"
    set_texts(file := write("a.yaml", text.encode(encoding)), {PATH: "2\n"})
    assert file.read_bytes() == f"{text}    output: 2\r\n".encode(encoding)


def test_what_an_alias_shares_is_not_changed(write):
    file = write("a.yaml", text := "samples: [&s {input: 1}]\ntests: [*s]\n")
    with pytest.raises(UsageError, match="Nothing was changed"):
        set_texts(file, {PATH: "2"})
    assert file.read_text() == text


def test_only_missing_outputs_are_written(problem, cli):
    samples = "samples:\n  - input: 2  # two\n  - {input: 3, output: wrong}\n"
    files = {"solutions/r.py": "print(' *\\n' + '*' * int(input()))"}
    file = problem(f"{samples}solutions: [{{file: r.py}}]\n", (), files) / "problem.yaml"
    before = file.read_text()
    assert "--fill-samples" in cli("verify", "p").stdout
    assert "disagrees" in cli("verify", "p", "--fill-samples").stdout
    assert file.read_text() == before.replace("two\n", "two\n    output: |2\n       *\n      **\n")


@pytest.mark.parametrize("kind", ["function", "interactive"])
def test_calls_and_dialogues(cli, tmp_path, kind):
    cli("new", "p", "--kind", kind)
    file = tmp_path / "problems/p/problem.yaml"
    definition = yaml.safe_load(file.read_text())
    key = "output" if kind == "function" else "dialogue"
    written = definition["samples"][0].pop(key)
    del definition["stress"]
    file.write_text(yaml.safe_dump(definition))
    assert cli("verify", "p", "--fill-samples").returncode == 0
    assert yaml.safe_load(file.read_text())["samples"][0][key] == str(written)

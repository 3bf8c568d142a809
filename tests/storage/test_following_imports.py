import pytest

from judge.storage.imports import imported_files

FILES = {
    "near/a.py": "import b",
    "near/b.py": "import a",
    "near/broken.py": "def (",
    "near/marked.py": "\ufeffimport far_only\r\n",
    "near/sys.py": "",
    "near/pack/__init__.py": "from . import first",
    "near/pack/first.py": "",
    "near/pack/unused.py": "",
    "near/pack/deep/last.py": "from ..first import x\nfrom ..other import *",
    "near/pack/other.py": "",
    "far/a.py": "",
    "far/far_only.py": "",
}


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("import os, sys, A", ""),
        ("# import a\nb = 'import a'", ""),
        ("def f():\n    from a import x", "near/a.py near/b.py"),
        ("try: import x\nexcept OSError: import far_only", "far/far_only.py"),
        ("import broken", "near/broken.py"),
        ("import marked as m", "far/far_only.py near/marked.py"),
        ("importlib.import_module('far_only')", "far/far_only.py"),
        ("__import__('../far/a')", ""),
        ("import pack", "near/pack/__init__.py near/pack/first.py"),
        (
            "from pack.deep import last",
            "near/pack/__init__.py near/pack/deep/last.py near/pack/first.py near/pack/other.py",
        ),
    ],
)
def test_only_real_imports_are_followed(tmp_path, code, expected):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
    found = imported_files(code.encode(), [tmp_path / "near", tmp_path / "far"])
    assert found == {it.partition("/")[2]: tmp_path / it for it in expected.split()}

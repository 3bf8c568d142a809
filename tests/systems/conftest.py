"""These tests run on Linux, and on Windows' Python through .ci/windows."""

import sys

import pytest


@pytest.fixture
def portable(monkeypatch):
    """Other systems have no other runner."""
    if sys.platform == "linux":
        monkeypatch.setenv("JUDGE_RUNNER", "portable")

import subprocess
import sys

import pytest

from judge.storage import locations


@pytest.fixture(scope="session")
def bank_tests(tmp_path_factory):
    """Maps a problem's id to its generated tests, as (name, input, answer). Samples are left out."""

    def tests_of(problem_id):
        out = tmp_path_factory.mktemp(problem_id)
        problem = locations.bundled("problems") / problem_id
        subprocess.run([sys.executable, "-m", "judge", "data", problem, "--out", out], check=True)
        files = [file for file in sorted(out.glob("*.in")) if not file.name.startswith("sample-")]
        assert files
        return [(f.stem, f.read_text(), f.with_suffix(".ans").read_text()) for f in files]

    return tests_of

import os
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel in an environment of its own, which borrows this one's dependencies."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    venv.create(folder / "env", symlinks=True)
    packages = next(folder.glob("env/lib/*/site-packages"))
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(packages)
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def judge(*arguments):
        command = [folder / "env/bin/python", "-m", "judge", *arguments]
        env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True).stdout

    return judge, packages


def test_the_wheel_carries_the_bank_and_the_templates(installed):
    judge, packages = installed
    assert str(packages / "judge/bundled/problems") in judge("show", "gaussian_blur").replace(
        "\n", ""
    )
    assert "Accepted" in judge("submit", "edit_distance", ROOT / "solutions/edit_distance/table.py")
    judge("new", "mine")
    assert "mine: sound" in judge("verify", "mine")


@pytest.mark.confined
def test_the_bank_is_hidden_inside_site_packages(installed, problem, write):
    judge, packages = installed
    (packages / "neighbour.py").write_text("NUMBER = 42")
    code = f"""
        import neighbour
        try:
            open({str(packages / "judge/bundled/problems/pca/solutions/reference.py")!r})
        except PermissionError:
            print(neighbour.NUMBER)
    """
    assert "Accepted" in judge("submit", problem(), write("my.py", code))

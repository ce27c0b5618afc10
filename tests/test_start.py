"""start.py, up to the point where it hands over to uv. CI then runs it for real."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uv's stand-in is a shell script")


@pytest.fixture
def start(tmp_path):
    """Run the script on a computer with no uv, where pip sees only the folder `wheels`."""
    course = tmp_path / "mon cours"
    course.mkdir()
    shutil.copy(Path(__file__).parents[1] / "start.py", course)
    env = {"PATH": "", "PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull}
    env["PIP_FIND_LINKS"] = str(tmp_path)

    def start(*words, python=Path(sys.base_prefix, "bin", "python3")):
        command = [python, course / "start.py", *words]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return start


def write_uv_wheel(path):
    """A stand-in for uv that prints its arguments, one to a line."""
    script = zipfile.ZipInfo("uv-1.data/scripts/uv")
    script.external_attr = 0o100755 << 16
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(script, '#!/bin/sh\nprintf "%s\\n" "$@"\n')
        wheel.writestr("uv-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: uv\nVersion: 1\n")
        wheel.writestr("uv-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr("uv-1.dist-info/RECORD", "")


def test_it_fetches_uv_once_and_passes_every_word_on(start, tmp_path):
    offline = start()
    if "has no pip" in offline.stderr:
        pytest.skip("needs a Python with pip")
    assert offline.returncode == 1 and "needs a network" in offline.stderr

    wheel = tmp_path / "uv-1-py3-none-any.whl"
    write_uv_wheel(wheel)
    words = start("my folder", "--port", "8890").stdout.splitlines()
    assert words[:4] == ["run", "--project", str(tmp_path / "mon cours"), "--no-dev"]
    assert words[-4:] == ["reco-course", "my folder", "--port", "8890"] and "--extra" not in words

    wheel.unlink()
    assert start("related", "posts").stdout.endswith("reco-related\nposts\n")
    words = start("test", "-k", "05_").stdout.splitlines()
    assert {"--extra", "pytest"} < set(words) and words[-2:] == ["-k", "05_"]


def test_with_no_pip_it_says_how_to_get_it(start, tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    done = start(python=tmp_path / "bare" / "bin" / "python")
    assert done.returncode == 1 and "apt install python3-pip" in done.stderr

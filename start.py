"""Install what the course needs, inside this folder, and run it. On Windows, type py for python3.

python3 start.py                  open the course
python3 start.py --check          or any other option of reco-course, which --help lists
python3 start.py test             run the tests; more words go to pytest
python3 start.py related ...      run reco-related
python3 start.py python ...       run Python, with the course's package
python3 start.py uv ...           run uv, the installer that does the work
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent
OWN_UV = ROOT / ".tools" / "uv"
WINDOWS = sys.platform == "win32"
SIDE_BY_SIDE = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]

# The first word chooses the program. A learner's install leaves out the test tools.
PROGRAMS = {
    "test": ["--extra", "test", "--directory", str(ROOT), "pytest", *SIDE_BY_SIDE],
    "related": ["reco-related"],
    "python": ["python"],
}


def works(*command: str) -> bool:
    try:
        return subprocess.run([*command, "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def find_uv() -> str:
    """This computer's uv, or else a copy of our own, fetched the first time."""
    own = str(OWN_UV / "bin" / ("uv.exe" if WINDOWS else "uv"))
    for program in (own, shutil.which("uv")):
        if program and works(program):
            return program
    fetch_uv()
    return own


def fetch_uv() -> None:
    """Debian and Homebrew forbid pip to install into their Python, but not into a folder."""
    pip = [sys.executable, "-m", "pip"]
    if not works(*pip):
        sys.exit(
            "This Python has no pip. Install it, then try again. On Debian or Ubuntu, run\n"
            "`sudo apt install python3-pip`. Elsewhere, run `python3 -m ensurepip`."
        )
    print("Fetching uv, which will install the course's packages.", file=sys.stderr, flush=True)
    OWN_UV.parent.mkdir(exist_ok=True)
    # Installed aside and then renamed, so that an interrupted download leaves nothing.
    with tempfile.TemporaryDirectory(dir=OWN_UV.parent) as aside:
        target = Path(aside, "uv")
        options = ["--quiet", "--no-user", "--only-binary=:all:", "--disable-pip-version-check"]
        if subprocess.call([*pip, "install", *options, "--target", str(target), "uv"]):
            sys.exit(
                "pip couldn't fetch uv: its reason is above. The first run needs a network.\n"
                "To install from a USB stick instead, see docs/setup.md."
            )
        shutil.rmtree(OWN_UV, ignore_errors=True)
        target.rename(OWN_UV)


def uv_arguments(words: "list[str]") -> "list[str]":
    first = words[0] if words else ""
    if first == "uv":
        return words[1:]
    run = ["run", "--project", str(ROOT), "--no-dev"]
    # Later runs keep the first one's Python. With too old a one, uv finds or fetches another.
    if sys.version_info >= (3, 11) and not (ROOT / ".venv").exists():
        run += ["--python", sys.executable]
    if first in PROGRAMS:
        return run + PROGRAMS[first] + words[1:]
    return run + ["reco-course"] + words


def main() -> None:
    if sys.version_info < (3, 8):
        sys.exit("This Python is too old. Install version 3.11 or later, from python.org.")
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__, flush=True)
    command = [find_uv(), *uv_arguments(sys.argv[1:])]
    os.environ.pop("VIRTUAL_ENV", None)  # the course has an environment of its own
    os.environ["RECO_COURSE_COMMAND"] = ("py" if WINDOWS else "python3") + " start.py"
    if WINDOWS:  # it can't hand a process over, so wait, and leave Ctrl-C to JupyterLab
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Can't install in {ROOT}: {error}")

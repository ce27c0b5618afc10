"""The files that mark exercises in a browser: Pyodide, NumPy, and the package's own source."""

import hashlib
import io
import re
import tarfile
import zipfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from reco_helpers import paths
from reco_helpers.support.writing import replacing

# An address and its SHA-256. The two go together: the wheel's name has the versions of
# Python (cp314) and of the platform (pyemscripten_2026_0) that this Pyodide was built with.
PYODIDE = (
    "https://registry.npmjs.org/pyodide/-/pyodide-314.0.8.tgz",
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
)
NUMPY = (
    "https://files.pythonhosted.org/packages/03/bb/"
    "0b255999cbec85fd50dbfcbc231f2a4c2ad074e5684621e172ecb3740c42/"
    "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
)
_PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
# The checker, and ranking.py with what it imports, since answers may call `top_k` and `mmr`.
_OWN_FILES = ["__init__.py", "course/**/*.py", "ranking.py", "lists/*.py", "support/*.py"]
_PATIENCE = 20  # seconds without a byte


class NoRuntime(Exception):
    """The runtime couldn't be fetched, or wasn't what was pinned."""


def runtime_files() -> dict[str, bytes]:
    """Each file by its name in the site. The names end in suffixes that every host knows."""
    files = {}
    with tarfile.open(fileobj=io.BytesIO(fetch(*PYODIDE))) as archive:
        for name in _PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            files[name.replace(".mjs", ".js")] = member.read()
    return files | {"numpy.zip": _zipped(_numpy()), "reco_helpers.zip": _zipped(_own_source())}


def fetch(url: str, sha256: str) -> bytes:
    """The file's bytes, from the cache or else from the network, and only if the hash is right."""
    kept = paths.cache_folder() / "site" / url.rpartition("/")[2]
    if kept.exists() and hashlib.sha256(content := kept.read_bytes()).hexdigest() == sha256:
        return content
    try:
        with urlopen(url, timeout=_PATIENCE) as reply:
            content = bytes(reply.read())
    except (OSError, HTTPException) as error:
        raise NoRuntime(f"{url} couldn't be fetched ({error}).") from None
    if hashlib.sha256(content).hexdigest() != sha256:
        raise NoRuntime(f"{url} isn't the file that was pinned: its SHA-256 differs.")
    kept.parent.mkdir(parents=True, exist_ok=True)
    with replacing(kept) as draft:
        draft.write_bytes(content)
    return content


def _numpy() -> dict[str, bytes]:
    """The wheel's files, without those that serve only to test NumPy or to build on it."""
    with zipfile.ZipFile(io.BytesIO(fetch(*NUMPY))) as wheel:
        names = [name for name in wheel.namelist() if not re.search(r"/tests/|\.(a|pyi)$", name)]
        return {name: wheel.read(name) for name in names}


def _own_source() -> dict[str, bytes]:
    package = Path(paths.__file__).parent
    files = sorted(path for pattern in _OWN_FILES for path in package.glob(pattern))
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in files}


def _zipped(files: dict[str, bytes]) -> bytes:
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, content in files.items():
            # An entry of our own making has a fixed date, so the same files give the same archive.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()

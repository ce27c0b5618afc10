"""Where the course's own files are, and where the user's cache is."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the two folders inside the package; a clone has them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def cache_folder() -> Path:
    """The folder of cached vectors and converted models: `RECO_CACHE_DIR`, if that is set."""
    chosen = os.environ.get("RECO_CACHE_DIR")
    return Path(chosen).expanduser() if chosen else user_cache_path("reco-helpers", False)

"""`reco-course --check`: try what a lesson needs, with no network, and say what to fix."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from reco_helpers.course.lessons import saved_lessons
from reco_helpers.embeddings import LocalEmbedder, default_embedder
from reco_helpers.paths import cache_folder

_REINSTALL = "Reinstall the course: `uv sync --reinstall` in its folder, or with pip as before."
_FIRST_CELL = """
import ipywidgets, jupyterlab, matplotlib.pyplot, scipy, sklearn
from reco_helpers import LocalEmbedder, Recommender, load_catalog
Recommender(load_catalog(), embedder=LocalEmbedder()).similar("a1", k=3)
"""


class NotReady(Exception):
    """Something that the participant must fix."""


def report(folder: Path) -> int:
    """Print a line for each check, and return the command's exit code."""
    checks: list[tuple[str, Callable[[], str], str]] = [
        ("Lessons", _lessons, _REINSTALL),
        ("Your folder", lambda: _writable(folder), "Choose another: `reco-course FOLDER`."),
        ("Cache", lambda: _writable(cache_folder()), "Set RECO_CACHE_DIR to another folder."),
        ("Jupyter", _first_recommendation, _REINSTALL),
        ("Embedder", _embedder, ""),
    ]
    faults = 0
    for name, check, remedy in checks:
        try:
            print(f"ok   {name}: {check()}", flush=True)
        except Exception as error:  # whatever broke, the other checks are still worth running
            print(f"FIX  {name}: {error}\n     {remedy}".rstrip(), flush=True)
            faults += 1
    print("Not ready yet: see the lines marked FIX." if faults else "You are ready.")
    return 1 if faults else 0


def _lessons() -> str:
    if not saved_lessons():
        raise NotReady("none was found.")
    return f"{len(saved_lessons())} found"


def _writable(folder: Path) -> str:
    folder = folder.resolve()
    nearest = next(place for place in (folder, *folder.parents) if place.exists())
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise NotReady(f"can't write in {nearest} ({error.strerror}).") from None
    return str(folder)


def _first_recommendation() -> str:
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError
    from nbformat.v4 import new_code_cell, new_notebook

    notebook = new_notebook(cells=[new_code_cell(_FIRST_CELL)])
    client = NotebookClient(notebook, kernel_name="python3", extra_arguments=["--log-level=ERROR"])
    try:
        client.execute(env=os.environ | {"HF_HUB_OFFLINE": "1"})
    except CellExecutionError as error:
        raise NotReady(f"{error.ename}: {error.evalue}") from None
    return "a kernel starts and makes a recommendation"


def _embedder() -> str:
    embedder = default_embedder()
    if not isinstance(embedder, LocalEmbedder):
        if not os.environ.get("OPENAI_API_KEY", "").strip():
            raise NotReady("RECO_EMBEDDER is openai. Set OPENAI_API_KEY, or unset RECO_EMBEDDER.")
        return "OpenAI is chosen and a key is set (not tried, since nothing is sent)"
    fetch = "run `reco-course --download`, or `reco-course --model-from STICK`."
    if not embedder.is_downloaded():
        raise NotReady(
            f"the model isn't here yet. The lessons run without it, but for your own texts, {fetch}"
        )
    try:
        embedder.embed_some(["Bonjour"])  # past the cache, so that the model really runs
    except Exception as error:
        raise NotReady(f"{error}\n     Delete {embedder.folder}, then {fetch}") from None
    return "the local model embeds a new text"

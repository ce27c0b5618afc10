"""`reco-course --check`: try what a lesson needs, with no network, and say what to fix."""

import os
from collections.abc import Callable
from pathlib import Path
from uuid import uuid4

from reco_helpers.course.lessons import cut_short, is_json, saved_lessons
from reco_helpers.embeddings import LocalEmbedder, default_embedder
from reco_helpers.paths import cache_folder
from reco_helpers.support.command_names import course_command

_REINSTALL = (
    "Install the course again: delete its .venv folder first, or use pip as you did before."
)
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
        ("Your folder", lambda: _writable(folder), f"Choose another: `{course_command()} FOLDER`."),
        ("Your copies", lambda: _copies(folder), "Opening the course then brings a fresh copy."),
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
    # One named file: on Windows, a TemporaryFile goes on trying other names when it is refused.
    trial = nearest / f".{uuid4().hex}.check"
    try:
        trial.write_bytes(bytes(4096))  # an empty file would fit on a full disk
    except OSError as error:
        raise NotReady(f"can't write in {nearest} ({error.strerror}).") from None
    finally:
        if trial.exists():
            trial.unlink()
    return str(folder)


def _copies(folder: Path) -> str:
    copies = [folder / each.name for each in saved_lessons() if (folder / each.name).is_file()]
    damaged = {*cut_short(folder), *(copy for copy in copies if not is_json(copy))}
    if names := ", ".join(sorted(path.name for path in damaged)):
        raise NotReady(f"rename what is cut short or damaged in {folder}: {names}.")
    return f"{len(copies)} lessons, all whole" if copies else "none yet"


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
    if not embedder.is_downloaded():
        raise NotReady(
            "the model isn't here yet. The lessons run without it, but for your own texts, run "
            f"`{course_command()} --download`, or `{course_command()} --model-from STICK`."
        )
    embedder.verify()
    embedder.embed_some(["Bonjour"])  # past the cache, so that the model really runs
    return "the local model is whole, and embeds a new text"

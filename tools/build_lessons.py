"""Run lessons from notebooks/source/, and save them with their outputs in notebooks/.

python tools/build_lessons.py          # every lesson
python tools/build_lessons.py 02 05    # only these
"""

import argparse
import hashlib
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from reco_helpers.course.lessons import OWN_KERNEL, strip_widgets
from reco_helpers.paths import NOTEBOOKS
from reco_helpers.support.writing import write_text

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


class Refused(Exception):
    """The lesson's outputs aren't fit to save."""


def read_source(source: Path) -> nbformat.NotebookNode:
    """The unrun notebook. Ids come from the cells' text, so an edit changes only its own cell."""
    notebook = jupytext.read(source, fmt="py:percent")
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:12]
        cell.metadata.pop("lines_to_next_cell", None)
    return notebook


def execute(notebook: nbformat.NotebookNode, folder: str) -> None:
    # Saved outputs come from the default embedder, and building never spends a key.
    env = {
        name: value
        for name, value in os.environ.items()
        if name != "RECO_EMBEDDER" and not name.startswith("OPENAI_")
    }
    client = NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        force_raise_errors=True,
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute(cwd=folder, env=env)
    except CellExecutionError as error:
        raise Refused(error) from None


def refuse_local_paths(notebook: nbformat.NotebookNode, folder: str) -> None:
    places = [NOTEBOOKS.parent, sys.prefix, sys.base_prefix, folder]
    places += [f"{parent}{os.sep}" for parent in (Path.home(), tempfile.gettempdir())]
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            texts = [output.get("text"), *(data[kind] for kind in data if kind != "image/png")]
            for place in places:
                if json.dumps(str(place))[1:-1] in json.dumps(texts):
                    raise Refused(f"this cell shows the local path {place}\n\n{cell.source}")


def build(source: Path) -> Path:
    notebook = read_source(source)
    with tempfile.TemporaryDirectory() as folder:  # for whatever files the lesson writes
        execute(notebook, folder)
    strip_widgets(notebook)
    refuse_local_paths(notebook, folder)
    notebook.metadata = nbformat.from_dict(METADATA)  # the kernel added its Python's version
    saved = source.parent.parent / f"{source.stem}.ipynb"
    write_text(saved, nbformat.writes(notebook) + "\n")
    return saved


def main() -> int:
    parser = argparse.ArgumentParser(description="Run lessons and save them with their outputs.")
    parser.add_argument("numbers", nargs="*", metavar="NN", help="lesson numbers (default: all)")
    asked = [number.zfill(2) for number in parser.parse_args().numbers]
    sources = {path.name[:2]: path for path in sorted(NOTEBOOKS.glob("source/[0-9][0-9]_*.py"))}
    if unknown := [number for number in asked if number not in sources]:
        parser.error(f"there is no lesson {unknown[0]}. The lessons are: {', '.join(sources)}.")
    os.environ.update(OWN_KERNEL)
    status = 0
    for number in asked or sources:
        try:
            print(f"Saved {build(sources[number]).name}")
        except Refused as reason:
            print(f"Not saved, {sources[number].name}: {reason}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

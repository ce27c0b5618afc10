"""The saved lessons, and the copies of them that a learner works in."""

import json
import re
from itertools import count
from os.path import lexists
from pathlib import Path
from typing import Any

from reco_helpers.paths import NOTEBOOKS
from reco_helpers.support.writing import write_text

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
OWN_KERNEL = {
    # Jupyter takes this environment's "python3" kernel over one installed for the user.
    "JUPYTER_PREFER_ENV_PATH": "1",
    # After a product, NumPy's threads sleep instead of spinning while the browser repaints.
    "OPENBLAS_THREAD_TIMEOUT": "20",
}
_LINK_TO_A_FILE = re.compile(r"!?\[([^][]+)\]\(([\w./-]+)(#[^)]*|)\)")


def saved_lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def course_files() -> dict[str, str]:
    """The name and text of each file that a learner gets: the lessons, and the pages they link to.

    All go in one folder, so the links are rewritten, and those that would lead nowhere are dropped.
    """
    files = {path.name: path.read_text(encoding="utf-8") for path in saved_lessons()}
    linked = sorted(set(re.findall(r"\]\(\.\./docs/([\w-]+\.md)", "".join(files.values()))))
    files = {name: text.replace("](../docs/", "](") for name, text in files.items()}

    def in_one_folder(link: re.Match[str]) -> str:
        words, target, anchor = link[1], link[2].removeprefix("../notebooks/"), link[3]
        return f"[{words}]({target}{anchor})" if target in [*files, *linked] else words

    for name in linked:
        page = (NOTEBOOKS.parent / "docs" / name).read_text(encoding="utf-8")
        files[name] = _LINK_TO_A_FILE.sub(in_one_folder, page)
    return files


def copy_lessons(folder: Path) -> list[Path]:
    """Give a folder the files that it lacks, and return those. No file is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = {name: text for name, text in course_files().items() if not lexists(folder / name)}
    for name, text in missing.items():
        write_text(folder / name, text)
    return [folder / name for name in missing]


def is_json(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except ValueError:
        return False
    return True


def cut_short(folder: Path) -> list[Path]:
    """The copies in a folder that stop before their end, as a full disk leaves them."""
    files = course_files()
    copies = [folder / name for name in files if (folder / name).is_file()]
    return [path for path in copies if _stops_early(path, files[path.name].encode())]


def _stops_early(path: Path, original: bytes) -> bool:
    copy = path.read_bytes().replace(b"\r\n", b"\n").rstrip(b"\0")
    if path.suffix != ".ipynb":
        return original.startswith(copy) and not copy.endswith(b"\n") and copy != original.rstrip()
    # Whatever a lesson's version, and whatever the learner changed, Jupyter saves it in this frame.
    start, end = b'{\n "cells": [', b"\n}"
    lacks_its_end = start.startswith(copy[: len(start)]) and not copy.rstrip().endswith(end)
    return lacks_its_end and not is_json(path)


def set_aside(path: Path) -> Path:
    """Rename a damaged copy, and return its new path. Part of it may be the learner's work."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not lexists(name)))


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Leave only each widget's snapshot: a saved widget dies with its kernel."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """JupyterLab's pre-save hook, so that a reopened lesson shows no broken widget."""
    if model.get("type") == "notebook" and model.get("content"):
        strip_widgets(model["content"])

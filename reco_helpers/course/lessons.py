"""The saved lessons, and the copies of them that a learner works in."""

from pathlib import Path
from typing import Any

from reco_helpers.paths import NOTEBOOKS

GLOSSARY = NOTEBOOKS.parent / "docs" / "glossary.md"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
OWN_KERNEL = {
    # Jupyter takes this environment's "python3" kernel over one installed for the user.
    "JUPYTER_PREFER_ENV_PATH": "1",
    # After a product, NumPy's threads sleep instead of spinning while the browser repaints.
    "OPENBLAS_THREAD_TIMEOUT": "20",
}


def saved_lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def course_files() -> dict[str, str]:
    """The name and text of each file that a learner gets, all in one folder."""
    paths = saved_lessons() + ([GLOSSARY] if GLOSSARY.exists() else [])
    return {
        path.name: path.read_text(encoding="utf-8").replace("](../docs/glossary", "](glossary")
        for path in paths
    }


def copy_lessons(folder: Path) -> list[Path]:
    """Give a folder the files that it lacks, and return those. No file is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = {name: text for name, text in course_files().items() if not (folder / name).exists()}
    for name, text in missing.items():
        with (folder / name).open("x", encoding="utf-8") as file:
            file.write(text)
    return [folder / name for name in missing]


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

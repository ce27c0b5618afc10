"""Runs the lessons, to record what their panels show and what their exercises can call."""

import os
import pickle
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import nbformat

from reco_helpers.course.lessons import OWN_KERNEL
from reco_helpers.course.site import notes, toolbox

if TYPE_CHECKING:
    from reco_helpers.course.site.panels import StoredPanel

_RESULT = "recordings.pickle"


@dataclass
class Recording:
    panels: dict[int, "StoredPanel"]  # by the place of the panel's cell in the lesson
    toolbox: bytes


def record_all(lessons: list[Path]) -> list[Recording]:
    """Record in another process and an empty folder, since lessons write files of their own."""
    # The pages describe the default embedder, and building them never spends a key.
    env = {name: value for name, value in os.environ.items() if not name.startswith("OPENAI_")}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        env |= OWN_KERNEL | {"RECO_EMBEDDER": "local", "MPLBACKEND": "Agg", "IPYTHONDIR": folder}
        command = [sys.executable, "-X", "utf8", "-c", f"from {__name__} import main; main()"]
        command += [str(lesson.resolve()) for lesson in lessons]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
        if done.returncode:
            raise RuntimeError(f"The site wasn't built. {done.stderr.strip()}")
        return list(pickle.loads(Path(folder, _RESULT).read_bytes()))


def main() -> None:
    result = Path(_RESULT).resolve()
    result.write_bytes(pickle.dumps([_record(Path(lesson)) for lesson in sys.argv[1:]]))


def _record(lesson: Path) -> Recording:
    from IPython.core.interactiveshell import InteractiveShell

    from reco_helpers.course.site.panels import store
    from reco_helpers.views import Panel
    from reco_helpers.views.explorer import Explorer

    shell = InteractiveShell.instance()
    shell.reset()  # each lesson stands alone
    panels, ran, text_above = {}, [], ""
    for place, cell in enumerate(nbformat.read(lesson, as_version=4).cells):
        if cell.cell_type == "markdown":
            text_above = cell.source
        elif _is_needed(cell):
            outcome = shell.run_cell(cell.source)
            ran.append(shell.transform_cell(cell.source))
            try:
                outcome.raise_error()
                if isinstance(outcome.result, Panel) and not isinstance(outcome.result, Explorer):
                    catalog = shell.user_ns.get("catalog")
                    panels[place] = store(outcome.result, notes.choices(text_above), catalog)
            except Exception as error:
                sys.exit(f"In {lesson.name}, cell {place + 1}: {type(error).__name__}: {error}")
    names = {
        name: value for name, value in shell.user_ns.items() if name not in shell.user_ns_hidden
    }
    return Recording(panels, toolbox.pack(ran, names))


def _is_needed(cell: nbformat.NotebookNode) -> bool:
    """Timings and Qdrant are slow to run, and no panel or exercise rests on them."""
    skipped = ("nbval-ignore-output", "qdrant")
    return not notes.exercise(cell) and not any(notes.has_tag(cell, tag) for tag in skipped)

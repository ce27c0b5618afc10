"""Runs a lesson's code in a new process, offline, with an empty folder and empty caches.

Importing the libraries takes ten times as long as the lesson itself. So on Linux, each process is
forked from one that has imported them already.
"""

import multiprocessing
import os
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

LIBRARIES = [
    *("IPython.core.interactiveshell", "ipywidgets", "matplotlib.pyplot", "nbformat", "pandas"),
    *("openai.resources.embeddings", "qdrant_client", "scipy.sparse", "sklearn.cluster"),
    *("sklearn.decomposition", "sklearn.feature_extraction.text", "pytest"),
]
PROCESSES = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
PROCESSES.set_forkserver_preload(LIBRARIES)


def code_of(cells):
    return [cell.source for cell in cells if cell.cell_type == "code"]


def run_lesson(code, *, draw=False, move_controls=False, **variables):
    """The faults met in these cells: an error, a claim that shows False, or a panel that fails.

    With `draw`, figures are rendered as a notebook would. `variables` go in the environment.
    """
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ProcessPoolExecutor(1, PROCESSES) as process,
    ):
        private = ["RECO_CACHE_DIR", "HF_HOME", "IPYTHONDIR"]
        env = os.environ | {name: str(Path(folder, name)) for name in private}
        env |= {"HF_HUB_OFFLINE": "1"} | variables
        return process.submit(_run, code, folder, env, draw, move_controls).result()


def _run(code, folder, env, draw, move_controls):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)

    import ipywidgets
    import matplotlib
    import numpy as np
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.core.pylabtools import select_figure_formats
    from IPython.utils.capture import capture_output
    from panel_faults import faults

    from reco_helpers.views import Panel

    matplotlib.use("Agg")
    errors, made, shell = [], [], InteractiveShell.instance()
    # IPython calls this for an error in a cell, and for one in showing the cell's result.
    shell.showtraceback = lambda *_, **__: errors.append(traceback.format_exc())
    ipywidgets.Widget.on_widget_constructed(made.append)
    if draw:
        select_figure_formats(shell, "png")
    for cell in code:
        with capture_output():
            outcome = shell.run_cell(cell)
        if errors or not outcome.success:
            return [f"{cell}\n\n{errors[0] if errors else outcome.error_before_exec}"]
        if outcome.result is False or outcome.result is np.False_:
            return [f"{cell}\n\nshows False"]

    panels = dict(enumerate((each for each in made if isinstance(each, Panel)), 1))
    if not move_controls:
        return [f"Panel {n}: shows {panel.shown}" for n, panel in panels.items() if panel.error]
    found = [f"Panel {n}: {fault}" for n, panel in panels.items() for fault in faults(panel)]
    return found if panels else ["This lesson has no panel."]

"""From a key press on a slider to the repaint, in real JupyterLab, beside a bare HTML widget."""

import random
import statistics
import sys
from pathlib import Path

from timings.clock import report

BENCHMARKS = Path(__file__).resolve().parents[1]
SET_UP = """import sys; sys.path.append({path!r})
import ipywidgets as w
from reco_helpers import Recommender, explore, load_catalog
from reco_helpers.views import Panel, k_slider
from timings.inputs import random_vectors, recommender_on
reco = {reco}"""
CELLS = {
    "bare": """slider, html = w.IntSlider(5, 1, 15), w.HTML()
slider.observe(lambda change: setattr(html, "value", f"<p>{change.new}</p>"), "value")
w.VBox([slider, html])""",
    "panel": "Panel(lambda k: reco.for_reader(['a1', 'a2'], k), k=k_slider())",
    "explorer": "explore(reco)",
}
# Resolves on the frame after the cell's HTML changes.
PRESS = """(handle, key) => new Promise(done => {
    const watch = new MutationObserver(changes => {
        if (!changes.some(change => change.target.closest?.('.widget-html-content'))) return;
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watch.observe(handle.closest('.jp-Cell'), {childList: true, subtree: true});
    const start = performance.now();
    handle.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
})"""


def repaint_times(notebook):
    times, chance = {name: [] for name in CELLS}, random.Random(0)
    for _ in range(8):
        for place, name in enumerate(CELLS, start=1):
            handle = notebook.cells.nth(place).locator(".noUi-handle").first
            handle.scroll_into_view_if_needed()
            for key in ["ArrowRight"] * 5 + ["ArrowLeft"] * 5:
                # A fixed pause would put every press at the same point of the screen's refresh.
                notebook.page.wait_for_timeout(chance.uniform(150, 250))
                times[name].append(handle.evaluate(PRESS, key) / 1000)
    return {name: statistics.median(each) for name, each in times.items()}


def run(_):
    sys.path.append(str(BENCHMARKS.parent / "tests" / "browser"))
    from jupyter_lab import chromium, jupyter_lab

    with chromium() as browser, jupyter_lab(browser) as lab:
        for size, reco in [
            ("240", "Recommender(load_catalog())"),
            ("100,000", "recommender_on(random_vectors(100_000))"),
        ]:
            notebook = lab.new(SET_UP.format(path=str(BENCHMARKS), reco=reco), *CELLS.values())
            notebook.run_all()
            times = repaint_times(notebook)
            for name in ("panel", "explorer"):
                report(f"slider, {name}, {size}", {"ours": times[name], "bare": times["bare"]})
            lab.close_notebooks()

"""Every lesson in real JupyterLab. The panels must show what the helper answers in this process."""

import json
import re

import nbformat
import pytest
from jupyter_lab import jupyter_lab
from panel_kit import choose, expect_list, slide, submit
from playwright.sync_api import expect

from reco_helpers import Recommender, load_catalog
from reco_helpers.course.lessons import saved_lessons

SNAPSHOT = re.compile("Snapshot (with|of)")


@pytest.fixture(scope="module")
def course(browser, cache_with_model):
    with jupyter_lab(browser, RECO_CACHE_DIR=str(cache_with_model)) as lab:
        yield lab


def variable(notebook, name):
    return json.loads(notebook.python(f"import json; print(json.dumps({name}))"))


def k_recency_and_the_history(notebook, reco):
    panel, history = notebook.panels.first, variable(notebook, "history")
    expect_list(panel, reco.for_reader(history, 5))
    slide(panel, "k", "ArrowRight", to="6")
    expect_list(panel, reco.for_reader(history, 6))

    alike, last = (reco.for_reader(history, 6, decay=decay) for decay in (1, 0))
    assert alike.ids != last.ids
    slide(panel, "decay", "Home", to="0.00")
    expect_list(panel, last)
    slide(panel, "decay", "End", to="1.00")
    expect_list(panel, alike)

    choose(panel, alike.ids[0])
    history.append(alike.ids[0])
    expect_list(panel, reco.for_reader(history, 6, decay=1))
    without_first = reco.for_reader(history[1:], 6, decay=1)
    assert without_first.ids != reco.for_reader(history, 6, decay=1).ids
    panel.get_by_role("button", name=f"✕ {history[0]} · ").click()
    expect_list(panel, without_first)


def a_query_never_seen_then_a_preset(notebook, reco):
    panel = notebook.panels.first
    query = "surveiller mes conteneurs pendant la nuit, sans me réveiller"
    submit(panel, query)
    expect_list(panel, reco.search(query, 5))

    preset = panel.locator(".reco-presets button").nth(2)
    preset.click()
    expect(panel.locator(".reco-query input")).to_have_value(preset.text_content())
    expect_list(panel, reco.search(preset.text_content(), 5))


def lambda_from_end_to_end(notebook, reco):
    panel, query = notebook.panels.first, variable(notebook, "query")
    expect_list(panel, reco.search(query, 5, mmr_lambda=0.7), table=1)
    assert reco.search(query, 5, mmr_lambda=0).ids != reco.search(query, 5).ids
    for key, value in [("ArrowLeft", 0.65), ("Home", 0), ("End", 1)]:
        slide(panel, "λ", key, to=f"{value:.2f}")
        expect(panel).to_contain_text(f"λ = {value:g}")
        expect_list(panel, reco.search(query, 5, mmr_lambda=value), table=1)
        expect_list(panel, reco.search(query, 5), table=0)


# What a learner then does in a lesson, checked in the same run, since starting one is slow.
USES = {
    "03": k_recency_and_the_history,
    "04": a_query_never_seen_then_a_preset,
    "05": lambda_from_end_to_end,
}


@pytest.mark.parametrize("lesson", saved_lessons(), ids=lambda path: path.stem)
def test_each_snapshot_becomes_a_live_panel_that_works(lesson, course, real_model):
    cells = nbformat.read(lesson, as_version=4).cells
    panels = sum(bool(SNAPSHOT.search(str(cell.get("outputs")))) for cell in cells)
    assert panels
    try:
        notebook = course.open(lesson.name)
        snapshots = notebook.cells.get_by_text(SNAPSHOT)
        expect(snapshots).to_have_count(panels)
        notebook.run_all()
        assert notebook.faults() == []
        expect(notebook.panels.locator(".reco-output")).to_have_count(panels)
        expect(snapshots).to_have_count(0)
        if use := USES.get(lesson.name[:2]):
            use(notebook, Recommender(load_catalog()))
    finally:
        course.close_notebooks()

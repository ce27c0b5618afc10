"""What only a browser can tell of a panel: text, layout, progress and independence."""

import pytest
from jupyter_lab import jupyter_lab
from panel_kit import choose, slide, submit
from playwright.sync_api import expect

TITLE = r"De 5 $ à 10 $ <b>net</b> &amp; \(x\)"
SET_UP = f"""
import os, sys, time
from reco_helpers import Article, load_catalog
from reco_helpers.embeddings import EmbeddingError
from reco_helpers.views import *

catalog = load_catalog().with_articles([Article("odd", {TITLE!r})])

def slow(query):
    if query:
        print("Fetching 40%", end="", file=sys.stderr, flush=True)
        while not os.path.exists("finish"):
            time.sleep(0.05)
    return f"Found {{query}}"

def needs_network(query):
    if query and not os.path.exists("network"):
        raise EmbeddingError("No network.")
    return f"Found {{query}}"

def sliders():
    return Panel(
        lambda k, decay, mmr_lambda: f"Got {{k}} {{decay}} {{mmr_lambda}} {{1 // (k - 1)}}",
        k=k_slider(), decay=decay_slider(), mmr_lambda=lambda_slider(),
    )
"""
PANELS = {
    "first": "sliders()",
    "second": "sliders()",
    "titles": """Panel(
        lambda article, history: {catalog[article].title: catalog.select(history)},
        article=ArticlePicker(catalog, "odd"), history=HistoryEditor(catalog, ["odd"]))""",
    "picker": "Panel(lambda article: f'Got {article}', article=ArticlePicker(catalog, 'a1'))",
    "network": "Panel(needs_network, query=QueryBox())",
    "slow": "Panel(slow, query=QueryBox())",
}


@pytest.fixture(scope="module")
def notebook(browser):
    with jupyter_lab(browser) as lab:
        notebook = lab.new(SET_UP, *PANELS.values())
        notebook.run_all()
        assert notebook.faults() == []
        expect(notebook.panels.locator(".reco-output")).to_have_count(len(PANELS))
        yield notebook


@pytest.fixture
def panels(notebook):
    return dict(zip(PANELS, notebook.panels.all(), strict=True))


def test_an_error_is_in_words_until_put_right_and_stays_in_its_panel(notebook, panels):
    slide(panels["first"], "k", "Home", to="1")
    expect(panels["first"].locator(".reco-error")).to_contain_text("ZeroDivisionError")
    assert len(notebook.faults()) == 1
    slide(panels["first"], "k", "ArrowRight", to="2")
    slide(panels["first"], "decay", "ArrowLeft", to="0.45")
    expect(panels["first"].locator(".reco-output")).to_have_text("Got 2 0.45 0.7 1")
    expect(panels["second"].locator(".reco-output")).to_have_text("Got 5 0.5 0.7 0")
    expect(panels["second"].locator(".widget-readout")).to_have_text(["5", "0.50", "0.70"])


def test_a_title_stays_text(panels):
    panel = panels["titles"]
    panel.locator("input").first.fill("net 10")
    # The picker, its match, the history's chip, the heading and the table.
    expect(panel.get_by_text(TITLE)).to_have_count(5)
    expect(panel.locator("mjx-container")).to_have_count(0)


def test_a_search_picks_an_article(panels):
    choose(panels["picker"], "a12")
    expect(panels["picker"].locator(".reco-output")).to_have_text("Got a12")


def test_progress_shows_in_the_panel_while_it_works(notebook, panels):
    panel = panels["slow"]
    submit(panel, "goats")
    expect(panel.get_by_text("Fetching 40%")).to_be_visible()
    (notebook.lab.folder / "finish").touch()
    expect(panel.locator(".reco-output")).to_have_text("Found goats")
    expect(panel.get_by_text("Fetching")).to_have_count(0)
    expect(panel.locator(".reco-busy")).to_have_count(0)


def test_enter_tries_a_failed_download_again(notebook, panels):
    panel = panels["network"]
    submit(panel, "goats")
    expect(panel.locator(".reco-output")).to_have_text("⚠ No network.")
    (notebook.lab.folder / "network").touch()
    panel.locator("input").press("Enter")
    expect(panel.locator(".reco-output")).to_have_text("Found goats")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_sliders_line_up_and_no_label_is_clipped(notebook, panels, theme):
    notebook.set_theme(theme)
    tracks = [each.bounding_box() for each in panels["second"].locator(".noUi-target").all()]
    assert len(tracks) == 3
    assert len({(track["x"], track["width"]) for track in tracks}) == 1
    labels = panels["second"].locator(".widget-label, .widget-readout, .widget-html-content")
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)"
    assert labels.evaluate_all(clipped) == []

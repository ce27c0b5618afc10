"""The explorer in real JupyterLab, on made-up vectors and titles full of markup."""

from playwright.sync_api import expect

MARKUP = '<img src=x onerror="window.ran=1"> de 5 $ à 10 $'
SET_UP = f"""
import numpy as np, pandas as pd
from reco_helpers import Recommender, explore, load_catalog

def embedder(texts):
    return [np.random.default_rng(list(text.encode())).normal(size=8) for text in texts]

titles = [f"Article {{n}}, " + {MARKUP!r} for n in range(200)]
columns = dict(title=titles, topic=["eau", "feu"] * 100, url=[f"/p/{{n}}" for n in range(200)])
reco = Recommender(load_catalog(pd.DataFrame(columns)), embedder)
blind = Recommender(reco.catalog, vectors=reco.vectors)
"""


def test_an_analyst_explores_a_catalog(lab):
    notebook = lab.new(SET_UP, "explore(reco)", "explore(blind)")
    notebook.run_all()
    panel, other = notebook.panels.nth(0), notebook.panels.nth(1)
    call, titles = (
        panel.locator(".reco-output pre"),
        panel.locator(".reco-explorer-result > button"),
    )
    titles = titles.filter(visible=True)

    def shows(part):
        """Wait for this part of the call, then for the list that the call gives."""
        expect(call).to_contain_text(part)
        printed = notebook.python(f"for r in {call.inner_text()}: print(r.article.title)")
        expected = [f"{n}. {title}" for n, title in enumerate(printed.splitlines(), 1)]
        expect(titles).to_have_text(expected)

    def press(slider, key):
        panel.locator(".reco-slider", has_text=slider).locator(".noUi-handle").press(key)

    shows("reco.similar('1', k=5")
    expect(panel.locator(".reco-slider").filter(visible=True)).to_have_count(2)
    panel.get_by_placeholder("part of a title").filter(visible=True).fill("article 137")
    panel.locator(".reco-search button", has_text="Article 137").click()
    shows("similar('138'")
    press("fewer results", "ArrowRight")
    shows("k=6")
    press("most diverse", "ArrowLeft")
    shows("mmr_lambda=0.65")

    titles.first.click()
    shows("for_reader(['")
    titles.first.click()
    shows("', '")
    press("last read only", "ArrowRight")
    shows("decay=0.55")

    column, value = panel.locator(".reco-filters select").all()
    value.select_option(index=2)
    shows("where={'topic': ['feu']}")
    expect(value).to_have_js_property("selectedIndex", 0)  # ready for another value
    column.select_option(index=1)
    panel.locator(".reco-filters input").fill("/p/1")
    panel.locator(".reco-filters input").press("Enter")
    shows("'/p/1' in value.lower()")
    expect(panel.locator(".reco-filters input")).to_have_value("")
    panel.locator(".reco-filters button", has_text="feu").click()
    shows("where={'url'")

    for each in (panel, other):
        each.get_by_role("button", name="query", exact=True).click()
        each.locator(".reco-query input").fill('l\'été "chaud"')
        each.locator(".reco-query input").press("Enter")
        if each is panel:
            shows("reco.search(")
            expect(other.locator(".reco-output pre")).to_contain_text("blind.similar('1', k=5")
            assert notebook.faults() == []
    expect(other.locator(".reco-output")).to_contain_text("no embedder=")

    # The two layers coincide, and the pointer reaches the titles in both.
    dots, marks = (panel.locator(f".reco-explorer-{layer} svg") for layer in ("dots", "marks"))
    assert dots.bounding_box() == marks.bounding_box()
    marks.locator("g").first.hover()
    assert titles.first.inner_text() == "1. " + marks.locator("g:hover title").text_content()
    assert dots.evaluate(
        """svg => [...svg.querySelectorAll('circle')].some(dot => {
            const {x, y, width, height} = dot.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height / 2) === dot })"""
    )
    assert panel.evaluate("node => node.scrollWidth <= node.clientWidth")
    expect(panel.locator("img, mjx-container")).to_have_count(0)
    assert notebook.page.evaluate("window.ran") is None

"""Works a panel as a learner does, and waits for what it should show."""

from playwright.sync_api import expect


def named(panel, kind, name):
    """The control with this CSS class and this name."""
    return panel.locator(kind).filter(has=panel.page.locator(f'.reco-name :text-is("{name}")'))


def slide(panel, name, key, to):
    """Press a key on a slider, which must then read `to`."""
    slider = named(panel, ".reco-slider", name)
    slider.locator(".noUi-handle").press(key)
    expect(slider.locator(".widget-readout")).to_have_text(to)


def submit(panel, query):
    box = panel.locator(".reco-query input")
    box.fill(query)
    box.press("Enter")


def choose(panel, article_id):
    """Search for an article, and click it."""
    search = panel.locator(".reco-search")
    search.get_by_role("textbox").fill(article_id)
    search.get_by_role("button", name=f"{article_id} · ").first.click()
    expect(search.get_by_role("textbox")).to_have_value("")


def expect_list(panel, result, table=0):
    """Wait until one of the panel's tables lists the ids of `result`, in order."""
    shown = panel.locator(".reco-output table").nth(table)
    expect(shown).to_be_visible()
    column = shown.locator("th").all_text_contents().index("id") + 1
    expect(shown.locator(f"td:nth-child({column})")).to_have_text(result.ids)

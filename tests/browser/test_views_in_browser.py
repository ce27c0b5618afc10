"""What only real JupyterLab can tell of panels and the explorer. One kernel serves every test."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from jupyter_lab import LAPTOP, jupyter_lab
from panel_kit import choose, slide, submit
from playwright.sync_api import expect

from reco_helpers.course.lessons import WIDGET_VIEW

TITLE = r'<img src=x onerror="window.ran=1"> de 5 $ à 10 $ &amp; \(x\)'
PRESET = "apple pie recipe"  # from a lesson, so its vector comes with the course
SET_UP = f"""
import os, time
import numpy as np
from reco_helpers import Recommender, load_catalog
from reco_helpers.data.catalog import Catalog
from reco_helpers.support import progress
from reco_helpers.views import *

def embedder(texts):
    return [np.random.default_rng(list(text.encode())).normal(size=8) for text in texts]

titles = [f"Article {{n}}, " + {TITLE!r} for n in range(191)] + ["Introduction"] * 8 + ["L’été"]
columns = dict(title=titles, topic=["eau", "feu"] * 100, url=[f"/p/{{n}}" for n in range(200)])
catalog = Catalog({{"id": [str(n + 1) for n in range(200)], "text": [""] * 200, **columns}})
reco = Recommender(catalog, embedder)

def wait_for(name):
    while not os.path.exists(name):
        time.sleep(0.02)

def slow(query):
    if query:
        with progress.Bar(desc="Fetching", total=5) as bar:
            time.sleep(progress.QUIET_SECONDS)
            bar.update()
            progress.say("Converting")
            wait_for("finish")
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
        article=ArticlePicker(catalog, "1"), history=HistoryEditor(catalog, ["1"]))""",
    "picker": "Panel(lambda article: f'Got {article}', article=ArticlePicker(catalog, '1'))",
    "slow": "Panel(slow, query=QueryBox())",
    "hub": f"Panel(Recommender(load_catalog()).search, query=QueryBox([{PRESET!r}]))",
    "explorer": "explore(Recommender(catalog, embedder, keywords=True))",
    "clicked": "explore(reco)",
}


class Hub(BaseHTTPRequestHandler):
    """Leaves every request unanswered until `refusing` is set, then says 403 as a proxy does."""

    def do_GET(self):
        self.server.asked.release()
        self.server.refusing.wait()
        self.send_error(403)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.refusing = threading.Semaphore(0), threading.Event()
        server.handle_error = lambda *_: None  # an interrupted client has hung up
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.refusing.set()
        server.shutdown()


@pytest.fixture(scope="module")
def notebook(browser, hub, tmp_path_factory):
    variables = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HUB_OFFLINE": "0",
        "no_proxy": "127.0.0.1",
        "RECO_CACHE_DIR": str(tmp_path_factory.mktemp("no-model")),
    }
    with jupyter_lab(browser, **variables) as lab:
        notebook = lab.new(SET_UP, *PANELS.values())
        notebook.run_all()
        assert notebook.faults() == []
        expect(notebook.panels.locator(".reco-output")).to_have_count(len(PANELS))
        yield notebook


@pytest.fixture
def panels(notebook):
    return dict(zip(PANELS, notebook.panels.all(), strict=True))


def results(explorer):
    return explorer.locator(".reco-explorer-result > button").filter(visible=True)


def settle(notebook):
    """Wait for what the controls have sent, and for what they held back meanwhile."""
    for _ in range(2):
        notebook.wait_until_idle()


def test_an_error_is_in_words_until_put_right_and_stays_in_its_panel(notebook, panels):
    slide(panels["first"], "k", "Home", to="1")
    expect(panels["first"].locator(".reco-error")).to_contain_text("ZeroDivisionError")
    assert any("ZeroDivisionError" in fault for fault in notebook.faults())
    slide(panels["first"], "k", "ArrowRight", to="2")
    slide(panels["first"], "decay", "ArrowLeft", to="0.45")
    expect(panels["first"].locator(".reco-output")).to_have_text("Got 2 0.45 0.7 1")
    expect(panels["second"].locator(".reco-output")).to_have_text("Got 5 0.5 0.7 0")
    expect(panels["second"].locator(".widget-readout")).to_have_text(["5", "0.50", "0.70"])


def test_a_title_stays_text(notebook, panels):
    panel = panels["titles"]
    panel.get_by_role("textbox").first.fill("article 190,")
    # The picker, its match, the history's chip, the heading and the table.
    expect(panel.get_by_text(TITLE)).to_have_count(5)
    expect(notebook.panels.locator("img, mjx-container")).to_have_count(0)
    assert notebook.page.evaluate("window.ran") is None


def test_the_search_tells_twins_apart_obeys_enter_and_keeps_the_focus(notebook, panels):
    panel, keyboard = panels["picker"], notebook.page.keyboard
    box, output = panel.get_by_role("textbox"), panel.locator(".reco-output")
    box.fill("introduction")
    twins = [f"{n + 1} · Introduction · {['eau', 'feu'][n % 2]} · /p/{n}" for n in range(191, 199)]
    expect(panel.get_by_role("button")).to_have_text(twins)
    choose(panel, "12")
    expect(output).to_have_text("Got 12")
    expect(box).to_be_focused()
    # Faster than the kernel answers: "article 1" has another first match than "article 137,".
    for typed, found in [("article 137,\n", "138"), ("l'été\n", "200")]:
        keyboard.type(typed)
        expect(output).to_have_text(f"Got {found}")
        expect(box).to_have_value("")


def test_progress_shows_in_the_panel_while_it_works_and_is_never_red(notebook, panels):
    panel = panels["slow"]
    submit(panel, "goats")
    expect(panel.locator(".reco-progress")).to_contain_text("Converting")
    expect(panel.locator(".reco-progress")).to_contain_text("Fetching")
    red = notebook.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    (notebook.lab.folder / "finish").touch()
    assert red == 0
    expect(panel.locator(".reco-output")).to_have_text("Found goats")
    expect(panel.get_by_text("Fetching")).to_have_count(0)
    expect(panel.locator(".reco-busy")).to_have_count(0)


def test_a_stalled_download_can_be_interrupted_tried_again_or_left(notebook, panels, hub):
    panel = panels["hub"]
    box, output = panel.get_by_role("textbox"), panel.locator(".reco-output")

    def stall_and_interrupt(query):
        submit(panel, query)
        assert hub.asked.acquire(timeout=60)
        expect(panel.locator(".reco-busy")).to_have_count(1)
        box.press("Enter")  # out of impatience: it mustn't start the download again afterwards
        notebook.command("notebook:interrupt-kernel")
        settle(notebook)
        expect(output).to_contain_text("Interrupted")
        expect(output.locator("table")).to_have_count(0)

    stall_and_interrupt("a query that nobody has embedded")
    submit(panel, PRESET)  # nor must the Enter that sends another text
    expect(output.locator("table")).to_be_visible()
    assert not hub.asked.acquire(blocking=False)

    stall_and_interrupt("another new query")
    hub.refusing.set()
    box.press("Enter")
    expect(output).to_contain_text("--model-from")
    expect(output).to_contain_text("presets")
    panel.get_by_role("button", name=PRESET).click()
    expect(output.locator("table")).to_be_visible()


@pytest.mark.parametrize(("width", "theme"), [(820, "dark"), (1060, "dark"), (1366, "light")])
def test_sliders_have_room_and_line_up_beside_the_file_browser(notebook, panels, width, theme):
    notebook.set_theme(theme)
    notebook.page.set_viewport_size(LAPTOP | {"width": width})
    expect(notebook.page.locator("#filebrowser")).to_be_visible()
    edge = "jupyterapp.shell.currentWidget.node.getBoundingClientRect().right"
    notebook.page.wait_for_function(f"Math.abs(innerWidth - {edge}) < 60")  # laid out again
    tracks = [each.bounding_box() for each in panels["second"].locator(".noUi-target").all()]
    assert len(tracks) == 3
    [(_, track_width)] = {(track["x"], track["width"]) for track in tracks}
    assert track_width > 80
    labels = panels["second"].locator(".widget-label, .widget-readout, .widget-html-content")
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.innerText)"
    assert labels.evaluate_all(clipped) == notebook.panels.evaluate_all(clipped) == []


def test_a_double_click_reads_one_article_even_while_the_kernel_is_busy(notebook, panels):
    panel, mouse = panels["clicked"], notebook.page.mouse
    history = panel.locator(".reco-history").get_by_role("button", name="✕")

    def double_click(button, reads):
        button.click()
        expect(history).to_have_count(reads)
        settle(notebook)
        mouse.down(click_count=2)  # the second half, on whatever is under the pointer by now
        mouse.up(click_count=2)
        settle(notebook)
        assert history.count() == reads

    for reads in (1, 2, 3):
        double_click(results(panel).first, reads)
    double_click(history.first, 2)

    notebook.start("wait_for('clicks')")
    for place in (0, 0, 1):
        results(panel).nth(place).click()
    (notebook.lab.folder / "clicks").touch()
    settle(notebook)
    assert history.count() == 3


def test_no_key_on_a_control_is_a_jupyter_shortcut(notebook, panels):
    panel, keyboard = panels["clicked"], notebook.page.keyboard
    result, chip = ".reco-explorer-result > button", ".reco-history button"  # these two vanish
    for kind in [".widget-toggle-button", "select", ".noUi-handle", ".noUi-connects", result, chip]:
        panel.locator(kind).filter(visible=True).first.click()
        if kind == "select":
            keyboard.press("Escape")  # closes the menu, which keeps the focus
        settle(notebook)
        keyboard.type("mxabdd")
        settle(notebook)
        assert (notebook.cells.count(), notebook.panels.count()) == (len(PANELS) + 1, len(PANELS))


def test_an_analyst_explores_a_catalog(notebook, panels):
    panel = panels["explorer"]
    call, titles = panel.locator(".reco-output pre"), results(panel)

    def shows(part):
        """Wait for this part of the call, then for the list that the call gives."""
        expect(call).to_contain_text(part)
        printed = notebook.python(f"for r in {call.inner_text()}: print(r.article.title)")
        expected = [f"{n}. {title}" for n, title in enumerate(printed.splitlines(), 1)]
        expect(titles).to_have_text(expected)

    shows("Recommender(catalog, embedder, keywords=True).similar('1', k=5")
    expect(panel.locator(".reco-slider").filter(visible=True)).to_have_count(2)
    choose(panel.locator(".reco-picker"), "138")
    shows("similar('138'")
    slide(panel, "k", "ArrowRight", to="6")
    shows("k=6")
    slide(panel, "λ", "ArrowLeft", to="0.65")
    shows("mmr_lambda=0.65")

    titles.first.click()
    shows("for_reader(['")
    titles.first.click()
    shows("', '")
    slide(panel, "decay", "ArrowRight", to="0.55")
    shows("decay=0.55")

    column, value = panel.locator(".reco-filters select").all()
    value.select_option(index=2)
    shows("where={'topic': ['feu']}")
    expect(value).to_have_js_property("selectedIndex", 0)  # ready for another value
    column.select_option(index=1)
    part = panel.get_by_placeholder("Part of a value")
    part.fill("/p/1")
    part.press("Enter")
    shows("'/p/1' in value.lower()")
    expect(part).to_have_value("")
    panel.locator(".reco-filters button", has_text="feu").click()
    shows("where={'url'")

    panel.get_by_role("button", name="query", exact=True).click()
    submit(panel, 'l\'été "chaud"')
    shows(".search(")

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
    expect(panel.locator("img, mjx-container")).to_have_count(0)


def test_a_broken_widget_an_error_and_a_cell_left_unrun_are_faults(notebook):
    """The other browser tests trust `faults` to be empty for good reason."""
    dead = {WIDGET_VIEW: {"model_id": "gone", "version_major": 2, "version_minor": 0}}
    with notebook.running_also(f"display({dead}, raw=True)", "1 / 0", "'after'"):
        error, unrun, widget = notebook.faults()
    assert error.startswith("ZeroDivisionError")
    assert unrun == "Not run: 'after'"
    assert "model not found" in widget

"""Building from a small lesson of our own: odd text, no network, and folders that aren't ours."""

import hashlib
import json
import socket

import ipywidgets as widgets
import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from site_kit import served

from reco_helpers import load_catalog
from reco_helpers.commands.course import main
from reco_helpers.course.site import build, in_browser, runtime, toolbox
from reco_helpers.course.site.panels import store
from reco_helpers.course.site.prose import Prose
from reco_helpers.course.site.recording import Recording
from reco_helpers.course.site.templating import render
from reco_helpers.views import HistoryEditor, Panel, QueryBox, k_slider

ODD = '</script><!-- <b title="x">&amp;'
BEST_ROWS = "def best_rows(scores, k):\n    return np.argsort(-scores, kind='stable')[:k]"


def soup(text):
    return BeautifulSoup(text, "lxml")


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """A course of one lesson, built where the runtime's address refuses connections."""
    path = tmp_path / "00_small.ipynb"
    cells = [
        new_markdown_cell("# A & B\n\n## One\n\n<!-- site: Here alone. -->"),
        new_markdown_cell("Run the cell.", metadata={"tags": ["notebook-only"]}),
        new_code_cell("from reco_helpers.views import *\nPanel(lambda k: k, k=k_slider())"),
        new_code_cell("def best_rows(scores, k):\n    ...\n\n\ncheck(best_rows)"),
    ]
    nbformat.write(new_notebook(cells=cells), path)
    monkeypatch.setattr(build, "saved_lessons", lambda: [path])
    monkeypatch.setattr(build, "NOTEBOOKS", tmp_path / "notebooks")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(runtime, "PYODIDE", (f"http://127.0.0.1:{deaf.getsockname()[1]}/p", ""))
        yield path


@pytest.fixture
def prerecorded(lesson, monkeypatch):
    panel = store(Panel(lambda k: k, k=k_slider()), {}, None)
    monkeypatch.setattr(build, "record_all", lambda _: [Recording({2: panel}, b"")])


def test_with_no_network_the_build_and_the_page_say_so(prerecorded, tmp_path, capsys, browser):
    assert main(["--html", str(tmp_path / "site")]) == 0
    assert "Exercises won't be marked" in capsys.readouterr().err
    with served(tmp_path / "site") as address, browser.new_page() as page:
        page.goto(f"{address}00_small.html")
        page.get_by_role("button", name="Hint").click()
        text = page.inner_text("main")
        assert page.title().startswith("A & B")
        assert "Here alone." in text and "Run the cell." not in text
        assert "built without the part that marks" in text
        assert page.is_disabled(".check") and page.locator(".hints li:visible").count() == 1


@pytest.mark.parametrize("theirs", ["index.html", "00_small.html", "course-files/page.css"])
def test_only_an_earlier_build_is_replaced(prerecorded, tmp_path, capsys, theirs):
    assert main(["--html", str(tmp_path / "a")]) == main(["--html", str(tmp_path / "a")]) == 0
    file = tmp_path / "b" / theirs
    file.parent.mkdir(parents=True)
    file.write_text("my own")
    assert main(["--html", str(tmp_path / "b")]) == 1
    assert "Choose another folder" in capsys.readouterr().err
    assert [path for path in (tmp_path / "b").rglob("*") if path.is_file()] == [file]
    assert file.read_text() == "my own"


def test_a_lesson_that_fails_is_named_and_nothing_is_written(lesson, tmp_path, capsys):
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), lesson)
    assert main(["--html", str(tmp_path / "site")]) == 1
    assert "00_small.ipynb, cell 1: ZeroDivisionError" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_download_is_checked_kept_and_fetched_again_if_damaged(tmp_path, cache_dir, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "wheel").write_bytes(b"right")
    pinned = hashlib.sha256(b"right").hexdigest()
    with served(tmp_path) as address:
        url = f"{address}wheel"
        with pytest.raises(runtime.NoRuntime, match="SHA-256"):
            runtime.fetch(url, "0" * 64)
        assert not cache_dir.exists()
        assert runtime.fetch(url, pinned) == b"right"
        (cache_dir / "site" / "wheel").write_bytes(b"damaged")
        assert runtime.fetch(url, pinned) == b"right"
        (tmp_path / "wheel").unlink()
        assert runtime.fetch(url, pinned) == b"right"


def test_a_panel_stores_nothing_twice_and_its_text_stays_text():
    controls = {"query": QueryBox([ODD, "b"]), "k": k_slider(), "on": widgets.Checkbox()}
    stored = store(Panel(lambda query, k, on: f"{query} {min(k, 2)}", **controls), {}, None)
    assert (len(stored.combinations), len(stored.views)) == (2 * 15 * 2, 4)
    page = soup(render("panel", panel=stored, id="p"))
    assert page.label.text.strip() == ODD and page.select_one(".output").text == f"{ODD} 2"
    assert json.loads(page.script.string)["labels"][0] == [ODD, "b"] and not page.b


def test_a_panel_that_fails_or_starts_outside_its_choices_is_refused():
    with pytest.raises(ValueError, match=r"At \(1,\).*ZeroDivisionError"):
        store(Panel(lambda k: 1 / (k - 1), k=k_slider()), {}, None)
    catalog = load_catalog()
    panel = Panel(lambda history: "", history=HistoryEditor(catalog, ["a1"]))
    with pytest.raises(ValueError, match="isn't a choice"):
        store(panel, {"history": {"Another": ["a2"]}}, catalog)


def test_markdown_gets_mathml_local_links_and_closed_answers():
    text = (
        "$\\lambda$ `$x$` [a](../notebooks/01_a.ipynb#The-Top) [b](https://example.org/b.md) "
        "[c](../tools/c.py) $$a < b = (c - d) = -e$$"
        "\n\n<details><summary>Show</summary>\n\n**Yes**\n\n</details>"
    )
    page = soup(Prose(["01_a"]).html(text))
    assert [math.text for math in page.select("math")] == ["λ", "a<b", "=(c−d)", "=−e"]
    assert [a["href"] for a in page.select("a")] == [
        "01_a.html#the-top",
        "https://example.org/b.md",
    ]
    assert page.select_one("details:not([open]) strong").text == "Yes"


@pytest.mark.parametrize(
    ("answer", "passed", "words"),
    [
        (f"{BEST_ROWS}\nprint(doubled(), mine)\ncheck(best_rows)", True, "[2 4] 7"),
        ("def best_rows(scores, k)\n    pass", False, "line 1"),
        ("def best(scores, k): pass", False, "no function called"),
        ("reco.similar('a1')", False, "reco needs the installed course"),
        ("def best_rows(scores, k):\n    ...", False, "then press Check"),
        ("raise SystemExit", False, "couldn't run"),
    ],
)
def test_an_answer_has_the_lessons_names_and_its_faults_are_told(answer, passed, words):
    cells = ["import numpy as np", "def doubled():\n    return 2 * rows"]
    packed = toolbox.pack(cells, {"np": np, "rows": np.array([1, 2]), "reco": object()})
    earlier = ["broken(", "mine = 7", BEST_ROWS]
    reply = json.loads(in_browser.check(packed, earlier, "best_rows", answer))
    assert reply["passed"] is passed
    assert words in soup(reply["html"]).text + reply["printed"]

import ipywidgets as widgets
import pytest

from reco_helpers.course.lessons import WIDGET_VIEW
from reco_helpers.embeddings import EmbeddingError
from reco_helpers.views import Panel, QueryBox, Table, k_slider, lambda_slider


@pytest.fixture
def sent(monkeypatch):
    """Each message for the browser, with the widget that sent it."""
    messages = []
    monkeypatch.setattr(widgets.Widget, "_send", lambda w, m, **_: messages.append((w, m)))
    return messages


def test_a_move_costs_what_it_does_with_a_bare_slider(sent):
    bare, text = widgets.FloatSlider(0.7, max=1), widgets.HTML()
    bare.observe(lambda change: setattr(text, "value", str(change["new"])), "value")
    calls = []
    panel = Panel(lambda x: calls.append(x) or x, x=lambda_slider())
    counts = []
    for slider in (bare, panel.controls["x"].slider):
        sent.clear()
        slider.set_state({"value": 0.1 + 0.2})  # as from the browser
        counts.append(len(sent))
    assert counts[0] == counts[1] > 0
    assert sent[-1][0] is panel.output
    assert calls == [0.7, 0.3]


def test_the_snapshot_has_the_settings_and_the_output_as_text():
    panel = Panel(lambda k: {"<i>": ["<b>", Table(["n"], [[k]])]}, k=k_slider(3))
    bundle = panel._repr_mimebundle_()
    assert bundle[WIDGET_VIEW]["model_id"] == panel.model_id
    notice = "Snapshot with k = 3. To get the controls, run the cells above, then this one."
    assert bundle["text/plain"] == f"{notice}\n<i>\n<b>\nn\n3"
    assert all(part in bundle["text/html"] for part in (notice, "&lt;i&gt;", "&lt;b&gt;", "<table"))
    assert "<style" not in bundle["text/html"]


@pytest.mark.parametrize(
    ("error", "words"),
    [(ValueError("k < 2."), "⚠ k &lt; 2."), (NameError("no x"), "⚠ NameError: no x")],
)
def test_an_error_replaces_the_output_until_it_is_put_right(error, words):
    def show(k):
        if k == 1:
            raise error
        return "fine"

    panel = Panel(show, k=k_slider())
    panel.controls["k"].value = 1
    assert panel.error is error
    assert words in panel.output.value and "fine" not in panel.output.value
    panel.controls["k"].value = 2
    assert panel.error is None and "fine" in panel.output.value


def test_a_result_that_cannot_be_drawn_is_an_error_too():
    assert isinstance(Panel(lambda: Table(["one"], [[1, 2]])).error, ValueError)


def test_a_second_try_at_a_download_shows_its_progress_too():
    busy = []

    def show(query, k):
        if query:
            busy.append("reco-busy" in panel.output._dom_classes)
        if query and k == 5:
            raise EmbeddingError("No network.")

    panel = Panel(show, query=QueryBox(), k=k_slider())
    panel.controls["query"].value = "new"
    panel.controls["k"].value = 6
    panel.controls["k"].value = 7
    assert busy == [True, True, False]

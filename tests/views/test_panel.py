import pytest

from reco_helpers.course.lessons import WIDGET_VIEW
from reco_helpers.embeddings import EmbeddingError
from reco_helpers.views import Panel, QueryBox, Table, k_slider, lambda_slider


def test_a_move_calls_the_function_once_with_a_round_value():
    calls = []
    panel = Panel(lambda x: calls.append(x), x=lambda_slider())
    panel.controls["x"].slider.set_state({"value": 0.1 + 0.2})  # as from the browser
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


def test_an_interrupt_while_the_cell_runs_stops_the_cell():
    def show():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Panel(show)


@pytest.mark.parametrize("error", [EmbeddingError("No network."), KeyboardInterrupt()])
def test_a_preset_that_failed_can_be_clicked_again(error):
    outcomes = ["first", error, "second", "third"]

    def show(query):
        if (outcome := outcomes.pop(0)) is error:
            raise error
        return outcome

    box = QueryBox(["un", "deux"])
    panel = Panel(show, query=box)
    box.buttons[1].click()
    assert "try again" in panel.shown and "presets" not in panel.shown
    box.buttons[1].click()
    box.buttons[1].click()  # it has worked, so nothing is asked again
    assert (panel.shown, panel.error) == ("second", None)


@pytest.mark.parametrize("presets", [[], ["un"]])
def test_presets_are_offered_only_where_there_are_some(presets):
    def show(query):
        if query == "new":
            raise EmbeddingError("No network.")

    panel = Panel(show, query=QueryBox(presets))
    panel.controls["query"].value = "new"
    assert panel.shown.startswith("⚠ No network.")
    assert ("presets" in panel.shown) == bool(presets)

"""The other browser tests trust `faults` to be empty for good reason."""

from reco_helpers.course.lessons import WIDGET_VIEW

DEAD_WIDGET = {WIDGET_VIEW: {"model_id": "gone", "version_major": 2, "version_minor": 0}}


def test_a_broken_widget_an_error_and_a_cell_left_unrun_are_faults(lab):
    notebook = lab.new(f"display({DEAD_WIDGET}, raw=True)", "1 / 0", "'after'")
    notebook.run_all()
    error, unrun, widget = notebook.faults()
    assert error.startswith("ZeroDivisionError")
    assert unrun == "Not run: 'after'"
    assert "model not found" in widget

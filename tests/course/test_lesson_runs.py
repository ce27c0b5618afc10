"""Every lesson, run in the ways that nbval doesn't: controls moved, on OpenAI, and with cuts."""

import re

import nbformat
import pytest
from lesson_runner import code_of, run_lesson
from panel_faults import faults

from reco_helpers.course.lessons import saved_lessons
from reco_helpers.paths import NOTEBOOKS
from reco_helpers.views import Panel, k_slider

TEACHING = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text("utf-8")
each_lesson = pytest.mark.parametrize("lesson", saved_lessons(), ids=lambda path: path.stem)


def cells_of(lesson):
    return nbformat.read(lesson, as_version=4).cells


def cuts_of(lesson):
    """The words at which each of the teacher's cuts starts, and those at which it ends, if any."""
    notes = TEACHING.split(f"\n### {int(lesson.name[:2])}. ")[1].split("\n#")[0]
    advice = " ".join(notes.split("**Cut first:**")[1].split())
    return re.findall(r"“(.*?)”(?: up to “(.*?)”)?", advice)


def without(cells, start, end):
    """The cells that are left by a cut. With no `end`, it runs to the next section."""
    texts = [" ".join(c.source.split()) if c.cell_type == "markdown" else "" for c in cells]
    places = [place for place, text in enumerate(texts) if f"## {start}" in text]
    places = places or [place for place, text in enumerate(texts) if start in text]
    assert len(places) == 1, f"docs/teaching.md cuts at “{start}”, found {len(places)} times."
    later = range(places[0] + 1, len(cells))
    ending = re.escape(end) if end else "(?<!#)## "
    last = next(place for place in later if re.search(ending, texts[place]))
    assert code_of(cells[places[0] : last]), f"“{start}” cuts no code."
    return cells[: places[0]] + cells[last:]


@each_lesson
def test_every_control_changes_what_is_shown_offline(lesson):
    assert run_lesson(code_of(cells_of(lesson)), move_controls=True) == []


@each_lesson
def test_it_runs_through_on_openai(lesson, openai_server):
    assert run_lesson(code_of(cells_of(lesson)), draw=True, **openai_server.env) == []
    assert openai_server.requests


@each_lesson
def test_it_runs_through_after_each_of_the_teachers_cuts_and_after_all(lesson):
    cuts, cells = cuts_of(lesson), cells_of(lesson)
    assert cuts
    shortened = [without(cells, *cut) for cut in cuts]
    if len(cuts) > 1:
        shortened.append([cell for cell in cells if all(cell in kept for kept in shortened)])
    for kept in shortened:
        assert run_lesson(code_of(kept)) == []


@pytest.mark.parametrize(
    ("cell", "fault"),
    [
        ("full.similar('a1')", "NameError"),
        ("1 == 2", "shows False"),
        ("class Table:\n    def _repr_html_(self): 1 / 0\nTable()", "ZeroDivisionError"),
        ("from reco_helpers.views import *\nPanel(lambda k: k / 0, k=k_slider())", "Panel 1"),
    ],
)
def test_a_fault_in_a_cell_is_found(cell, fault):
    [found] = run_lesson([cell])
    assert fault in found


def test_a_dead_control_an_error_and_a_reused_name_are_found():
    assert list(faults(Panel(lambda k: k, k=k_slider()))) == []
    assert list(faults(Panel(lambda k: min(k, 5), k=k_slider()))) == ["k, to 15: changes nothing"]
    [fault] = faults(Panel(lambda k: 1 / (k - 1), k=k_slider()))
    assert fault.startswith("k, to 1: shows ⚠ ZeroDivisionError")
    word = "before"
    panel = Panel(lambda k: [word, k], k=k_slider())
    word = "after"
    [fault] = faults(panel)
    assert "later cells" in fault

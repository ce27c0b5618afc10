"""Runs each lesson to its end, then moves every control of every panel, with no browser.

Each lesson has a process of its own: `python test_lesson_controls.py LESSON.ipynb`.
"""

import os
import subprocess
import sys
from functools import partial

import ipywidgets as widgets
import nbformat
import pytest

from reco_helpers.course.lessons import saved_lessons
from reco_helpers.views import ArticlePicker, HistoryEditor, Panel, QueryBox, Slider, k_slider
from reco_helpers.views.explorer.filters import FilterEditor


def items(row):
    return row.children[1].children


def choose_another(control):
    """Search as a learner would, and click the last match."""
    control.search.text.value = "e"
    taken = [control.value] if isinstance(control.value, str) else control.value
    buttons = [each for each in items(control.search.matches) if isinstance(each, widgets.Button)]
    others = [button for button in buttons if button.description.split(" · ")[0] not in taken]
    others[-1].click()


def moves(control):
    """What a learner can do with a control from where it starts, by name."""
    match control:
        case Slider(slider=slider):
            ends = {slider.min, slider.max} - {slider.value}
            return {f"to {end}": partial(setattr, slider, "value", end) for end in ends}
        case QueryBox():
            return {b.description: b.click for b in control.buttons if b.tooltip != control.value}
        case ArticlePicker():
            return {"another article": partial(choose_another, control)}
        case HistoryEditor():
            remove = {"remove the last": lambda: items(control.chips)[-1].click()}
            return {"add one": partial(choose_another, control)} | (remove if control.value else {})
        case FilterEditor():
            return {"first value": partial(setattr, control.choice, "index", 1)}
        case widgets.ToggleButtons() | widgets.Dropdown():
            others = set(range(len(control.options))) - {control.index}
            return {f"option {i}": partial(setattr, control, "index", i) for i in others}
        case widgets.Checkbox():
            return {"toggle": partial(setattr, control, "value", not control.value)}
    return {}


def faults(panel):
    first = panel.output.value
    panel.refresh()
    if panel.error:
        yield f"shows {panel.shown}"
    elif panel.output.value != first:
        yield "shows something else once later cells have run: do they reuse one of its names?"
    first = panel.output.value
    for name, control in panel.controls.items():
        if control.layout.display == "none":
            continue
        start, possible = control.value, moves(control)
        if not possible:
            yield f"{name}: no way to move it is known"
        for move, make in possible.items():
            make()
            if panel.error:
                yield f"{name}, {move}: shows {panel.shown}"
            elif panel.output.value == first:
                yield f"{name}, {move}: changes nothing"
            control.value = start


def main(lesson):
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    made, shell = [], InteractiveShell.instance()
    widgets.Widget.on_widget_constructed(made.append)
    cells = [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == "code"]
    for cell in cells:
        with capture_output():
            shell.run_cell(cell.source).raise_error()
    panels = [each for each in made if isinstance(each, Panel)]
    found = [f"Panel {n}: {fault}" for n, each in enumerate(panels, 1) for fault in faults(each)]
    return "\n".join(found) or (0 if panels else "This lesson has no panel.")


@pytest.mark.parametrize("lesson", saved_lessons(), ids=lambda path: path.stem)
def test_every_control_changes_what_is_shown_offline(lesson, tmp_path):
    folders = ["RECO_CACHE_DIR", "HF_HOME", "IPYTHONDIR"]
    env = os.environ | {name: str(tmp_path / name) for name in folders}
    env |= {"HF_HUB_OFFLINE": "1", "MPLBACKEND": "Agg", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, __file__, lesson]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)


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


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))

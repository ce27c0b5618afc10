"""Moves every control of a panel, with no browser, and says what went wrong."""

from functools import partial

import ipywidgets as widgets

from reco_helpers.views import ArticlePicker, HistoryEditor, QueryBox, Slider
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

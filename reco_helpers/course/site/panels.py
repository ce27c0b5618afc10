"""Everything that a panel can show, found by trying each combination of its controls' values."""

import re
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import ipywidgets as widgets

from reco_helpers.data.catalog import Catalog
from reco_helpers.views import ArticlePicker, HistoryEditor, Panel, QueryBox, Slider

Choices = dict[str, list[str]]  # the ids behind each label


@dataclass
class Control:
    """A control as the page offers it: a short list of values, with a label for each."""

    kind: str  # "slider", "query" or "choice"
    name: str
    values: list[Any]
    labels: list[str]
    ends: tuple[str, str] = ("", "")  # what a slider's two ends mean
    articles: list[list[str]] = field(default_factory=list)  # the titles behind each choice
    start: int = 0


@dataclass
class StoredPanel:
    """Each combination has a view, and each view is made of pieces of HTML. None is repeated."""

    controls: list[Control]
    first: str  # the HTML that the panel starts with
    pieces: list[str]
    views: list[tuple[int, ...]]  # places in `pieces`
    combinations: list[int]  # places in `views`, with the last control changing fastest


def store(panel: Panel, choices: dict[str, Choices], catalog: Catalog) -> StoredPanel:
    """Move the panel's own controls, and keep what it shows. `choices` is by control's keyword."""
    controls = []
    for keyword, widget in panel.controls.items():
        control = _control(widget, choices.get(keyword, {}), catalog)
        if widget.value not in control.values:
            raise ValueError(f"`{keyword}` starts at {widget.value!r}, which isn't a choice.")
        control.start = control.values.index(widget.value)
        controls.append(control)

    first = panel.output.value
    pieces: dict[str, int] = {}
    views: dict[tuple[int, ...], int] = {}
    combinations = []
    for values in product(*(control.values for control in controls)):
        for widget, value in zip(panel.controls.values(), values, strict=True):
            widget.value = value
        if panel.error:
            raise ValueError(f"At {values}, the panel shows: {panel.shown}")
        # Cut before each table cell, since the same titles come back in view after view.
        cut = re.split(r"(?=<t[dh][ >])", panel.output.value)
        view = tuple(pieces.setdefault(piece, len(pieces)) for piece in cut)
        combinations.append(views.setdefault(view, len(views)))
    return StoredPanel(controls, first, list(pieces), list(views), combinations)


def _control(widget: Any, choices: Choices, catalog: Catalog) -> Control:
    match widget:
        case Slider(slider=slider):
            steps = round((slider.max - slider.min) / slider.step)
            numbers = [round(slider.min + n * slider.step, 6) for n in range(steps + 1)]
            readouts = [format(number, slider.readout_format) for number in numbers]
            return Control("slider", widget.name, numbers, readouts, widget.ends)
        case QueryBox():
            return Control("query", widget.name, list(widget.presets), list(widget.presets))
        case ArticlePicker() | HistoryEditor():
            start = [widget.value] if isinstance(widget, ArticlePicker) else widget.value
            lists = list(choices.values()) or [start]
            values = [ids[0] for ids in lists] if isinstance(widget, ArticlePicker) else lists
            titles = [[f"{each} · {catalog[each].title}" for each in ids] for ids in lists]
            labels = list(choices) or ["The lesson's"]
            return Control("choice", widget.name, list(values), labels, articles=titles)
        case widgets.Checkbox():
            return Control("choice", widget.description, [False, True], ["no", "yes"])
        case widgets.Dropdown() | widgets.ToggleButtons():
            pairs = [each if isinstance(each, tuple) else (each, each) for each in widget.options]
            labels = [str(label) for label, _ in pairs]
            return Control("choice", widget.description, [value for _, value in pairs], labels)
    raise ValueError(f"The site has no control to stand for a {type(widget).__name__}.")

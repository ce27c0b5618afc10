"""The explorer's control for `where=`, built from whatever columns a catalog has."""

import re
from collections import Counter
from dataclasses import replace
from functools import partial
from html import escape
from itertools import chain
from typing import Any

import ipywidgets as widgets

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.tables import one_line
from reco_helpers.support.text import fold
from reco_helpers.views.explorer.conditions import Between, Contains
from reco_helpers.views.parts import button, line, refill, set_visible, text_widget
from reco_helpers.views.titles import shorten

MOST_TAGS = 1000  # in a menu; with more, the column is searched as text
Condition = list[str] | Contains | Between
_NUMBER = re.compile(r"[-+]?\d{1,30}(\.\d+)?")
_DATE = re.compile(r"\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?")  # a year, month or day


class FilterEditor(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """Choose a column, then some of its values, a range of numbers or dates, or part of a text.

    `columns` are those that tell articles apart, and `categories` those of them with few values.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._kind = catalog, "text"
        sizes = {name: len(catalog.distinct(name)[1]) for name in catalog.field_names}
        self.categories = [name for name in catalog.categories if sizes[name] < len(catalog)]
        self.columns = self.categories + [
            name for name in sizes if sizes[name] > 1 and name not in self.categories
        ]
        named = [(shorten(name, 30), name) for name in self.columns]
        self.column = widgets.Dropdown(options=named, tooltip="column", layout={"width": "12em"})
        self.choice = widgets.Dropdown(tooltip="value", layout={"width": "21em"})
        self.part, self.low, self.high = (
            widgets.Text(continuous_update=False, layout={"width": width})
            for width in ("33em", "16em", "16em")
        )
        self.complaint, self.chips = text_widget(""), line("")
        boxes = [self.column, self.choice, self.part, self.low, self.high, self.complaint]
        super().__init__([line("filter", *boxes), self.chips])
        self.add_class("reco-filters")
        self.observe(self._redraw, "value")
        self.value: dict[str, Condition] = {}
        if self.columns:
            self._offer(None)
        self.column.observe(self._offer, "value")
        self.choice.observe(self._chosen, "value")
        self.part.observe(self._typed_part, "value")
        self.low.observe(partial(self._typed_limit, "low"), "value")
        self.high.observe(partial(self._typed_limit, "high"), "value")

    def _offer(self, _: Any) -> None:
        """Show the boxes that suit the chosen column."""
        column = self.column.value
        counts = _menu(self._catalog, column, few=column in self.categories)
        self._kind, values = ("menu", []) if counts else _kind_of(self._catalog, column)
        options = [
            (f"{_shown(each)} ({counts[each]:,})", each) for each in sorted(counts, key=fold)
        ]
        self.choice.options = [("choose a value…", False), *options]  # None would blank the box
        self.choice.index, self.complaint.value = 0, ""
        if self._kind == "text":
            example = one_line(max(values[:5], key=len), 30)
            self.part.placeholder = f"Part of a value such as {example}, then Enter"
        elif values:
            if self._kind == "date":
                values = [value[:10] for value in values]  # without the time of day
            self.low.placeholder = f"from, such as {min(values)}"
            self.high.placeholder = f"up to, such as {max(values)}"
        set_visible(self.choice, self._kind == "menu")
        set_visible(self.part, self._kind == "text")
        for box in (self.low, self.high):
            set_visible(box, self._kind in ("number", "date"))

    def _chosen(self, change: dict[str, Any]) -> None:
        if isinstance(change["new"], str):
            kept = self.value.get(self.column.value)
            values = [*(kept if isinstance(kept, list) else []), change["new"]]
            self._set(self.column.value, list(dict.fromkeys(values)))
            self.choice.index = 0

    def _typed_part(self, change: dict[str, Any]) -> None:
        if part := change["new"].strip().lower():
            self._set(self.column.value, Contains(part))
            self.part.value = ""

    def _typed_limit(self, end: str, change: dict[str, Any]) -> None:
        limit, dates = change["new"].strip(), self._kind == "date"
        self.complaint.value = ""
        if (_DATE if dates else _NUMBER).fullmatch(limit):
            if not dates:
                limit = float(limit) if "." in limit else int(limit)
            kept = self.value.get(self.column.value)
            between = kept if isinstance(kept, Between) else Between()
            self._set(self.column.value, replace(between, **{end: limit}))
            change["owner"].value = ""
        elif limit:
            wanted = "a date as 2026, 2026-06 or 2026-06-30" if dates else "a number as 1200 or 4.5"
            self.complaint.value = escape(f"⚠ “{limit}” isn't applied. Write {wanted}.")

    def _set(self, column: str, condition: Condition) -> None:
        """An empty list lifts the column's filter."""
        conditions = {**self.value, column: condition}
        self.value = {name: each for name, each in conditions.items() if each}

    def _redraw(self, _: Any) -> None:
        """A button for each filter in force, which lifts it."""
        chips = []
        for column, condition in self.value.items():
            name, keep = shorten(column, 30), partial(self._set, column)
            if isinstance(condition, list):
                for value in condition:
                    others = [each for each in condition if each != value]
                    chips.append(button(f"✕ {name}: {_shown(value)}", partial(keep, others)))
            else:
                chips.append(button(f"✕ {name} {_shown(str(condition))}", partial(keep, [])))
        refill(self.chips, chips)
        set_visible(self.chips, chips)


def _menu(catalog: Catalog, column: str, few: bool) -> Counter[str]:
    """How many articles have each value, or each single tag. Empty if no menu suits the column."""
    cells = catalog.listed(column)
    if not few and all(len(items) < 2 for items in cells):
        return Counter()
    counts = Counter(chain.from_iterable(cells)) + Counter({"": catalog.column(column).count("")})
    return counts if len(counts) <= MOST_TAGS else Counter()


def _kind_of(catalog: Catalog, column: str) -> tuple[str, list[Any]]:
    """Whether a `where=` function gets a "number", a "date" or "text" there; and those values."""
    try:
        values = [value for value in catalog.parsed(column).typed if value is not None]
        return catalog.kind(column), values
    except ValueError:  # 03/04/2026 could be read in two ways: filtering on it will say so
        return "text", list(catalog.distinct(column)[1])


def _shown(value: str) -> str:
    return shorten(value, 60) or "(blank)"

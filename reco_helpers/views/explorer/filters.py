"""The explorer's control for `where=`, built from whatever columns a catalog has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.tables import one_line
from reco_helpers.views.controls import button, line, refill


@dataclass(frozen=True, repr=False)
class Contains:
    """A condition for `where=`, whose repr is the Python that does the same."""

    part: str

    def __call__(self, value: str) -> bool:
        return self.part in value.lower()

    def __repr__(self) -> str:
        return f"lambda value: {self.part!r} in value.lower()"


class FilterEditor(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """Choose a column, then some of its values or a text that they must contain.

    `columns` are those that tell articles apart, and `categories` those of them with few values.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        sizes = {name: len(catalog.distinct(name)[1]) for name in catalog.field_names}
        self.categories = [name for name in catalog.categories if sizes[name] < len(catalog)]
        self.columns = self.categories + [
            name for name in sizes if sizes[name] > 1 and name not in self.categories
        ]
        named = [(one_line(name, 30), name) for name in self.columns]
        self.column = widgets.Dropdown(options=named, tooltip="column", layout={"width": "12em"})
        self.choice = widgets.Dropdown(tooltip="value", layout={"width": "21em"})
        self.part = widgets.Text(continuous_update=False, layout={"width": "33em"})
        self.chips = line("")
        super().__init__([line("filter", self.column, self.choice, self.part), self.chips])
        self.add_class("reco-filters")
        self.observe(self._redraw, "value")
        self.value: dict[str, list[str] | Contains] = {}
        if self.columns:
            self._offer(None)
        self.column.observe(self._offer, "value")
        self.choice.observe(self._chosen, "value")
        self.part.observe(self._typed, "value")

    def _offer(self, _: Any) -> None:
        listed = self.column.value in self.categories
        self.choice.layout.display = None if listed else "none"
        self.part.layout.display = "none" if listed else None
        codes, values = self._catalog.distinct(self.column.value)
        example = one_line(max(values[:5], key=len), 30)
        self.part.placeholder = f"Part of a value such as {example}, then Enter"
        counted = sorted(zip(values, np.bincount(codes), strict=True)) if listed else []
        options = [(f"{_shown(value)} ({count:,})", value) for value, count in counted]
        self.choice.options = [("choose a value…", False), *options]  # None would blank the box
        self.choice.index = 0

    def _chosen(self, change: dict[str, Any]) -> None:
        if isinstance(change["new"], str):
            kept = self._listed(self.column.value)
            self._set(self.column.value, list(dict.fromkeys([*kept, change["new"]])))
            self.choice.index = 0

    def _typed(self, change: dict[str, Any]) -> None:
        if part := change["new"].strip().lower():
            self._set(self.column.value, Contains(part))
            self.part.value = ""

    def _listed(self, column: str) -> list[str]:
        condition = self.value.get(column)
        return condition if isinstance(condition, list) else []

    def _set(self, column: str, condition: list[str] | Contains) -> None:
        """An empty list lifts the column's filter."""
        self.value = {
            name: each for name, each in {**self.value, column: condition}.items() if each
        }

    def _redraw(self, _: Any) -> None:
        chips: list[tuple[str, Callable[[], None]]] = []
        for column, condition in self.value.items():
            name, lift = one_line(column, 30), partial(self._set, column)
            if isinstance(condition, Contains):
                chips.append((f"{name} contains {_shown(condition.part)}", partial(lift, [])))
            for value in self._listed(column):
                others = [each for each in self._listed(column) if each != value]
                chips.append((f"{name}: {_shown(value)}", partial(lift, others)))
        refill(self.chips, [button(f"✕ {text}", remove) for text, remove in chips])
        self.chips.layout.display = None if chips else "none"


def _shown(value: str) -> str:
    return one_line(value, 40) or "(blank)"

"""The explorer: one panel for every way of asking a recommender, on any catalog."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from reco_helpers.lists.results import Results
from reco_helpers.recommender import Recommender
from reco_helpers.support.tables import NO_FORMULAS
from reco_helpers.support.vectors import Floats
from reco_helpers.views.controls import QueryBox, decay_slider, k_slider, lambda_slider
from reco_helpers.views.explorer.call import Call, RecommenderName
from reco_helpers.views.explorer.filters import FilterEditor
from reco_helpers.views.explorer.live_map import LiveMap
from reco_helpers.views.explorer.result_list import ResultList
from reco_helpers.views.panel import Panel
from reco_helpers.views.parts import line, set_visible
from reco_helpers.views.pickers import ArticlePicker, HistoryEditor

_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
MOST_RESULTS = 20
# For each mode: the recommender's method, and the controls that give its arguments, in order.
MODES = {
    "article": ("similar", ["article", "k", "mmr_lambda", "where"]),
    "reader": ("for_reader", ["history", "k", "decay", "mmr_lambda", "where"]),
    "query": ("search", ["query", "k", "mmr_lambda", "where"]),
}


def explore(reco: Recommender) -> "Explorer":
    """A live panel to try `reco` on an article, a history or a query. End a cell with it."""
    if not isinstance(reco, Recommender):
        raise TypeError(
            f"explore takes a Recommender, but got a {type(reco).__name__}. "
            "Call explore(Recommender(catalog))."
        )
    return Explorer(reco, RecommenderName(reco, caller=sys._getframe(1)))


class Explorer(Panel):
    """The panel that `explore` makes.

    `results` is the list on show, or None. `call` is the Python that gives it, or "".
    """

    def __init__(self, reco: Recommender, name: RecommenderName) -> None:
        self._reco, self._name, catalog = reco, name, reco.catalog
        # The map needs the query's vector at every move of a slider, so the last one is kept.
        self._query_vector = lru_cache(1)(lambda query: reco.embed([query])[0])
        self.results: Results | None = None
        self.call = ""
        controls = {
            "mode": widgets.ToggleButtons(options=list(MODES)),
            "article": ArticlePicker(catalog, catalog.ids[0]),
            "history": HistoryEditor(catalog),
            "query": QueryBox(),
            "k": k_slider(high=MOST_RESULTS),
            "decay": decay_slider(),
            "mmr_lambda": lambda_slider(),
            "where": FilterEditor(catalog),
        }
        self.list, self.map = ResultList(MOST_RESULTS, self._read), LiveMap(reco)
        super().__init__(self._answer, **controls)
        mode = controls["mode"]
        self.children: Sequence[Any] = [
            widgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"}),
            *(line("start from", mode) if child is mode else child for child in self.children),
            widgets.Box([self.list, self.map]).add_class("reco-explorer-body"),
        ]
        for css_class in ("reco-explorer", *NO_FORMULAS.split()):
            self.add_class(css_class)

    def _answer(self, mode: str, **values: Any) -> Any:
        """Show the controls of this mode, ask the recommender, and redraw the list and the map."""
        method, used = MODES[mode]
        for name in values:
            nothing_to_filter = name == "where" and not self.controls["where"].columns
            set_visible(self.controls[name], name in used and not nothing_to_filter)
        subject = values[used[0]]
        options = {name: values[name] for name in used[1:] if values[name] != {}}
        self.results, self.call = None, ""
        try:
            if mode == "query" and not subject.strip():
                return "Type a query, then press Enter."
            call = Call(str(self._name), method, subject, options)
            self.results, self.call = call.run(self._reco), str(call)
            return [_summary(self.results, values["k"]), call]
        finally:  # after an error too, so that an old list never passes for the new one
            self.list.show(self.results, self._fields())
            self.map.show(self.results, mode, self._origins(mode, subject))

    def _fields(self) -> list[str]:
        """The columns to show with each result: those filtered on, then those with few values."""
        where = self.controls["where"]
        return list(dict.fromkeys([*where.value, *where.categories[:2]]))

    def _origins(self, mode: str, subject: Any) -> list[tuple[str, Floats]]:
        """What the list starts from, as names and vectors for the map."""
        catalog = self._reco.catalog
        if mode != "query":
            rows = catalog.rows([subject] if mode == "article" else subject)
            return list(zip(catalog.labels(rows.tolist()), self._reco.vectors[rows], strict=True))
        if self.results is not None:
            with suppress(ValueError):  # keywords alone can answer a query with no embedder
                return [(subject, self._query_vector(subject))]
        return []

    def _read(self, article_id: str) -> None:
        """A click on a result counts as a read."""
        self.controls["history"].add(article_id)
        self.controls["mode"].value = "reader"

    def _snapshot(self) -> tuple[str, Any]:
        """The snapshot has no map, whose coordinates differ from one processor to the next."""
        table = [] if self.results is None else [self.results.table(*self._fields())]
        return "Snapshot of the explorer", [self.shown, *table]


def _summary(results: Results, k: int) -> str:
    """The sentence above the list: its two figures, and why it is short if it is."""
    rest = "read, filtered out or without a match."
    if not len(results):
        return f"No article to recommend. {results.note or f'Every one is {rest}'}"
    figures = f"Mean relevance {results.scores.mean():z.2f}, diversity {results.diversity:z.2f}."
    short = f"Only {len(results)} of {k}: the other articles are {rest}" * (len(results) < k)
    return " ".join(filter(None, [figures, short, results.note]))

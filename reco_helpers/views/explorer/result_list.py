"""The explorer's results, as a list that can be clicked."""

from collections.abc import Callable, Sequence
from html import escape

import ipywidgets as widgets

from reco_helpers.lists.results import Recommendation, Results
from reco_helpers.support.tables import one_line


class ResultList(widgets.VBox):  # type: ignore[misc]
    """Up to `most` results. Clicking a title calls `clicked` with the article's id."""

    def __init__(self, most: int, clicked: Callable[[str], None]) -> None:
        # The rows are made once and rewritten: making widgets would slow every slider down.
        self.rows = [_Row(clicked) for _ in range(most)]
        self._heading = widgets.HTML().add_class("reco-explorer-note")
        super().__init__([self._heading, *self.rows])
        self.add_class("reco-explorer-list")

    def show(self, results: Results | None, fields: Sequence[str]) -> None:
        found = list(results or [])
        self._heading.value = "Click a title to add it to the reader's history." if found else ""
        for rank, (row, result) in enumerate(zip(self.rows, found, strict=False), start=1):
            row.show(rank, result, fields)
        for place, row in enumerate(self.rows):
            row.layout.display = None if place < len(found) else "none"


class _Row(widgets.VBox):  # type: ignore[misc]
    def __init__(self, clicked: Callable[[str], None]) -> None:
        self._id = ""
        self.title = widgets.Button(layout={"width": "auto", "height": "auto"})
        self.title.on_click(lambda _: clicked(self._id))
        self.details = widgets.HTML().add_class("reco-explorer-note")
        super().__init__([self.title, self.details])
        self.add_class("reco-explorer-result")

    def show(self, rank: int, result: Recommendation, fields: Sequence[str]) -> None:
        article, reason = result.article, result.because
        self._id = article.id
        with self.title.hold_sync():
            self.title.description = f"{rank}. {one_line(article.title or article.text, 120)}"
            self.title.tooltip = one_line(article.text or article.title, 400)
        facts = [f"id {article.id}", *(article.fields[name] for name in fields)]
        about = " · ".join(one_line(fact, 40) for fact in facts if fact)
        why = reason.sources if len(reason.signals) == 1 and reason.sources else str(reason)
        self.details.value = (
            f"<b>{result.score:z.2f}</b> · {escape(about)}<br>because of {escape(why)}"
        )

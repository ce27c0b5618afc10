"""The explorer's results, as a list that can be clicked."""

from collections.abc import Callable, Sequence
from html import escape

import ipywidgets as widgets

from reco_helpers.lists.results import Recommendation, Results
from reco_helpers.support.tables import one_line
from reco_helpers.views.parts import button, discard, set_visible
from reco_helpers.views.titles import shorten


class ResultList(widgets.VBox):  # type: ignore[misc]
    """Up to `most` results. Clicking a title calls `clicked` with the article's id."""

    def __init__(self, most: int, clicked: Callable[[str], None]) -> None:
        self._clicked = clicked
        # The rows are made once and rewritten: making widgets would slow every slider down.
        self.rows = [_Row(self._choose) for _ in range(most)]
        self._heading = widgets.HTML().add_class("reco-explorer-note")
        super().__init__([self._heading, *self.rows])
        self.add_class("reco-explorer-list")

    def show(self, results: Results | None, fields: Sequence[str]) -> None:
        """List `results`, each with its values in the columns named by `fields`."""
        found = list(results or [])
        self._heading.value = "Click a title to add it to the reader's history." if found else ""
        for place, row in enumerate(self.rows):
            if place < len(found):
                row.show(place + 1, found[place], fields)
            set_visible(row, place < len(found))

    def _choose(self, article_id: str) -> None:
        # While the kernel is busy, further clicks wait in line. They were meant for this list,
        # not the next, so the buttons that they are addressed to are replaced.
        for row in self.rows:
            if row.layout.display != "none":
                row.replace_button()
        self._clicked(article_id)


class _Row(widgets.VBox):  # type: ignore[misc]
    def __init__(self, clicked: Callable[[str], None]) -> None:
        self._id, self._click = "", lambda: clicked(self._id)
        self.title = button("", self._click)
        self.details = widgets.HTML().add_class("reco-explorer-note")
        super().__init__([self.title, self.details])
        self.add_class("reco-explorer-result")

    def replace_button(self) -> None:
        old, self.title = self.title, button(self.title.description, self._click)
        self.children = [self.title, self.details]
        discard(old)

    def show(self, rank: int, result: Recommendation, fields: Sequence[str]) -> None:
        article, reason = result.article, result.because
        self._id = article.id
        with self.title.hold_sync():  # one message to the browser, rather than two
            self.title.description = f"{rank}. {shorten(article.title or article.text[:200], 120)}"
            self.title.tooltip = one_line(article.text or article.title, 400)
        facts = [f"id {article.id}", *(article.fields[name] for name in fields)]
        about = " · ".join(shorten(fact, 60) for fact in facts if fact)
        why = reason.sources if len(reason.signals) == 1 and reason.sources else str(reason)
        self.details.value = (
            f"<b>{result.score:z.2f}</b> · {escape(about)}<br>because of {escape(why)}"
        )

"""The controls that choose articles: one, or a reader's history."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from html import escape
from typing import Any

import ipywidgets as widgets

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.arguments import as_list
from reco_helpers.views.parts import button, line, refill, set_visible, text_widget
from reco_helpers.views.titles import TitleSearch, caption

MOST_MATCHES = 10


class ArticleSearch(widgets.VBox):  # type: ignore[misc]
    """Offers the articles that match what is typed, and calls `chosen` with the id of one."""

    def __init__(self, catalog: Catalog, name: str, chosen: Callable[[str], None]) -> None:
        self._catalog, self._chosen = catalog, chosen
        # In a text area, Enter arrives as part of the text. A plain text box sends it apart,
        # and it can overtake the last letters typed, which would choose the wrong article.
        self.text = widgets.Textarea(
            rows=1, placeholder="Type part of a title, or an id. Enter takes the first match."
        )
        self.matches = line("").add_class("reco-matches")
        set_visible(self.matches, False)
        super().__init__([line(name, self.text), self.matches])
        self.add_class("reco-search")
        self.text.observe(self._typed, "value")

    @cached_property
    def _titles(self) -> TitleSearch:
        return TitleSearch(self._catalog)

    def _typed(self, _: Any) -> None:
        entered, typed = "\n" in self.text.value, self.text.value.replace("\n", "")
        found, count = self._titles.find(typed, MOST_MATCHES) if typed.strip() else ({}, 0)
        if entered and found:
            self._choose(next(iter(found)))
        elif entered:
            self.text.value = typed
        else:
            items = [button(text, partial(self._choose, each)) for each, text in found.items()]
            if count > len(found):
                items.append(text_widget(f"And {count - len(found):,} more: keep typing."))
            refill(self.matches, items or [text_widget("No title has these words.")])
            set_visible(self.matches, typed.strip())

    def _choose(self, article_id: str) -> None:
        self.text.value = ""
        self.text.focus()  # ready for the next search
        self._chosen(article_id)


class ArticlePicker(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """A control called `name` for one article of `catalog`. Its `value` is the article's id."""

    def __init__(self, catalog: Catalog, value: str, name: str = "article") -> None:
        self.name = name
        self.search = ArticleSearch(catalog, "change it", partial(setattr, self, "value"))
        current = text_widget("")
        super().__init__([line(name, current), self.search])
        self.add_class("reco-picker")
        self.value = value
        widgets.dlink(
            (self, "value"), (current, "value"), lambda each: escape(caption(catalog, each, 200))
        )


class HistoryEditor(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """A control called `name` for reads in `catalog`. Its `value` is their ids, oldest first.

    Search to add an article at the end, and click one to remove it.
    """

    def __init__(self, catalog: Catalog, value: Sequence[str] = (), name: str = "history") -> None:
        self.name, self._catalog, self.chips = name, catalog, line(name)
        self.search = ArticleSearch(catalog, "add to it", self.add)
        super().__init__([self.chips, self.search])
        self.add_class("reco-history")
        self.observe(self._redraw, "value")
        self.value = as_list(name, value)

    def add(self, article_id: str) -> None:
        """Make this article the latest read. If it was there already, it moves to the end."""
        self.value = [*(each for each in self.value if each != article_id), article_id]

    def _remove(self, article_id: str) -> None:
        self.value = [each for each in self.value if each != article_id]

    def _redraw(self, _: Any) -> None:
        chips = [
            button(f"✕ {caption(self._catalog, each, 75)}", partial(self._remove, each))
            for each in self.value
        ]
        refill(self.chips, chips or [text_widget("Nothing yet.")])

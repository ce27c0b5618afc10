"""The controls that panels are made of. Each has a `value`."""

from collections.abc import Callable, Sequence
from functools import cached_property
from html import escape
from itertools import islice
from typing import Any

import ipywidgets as widgets

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.arguments import as_list
from reco_helpers.support.tables import one_line
from reco_helpers.support.text import fold


class Slider(widgets.HBox, widgets.ValueWidget):  # type: ignore[misc]
    """A slider with a name and, if given, words for what its two `ends` mean."""

    def __init__(
        self,
        name: str,
        value: float,
        low: float,
        high: float,
        step: float = 1,
        ends: tuple[str, str] = ("", ""),
    ) -> None:
        kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
        # The browser writes the readout itself, so a move costs no message but the new result.
        self.slider = kind(
            value=value,
            min=low,
            max=high,
            step=step,
            description=ends[0] or f"{low:g}",
            readout_format=f".{len(f'{step:g}'.partition('.')[2])}f",
            style={"description_width": "10em"},
        )
        high_end = text_widget(ends[1] or f"{high:g}").add_class("reco-end")
        super().__init__([label(name), self.slider, high_end])
        self.add_class("reco-slider")
        # Steps of 0.1 add up to such numbers as 0.30000000000000004.
        widgets.link((self.slider, "value"), (self, "value"), (lambda v: round(v, 6), lambda v: v))


def k_slider(value: int = 5, high: int = 15) -> Slider:
    return Slider("k", value, 1, high, ends=("fewer results", "more results"))


def decay_slider(value: float = 0.5) -> Slider:
    return Slider("decay", value, 0, 1, 0.05, ends=("last read only", "all reads alike"))


def lambda_slider(value: float = 0.7) -> Slider:
    return Slider("λ", value, 0, 1, 0.05, ends=("most diverse", "most relevant"))


class QueryBox(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """A text box that submits on Enter, with a button for each preset query."""

    def __init__(self, presets: Sequence[str] = (), name: str = "query") -> None:
        self.text = text_box("Type in French or English, then press Enter", continuous_update=False)
        self.text.value = presets[0] if presets else ""
        self.buttons = [button(text, self._setter(text)) for text in presets]
        offers = [line("or try", *self.buttons).add_class("reco-presets")] if presets else []
        super().__init__([line(name, self.text), *offers])
        self.add_class("reco-query")
        widgets.link((self.text, "value"), (self, "value"))

    def _setter(self, text: str) -> Callable[[], None]:
        return lambda: setattr(self, "value", text)


class ArticleSearch(widgets.VBox):  # type: ignore[misc]
    """Finds articles by words of their title, or by id, and calls `chosen` with the one clicked."""

    def __init__(self, catalog: Catalog, name: str, chosen: Callable[[str], None]) -> None:
        self._catalog, self._chosen = catalog, chosen
        self.text = text_box("Type part of a title, or an id, then click a match")
        self.matches = line("")
        super().__init__([line(name, self.text), self.matches])
        self.add_class("reco-search")
        self.text.observe(self._offer, "value")
        self._offer(None)

    @cached_property
    def _titles(self) -> list[str]:
        return [fold(title) for title in self._catalog.labels()]

    def _offer(self, _: Any) -> None:
        typed, ids = self.text.value.strip(), self._catalog.ids
        words = fold(typed).split()
        titles = self._titles if words else []
        found = (ids[row] for row, title in enumerate(titles) if all(w in title for w in words))
        offered = dict.fromkeys([typed] * (typed in self._catalog) + [*islice(found, 6)])
        more = [text_widget("There are more: keep typing.")] if next(found, None) else []
        buttons = [button(caption(self._catalog, a), self._chooser(a)) for a in offered]
        refill(self.matches, buttons + more or [text_widget("No title has these words.")])
        self.matches.layout.display = None if words else "none"

    def _chooser(self, article_id: str) -> Callable[[], None]:
        def choose() -> None:
            self._chosen(article_id)
            self.text.value = ""

        return choose


class ArticlePicker(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """One article, changed by searching. Its value is the article's id."""

    def __init__(self, catalog: Catalog, value: str, name: str = "article") -> None:
        self.search = ArticleSearch(catalog, "change it", lambda a: setattr(self, "value", a))
        current = text_widget("")
        super().__init__([line(name, current), self.search])
        self.add_class("reco-picker")
        self.value = value
        widgets.dlink(
            (self, "value"), (current, "value"), lambda a: escape(caption(catalog, a, 120))
        )


class HistoryEditor(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """A list of ids, oldest first: search to add one at the end, and click one to remove it."""

    def __init__(self, catalog: Catalog, value: Sequence[str] = (), name: str = "history") -> None:
        self._catalog, self.chips = catalog, line(name)
        self.search = ArticleSearch(catalog, "add to it", self.add)
        super().__init__([self.chips, self.search])
        self.add_class("reco-history")
        self.observe(self._redraw, "value")
        self.value = as_list(name, value)

    def add(self, article_id: str) -> None:
        self.value = [*(each for each in self.value if each != article_id), article_id]

    def _redraw(self, _: Any) -> None:
        chips = [button(f"✕ {caption(self._catalog, a)}", self._remover(a)) for a in self.value]
        refill(self.chips, chips or [text_widget("Nothing yet.")])

    def _remover(self, article_id: str) -> Callable[[], None]:
        return lambda: setattr(self, "value", [each for each in self.value if each != article_id])


def caption(catalog: Catalog, article_id: str, width: int = 45) -> str:
    return f"{article_id} · {one_line(catalog.labels([catalog.row(article_id)])[0], width)}"


def text_widget(text: str) -> Any:
    """Text as it is. A `widgets.Label` would typeset "de 5 $ à 10 $" as a formula."""
    return widgets.HTML(escape(text)).add_class("reco-text")


def label(text: str) -> Any:
    return text_widget(text).add_class("reco-name")


def text_box(placeholder: str, **options: Any) -> Any:
    return widgets.Text(placeholder=placeholder, layout={"width": "33em"}, **options)


def button(text: str, clicked: Callable[[], None]) -> Any:
    made = widgets.Button(description=text, tooltip=text, layout={"width": "auto"})
    made.on_click(lambda _: clicked())
    return made


def line(name: str, *items: Any) -> Any:
    """A name, then items that wrap onto further lines."""
    return widgets.HBox([label(name), widgets.HBox(items).add_class("reco-items")])


def refill(row: Any, items: Sequence[Any]) -> None:
    """Replace the items of a `line`. The old ones are closed, or the kernel would keep them."""
    old, row.children[1].children = row.children[1].children, items
    for item in old:
        for widget in (item, item.layout, item.style):
            widget.close()

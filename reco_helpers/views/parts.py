"""The small widgets that controls are built from."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets


def text_widget(text: str) -> Any:
    """Text as it is. A `widgets.Label` would typeset "de 5 $ à 10 $" as a formula."""
    return widgets.HTML(escape(text)).add_class("reco-text")


def name_widget(name: str) -> Any:
    """The name that starts a control's line."""
    return text_widget(name).add_class("reco-name")


def button(text: str, clicked: Callable[[], None]) -> Any:
    """A button as wide as its text, which calls `clicked`."""
    made = widgets.Button(description=text, tooltip=text)
    made.on_click(lambda _: clicked())
    return made


def line(name: str, *items: Any) -> Any:
    """A name, then items that wrap onto further lines."""
    return widgets.HBox([name_widget(name), widgets.HBox(items).add_class("reco-items")])


def refill(row: Any, items: Sequence[Any]) -> None:
    """Replace the items of a `line`."""
    old, row.children[1].children = row.children[1].children, items
    for item in old:
        discard(item)


def discard(widget: Any) -> None:
    """Close a widget and its parts, or the kernel would keep them for ever."""
    for part in (widget, widget.layout, widget.style):
        part.close()


def set_visible(widget: Any, visible: object) -> None:
    widget.layout.display = None if visible else "none"

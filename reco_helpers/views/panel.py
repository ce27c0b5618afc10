"""A live view: some controls, and what a function shows for their values."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from reco_helpers.data.catalog import UnknownIdError
from reco_helpers.embeddings import EmbeddingError
from reco_helpers.views.controls import QueryBox

HOW_TO_WAKE = "To get the controls, run the cells above, then this one."
_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


class Panel(widgets.VBox):  # type: ignore[misc]
    """Calls `show(**values)` whenever a control changes, and displays what it returns.

    `show` returns a result, a table or a sentence; or a list of them, to stack; or a dict of
    them by heading, to set side by side. Each control is a widget with a `value`.
    If `show` raises, the panel says why in words, and `error` holds the exception.
    """

    def __init__(self, show: Callable[..., Any], **controls: Any) -> None:
        self.controls, self._show = controls, show
        self.output = widgets.HTML().add_class("jp-RenderedHTMLCommon").add_class("reco-output")
        self.progress = widgets.Output().add_class("reco-progress")
        self.shown: Any = None
        self.error: Exception | None = None
        style = widgets.HTML(f"<style>{_STYLE}</style>", layout={"display": "none"})
        super().__init__([style, *controls.values(), self.progress, self.output])
        self.add_class("reco-panel")
        self.refresh()
        for control in controls.values():
            control.observe(self._changed, "value")
            if isinstance(control, QueryBox):
                control.text.on_msg(self._entered)

    def refresh(self) -> None:
        try:
            self.shown = self._show(**{name: each.value for name, each in self.controls.items()})
            self.error, html = None, as_html(self.shown)
        except Exception as error:  # raised in a callback, it would only reach a hidden log
            ours = isinstance(error, ValueError | UnknownIdError | EmbeddingError)
            self.shown = f"⚠ {error}" if ours else f"⚠ {type(error).__name__}: {error}"
            self.error, html = error, f'<div class="reco-error">{as_html(self.shown)}</div>'
        self.output.value = html

    def _changed(self, change: dict[str, Any]) -> None:
        if isinstance(change["new"], str) or isinstance(self.error, EmbeddingError):
            self._refresh_with_progress()
        else:
            self.refresh()

    def _entered(self, *_: Any) -> None:
        """Enter on an unchanged text changes no value, but must try a failed download again."""
        if isinstance(self.error, EmbeddingError):
            self._refresh_with_progress()

    def _refresh_with_progress(self) -> None:
        """A new text may start the model's download, whose progress bar belongs in the panel."""
        self.output.add_class("reco-busy")
        with self.progress:
            self.refresh()
        self.output.remove_class("reco-busy")
        self.progress.clear_output()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget for a live kernel, and a snapshot for every other reader."""
        settings = ", ".join(f"{name} = {each.value!r}" for name, each in self.controls.items())
        notice = f"Snapshot with {settings}. {HOW_TO_WAKE}"
        return {
            **super()._repr_mimebundle_(**options),
            "text/html": f"<div><em>{as_html(notice)}</em>{self.output.value}</div>",
            "text/plain": f"{notice}\n{as_text(self.shown)}",
        }


def as_html(shown: Any) -> str:
    if isinstance(shown, list):
        return "".join(map(as_html, shown))
    if isinstance(shown, dict):
        sides = "".join(
            f'<div style="flex:1 1 20em;min-width:0"><b>{as_html(name)}</b>{as_html(side)}</div>'
            for name, side in shown.items()
        )
        return f'<div style="display:flex;flex-wrap:wrap;gap:0 1.5em">{sides}</div>'
    if hasattr(shown, "_repr_html_"):
        return str(shown._repr_html_())
    return f'<p class="tex2jax_ignore mathjax_ignore">{escape(str(shown))}</p>'


def as_text(shown: Any) -> str:
    if isinstance(shown, dict):
        shown = [each for pair in shown.items() for each in pair]
    return "\n".join(map(as_text, shown)) if isinstance(shown, list) else str(shown)

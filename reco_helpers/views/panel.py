"""A live view: some controls, and what a function shows for their values."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from reco_helpers.data.catalog import UnknownIdError
from reco_helpers.embeddings import EmbeddingError
from reco_helpers.support.tables import NO_FORMULAS
from reco_helpers.views.controls import QueryBox

HOW_TO_WAKE = "To get the controls, run the cells above, then this one."
_STYLE = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


class Panel(widgets.VBox):  # type: ignore[misc]
    """Calls `show` whenever one of the `controls` changes, and displays what it returns.

    Each control is a widget with a `value`, which `show` gets under the control's keyword.
    `show` returns a result, a table or a sentence; or a list of them, to stack; or a dict of
    them by heading, to set side by side. `shown` holds what it last returned.
    If `show` raises or is interrupted, the panel says so in words, and `error` holds the cause.
    """

    def __init__(self, show: Callable[..., Any], **controls: Any) -> None:
        self.controls, self._show = controls, show
        self._query_boxes = [each for each in controls.values() if isinstance(each, QueryBox)]
        self.output = widgets.HTML().add_class("jp-RenderedHTMLCommon").add_class("reco-output")
        self.progress = widgets.Output().add_class("reco-progress")
        self.shown: Any = None
        self.error: BaseException | None = None
        # A browser ignores a <script> inside a widget, but it does run a style's `onload`.
        style = widgets.HTML(
            f'<style onload="{escape(_SCRIPT)}">{_STYLE}</style>', layout={"display": "none"}
        )
        super().__init__([style, *controls.values(), self.progress, self.output])
        self.add_class("reco-panel")
        self.refresh()
        if isinstance(self.error, KeyboardInterrupt):
            raise self.error  # the panel's own cell is running, and Run All must stop here
        for control in controls.values():
            control.observe(self._changed, "value")
        for box in self._query_boxes:
            box.on_repeat(self._try_again)

    def refresh(self) -> None:
        """Call `show` with the controls' values, and display the outcome."""
        try:
            self.shown = self._show(**{name: each.value for name, each in self.controls.items()})
            self.error, html = None, as_html(self.shown)
        except (Exception, KeyboardInterrupt) as error:
            # Raised from a control, it would go unseen, and the last answer would stay on show.
            self.error, self.shown = error, f"⚠ {self._explain(error)}"
            html = f'<div class="reco-error">{as_html(self.shown)}</div>'
        self.output.value = html

    def _explain(self, error: BaseException) -> str:
        if isinstance(error, ValueError | UnknownIdError):
            return str(error)
        if not isinstance(error, EmbeddingError | KeyboardInterrupt):
            return f"{type(error).__name__}: {error}"
        cause = str(error) if isinstance(error, EmbeddingError) else "Interrupted."
        if not any(box.value for box in self._query_boxes):
            return f"{cause}\nChange a control to try again."
        advice = "Press Enter in the query box to try again."
        if any(box.presets and box.value not in box.presets for box in self._query_boxes):
            advice += " Or click one of the presets: those of the lessons need no download."
        return f"{cause}\n{advice}"

    def _changed(self, change: dict[str, Any]) -> None:
        # A new text, or another try at one, may start a download. A slider must stay quick.
        if isinstance(change["new"], str) or self.error:
            self._refresh_with_progress()
        else:
            self.refresh()

    def _try_again(self) -> None:
        if self.error:
            self._refresh_with_progress()

    def _refresh_with_progress(self) -> None:
        """Fade the old answer meanwhile, and show any progress bar inside the panel."""
        self.output.add_class("reco-busy")
        with self.progress:
            self.refresh()
        self.output.remove_class("reco-busy")
        self.progress.clear_output()

    def _snapshot(self) -> tuple[str, Any]:
        """A title for the saved picture of this panel, and what that picture shows."""
        settings = ", ".join(f"{name} = {each.value!r}" for name, each in self.controls.items())
        return f"Snapshot with {settings}", self.shown

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """What Jupyter displays: the widget while a kernel runs, and otherwise a snapshot."""
        title, shown = self._snapshot()
        notice = f"{title}. {HOW_TO_WAKE}"
        html = f'<div><em class="reco-notice">{as_html(notice)}</em>{as_html(shown)}</div>'
        snapshot = {"text/html": html, "text/plain": _for_terminal([notice, shown])}
        return {**super()._repr_mimebundle_(**options), **snapshot}


def as_html(shown: Any) -> str:
    """What a panel's function returned, as HTML. Plain text stays text."""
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
    return f'<p class="{NO_FORMULAS}">{escape(str(shown))}</p>'


def _for_terminal(shown: Any) -> str:
    """What a panel's function returned, as plain text."""
    if isinstance(shown, dict):
        shown = [each for pair in shown.items() for each in pair]
    return "\n".join(map(_for_terminal, shown)) if isinstance(shown, list) else str(shown)

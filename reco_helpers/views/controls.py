"""Sliders and the query box. Like every control of a panel, each has a `value`."""

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as widgets

from reco_helpers.views.parts import button, line, name_widget, text_widget


class Slider(widgets.HBox, widgets.ValueWidget):  # type: ignore[misc]
    """A slider called `name`, which starts at `value` and goes from `low` to `high` by `step`.

    `ends` are words for what its two ends mean. With a whole `step`, its values are whole too.
    """

    def __init__(
        self,
        name: str,
        value: float,
        low: float,
        high: float,
        step: float = 1,
        ends: tuple[str, str] = ("", ""),
    ) -> None:
        self.name, self.ends = name, (ends[0] or f"{low:g}", ends[1] or f"{high:g}")
        kind = widgets.IntSlider if isinstance(step, int) else widgets.FloatSlider
        decimals = len(f"{step:g}".partition(".")[2])
        self.slider = kind(
            value=value,
            min=low,
            max=high,
            step=step,
            description=self.ends[0],
            readout_format=f".{decimals}f",
        )
        high_end = text_widget(self.ends[1]).add_class("reco-end")
        super().__init__([name_widget(name), self.slider, high_end])
        self.add_class("reco-slider")
        # Rounded, because steps of 0.1 add up to such numbers as 0.30000000000000004.
        widgets.link((self.slider, "value"), (self, "value"), (lambda v: round(v, 6), lambda v: v))


def k_slider(value: int = 5, high: int = 15) -> Slider:
    """A slider for the number of results, from 1 to `high`, starting at `value`."""
    return Slider("k", value, 1, high, ends=("fewer results", "more results"))


def decay_slider(value: float = 0.5) -> Slider:
    """A slider for how much older reads count, starting at `value`."""
    return Slider("decay", value, 0, 1, 0.05, ends=("last read only", "all reads alike"))


def lambda_slider(value: float = 0.7) -> Slider:
    """A slider for MMR's λ, starting at `value`."""
    return Slider("λ", value, 0, 1, 0.05, ends=("most diverse", "most relevant"))


class QueryBox(widgets.VBox, widgets.ValueWidget):  # type: ignore[misc]
    """A text box called `name`, whose value changes on Enter.

    Each of `presets` gets a button, and the first is the starting value.
    """

    def __init__(self, presets: Sequence[str] = (), name: str = "query") -> None:
        self.name, self.presets = name, list(presets)
        self.text = widgets.Text(
            presets[0] if presets else "",
            placeholder="Type in French or English, then press Enter",
            continuous_update=False,
        )
        self.buttons = [button(text, partial(self._ask, text)) for text in presets]
        offers = [line("or try", *self.buttons).add_class("reco-presets")] if presets else []
        super().__init__([line(name, self.text), *offers])
        self.add_class("reco-query")
        widgets.link((self.text, "value"), (self, "value"))
        self._repeated = widgets.CallbackDispatcher()
        self.text.on_msg(lambda *_: self._repeated())  # a text box's only message is "Enter"

    def on_repeat(self, callback: Callable[[], None]) -> None:
        """Call `callback` when the same query is asked again, which changes no value."""
        self._repeated.register_callback(callback)

    def _ask(self, query: str) -> None:
        if query == self.value:
            self._repeated()
        self.value: str = query

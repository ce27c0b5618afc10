"""One style for every figure."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reco_helpers.support.tables import one_line

# From Okabe and Ito's palette, which colour-blind readers can tell apart. Shapes help too.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"]
MARKERS = ["o", "s", "^", "D", "v", "P", "X"]
GREY = "#B8B8B8"


def new_figure(title: str = "", width: float = 7.5, height: float = 4) -> tuple[Figure, Axes]:
    """A figure and its axes, with a `title`, and a `width` and `height` in inches.

    End a cell with the figure to show it, or call its `savefig`.
    """
    figure, axes = plt.subplots(figsize=(width, height), layout="constrained", facecolor="white")
    plt.close(figure)  # otherwise a notebook would show it twice
    axes.spines[["top", "right"]].set_visible(False)
    if title:
        figure.suptitle(plot_label(title, 100), fontweight="bold", fontsize=11)
    return figure, axes


def plot_label(text: object, width: int = 45) -> str:
    """`text` as a label of at most `width` characters, which matplotlib won't read as a formula."""
    return one_line(str(text), width).replace("$", r"\$")


def look(number: int) -> dict[str, Any]:
    """The colour and the shape for a figure's series with this `number`, counted from 0."""
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}

"""Pictures of a few vectors or scores."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from reco_helpers.views.figures import COLOURS, GREY, new_figure, plain


def plot_arrows(arrows: Mapping[str, ArrayLike], title: str = "") -> Figure:
    """Named 2-D vectors, drawn from the origin, over the circle of length 1."""
    figure, axes = new_figure(title, 6, 4)
    tips = np.array(list(arrows.values()), dtype=float)
    angles = np.linspace(0, 2 * np.pi, 200)
    axes.plot(np.cos(angles), np.sin(angles), color=GREY, linestyle=":", linewidth=1)
    for number, (name, (x, y)) in enumerate(zip(arrows, tips, strict=True)):
        colour = COLOURS[number % len(COLOURS)]
        axes.annotate(
            "", (x, y), (0, 0), arrowprops={"color": colour, "arrowstyle": "-|>", "lw": 2}
        )
        outwards = 6 * np.array([x, y]) / (np.hypot(x, y) or 1)
        side = "left" if x >= 0 else "right"
        axes.annotate(plain(name), (x, y), outwards, textcoords="offset points", ha=side)
    low, high = np.minimum(tips.min(axis=0), 0), np.maximum(tips.max(axis=0), 0)
    margin = 0.12 * (high - low).max()
    axes.set(xlim=(low[0] - margin, high[0] + 3 * margin), ylim=(low[1] - margin, high[1] + margin))
    axes.set_aspect("equal")
    return figure


def plot_bars(
    labels: Sequence[str],
    values: ArrayLike | Mapping[str, ArrayLike],
    title: str = "",
    axis: str = "",
    *,
    stacked: bool = False,
) -> Figure:
    """A bar for each label. A dict of several series sets them side by side, or `stacked`."""
    series = values if isinstance(values, Mapping) else {"": values}
    lanes = 1 if stacked else len(series)
    figure, axes = new_figure(title, height=1.3 + len(labels) * (0.12 + 0.18 * lanes))
    thickness, places = 0.8 / lanes, np.arange(len(labels))
    right, left = np.zeros(len(labels)), np.zeros(len(labels))
    for number, (name, each) in enumerate(series.items()):
        lengths = np.asarray(each, dtype=float)
        bars = axes.barh(
            places + (0 if stacked else (number - (lanes - 1) / 2) * thickness),
            lengths,
            thickness,
            np.where(lengths < 0, left, right),
            label=plain(name),
            color=COLOURS[number % len(COLOURS)],
            hatch=["", "//", "..", "xx"][number % 4],
            edgecolor="white",
        )
        if stacked:
            right, left = right + lengths.clip(min=0), left + lengths.clip(max=0)
        else:
            digits = 0 if (lengths == lengths.round()).all() else 2
            axes.bar_label(bars, [f"{v:z,.{digits}f}" for v in lengths], padding=3, fontsize=9)
    axes.set_yticks(places, [plain(label) for label in labels])
    axes.invert_yaxis()
    axes.margins(x=0.12, y=0.02)
    axes.set_xlabel(plain(axis, 80))
    if len(series) > 1:
        figure.legend(loc="outside lower center", ncols=len(series), frameon=False)
    return figure


def plot_heat_map(cosines: ArrayLike, labels: Sequence[str], title: str = "") -> Figure:
    """A square table of cosines. Columns are in the rows' order, and named by their first word."""
    table = np.asarray(cosines, dtype=float)
    figure, axes = new_figure(title, 7.5, 4.4)
    image = axes.imshow(table, cmap="Blues", vmax=1)
    axes.set_yticks(range(len(labels)), [plain(label) for label in labels])
    axes.set_xticks(range(len(labels)), [plain(label.split(" ")[0], 8) for label in labels])
    if len(table) <= 10:
        for (row, column), value in np.ndenumerate(table):
            ink = "white" if value > 0.4 * table.min() + 0.6 else "black"
            axes.text(column, row, f"{value:z.2f}", ha="center", va="center", color=ink, size=8)
    figure.colorbar(image, label="cosine", shrink=0.8)
    return figure

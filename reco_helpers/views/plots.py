"""Pictures of a few vectors or scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from reco_helpers.views.figures import COLOURS, GREY, new_figure, plot_label


def plot_arrows(
    arrows: Mapping[str, ArrayLike], title: str = "", *, across: str = "", up: str = ""
) -> Figure:
    """Draw `arrows`, vectors of two numbers by name, from the origin and under a `title`.

    `across` and `up` name the axes. A dotted circle shows where vectors of length 1 end.
    """
    tips = np.array(list(arrows.values()), dtype=float)
    if tips.shape != (len(arrows), 2):
        raise ValueError(f"arrows must hold vectors of 2 numbers, but has shape {tips.shape}.")
    figure, axes = new_figure(title, 6, 4)
    angles = np.linspace(0, 2 * np.pi, 200)
    axes.plot(np.cos(angles), np.sin(angles), color="grey", linestyle=":", linewidth=1)
    for number, (name, (x, y)) in enumerate(zip(arrows, tips, strict=True)):
        colour = COLOURS[number % len(COLOURS)]
        style = {"color": colour, "arrowstyle": "-|>", "lw": 2, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", (x, y), (0, 0), arrowprops=style)
        axes.annotate(
            plot_label(name),
            (x, y),
            (4 if x >= 0 else -4, 4 if y >= 0 else -4),
            textcoords="offset points",
            ha="left" if x >= 0 else "right",
            va="bottom" if y >= 0 else "top",
            bbox={"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 1},
        )
    low, high = np.minimum(tips.min(axis=0), 0), np.maximum(tips.max(axis=0), 0)
    margin = 0.12 * ((high - low).max() or 1)
    left = low[0] - (4 if low[0] < 0 else 1) * margin  # names need room beside the tips
    axes.set(xlim=(left, high[0] + 4 * margin), ylim=(low[1] - margin, high[1] + margin))
    axes.set(xlabel=plot_label(across), ylabel=plot_label(up), aspect="equal", axisbelow=True)
    axes.locator_params(steps=[1, 2, 5, 10], nbins=7)
    axes.grid(color=GREY, alpha=0.4)
    return figure


def plot_bars(
    labels: Sequence[str],
    values: ArrayLike | Mapping[str, ArrayLike],
    title: str = "",
    axis: str = "",
    *,
    stacked: bool = False,
) -> Figure:
    """A bar for each of `labels`, as long as its number in `values`, under a `title`.

    `axis` says what the numbers measure. `values` may be a dict of several series by name: their
    bars lie side by side or, if `stacked`, end to end.
    """
    series = values if isinstance(values, Mapping) else {"": values}
    table = np.array(list(series.values()), dtype=float)
    if table.shape != (len(series), len(labels)):
        raise ValueError(
            f"values must hold a number for each of the {len(labels)} labels, "
            f"but has shape {table.shape[1:]}."
        )
    lanes = 1 if stacked else len(series)
    figure, axes = new_figure(title, height=1.3 + len(labels) * (0.12 + 0.18 * lanes))
    thickness, places = 0.8 / lanes, np.arange(len(labels))
    digits = 0 if (table == table.round()).all() else 2
    # Where each stack ends so far: positive values grow to the right, and negative to the left.
    right, left = np.zeros(len(labels)), np.zeros(len(labels))
    for number, lengths in enumerate(table):
        bars = axes.barh(
            places + (0 if stacked else (number - (lanes - 1) / 2) * thickness),
            lengths,
            thickness,
            np.where(lengths < 0, left, right),
            color=COLOURS[number % len(COLOURS)],
            hatch=["", "//", "..", "xx"][number % 4],
            edgecolor="white",
        )
        if stacked:
            right, left = right + lengths.clip(min=0), left + lengths.clip(max=0)
        else:
            axes.bar_label(bars, [f"{v:z,.{digits}f}" for v in lengths], padding=3, fontsize=9)
    if (table < 0).any():
        axes.axvline(0, color="black", linewidth=0.8)
    axes.set_yticks(places, [plot_label(label, 55) for label in labels])
    axes.tick_params(axis="y", length=0)
    axes.invert_yaxis()
    axes.margins(x=0.15, y=0.02)
    axes.set_xlabel(plot_label(axis, 80))
    if len(series) > 1:
        # Names are passed here, since a bar's own label is dropped if it starts with "_".
        names, columns = [plot_label(name, 30) for name in series], min(len(series), 3)
        groups: list[Any] = axes.containers
        figure.legend(groups, names, loc="outside lower center", ncols=columns, frameon=False)
    return figure


def plot_heat_map(cosines: ArrayLike, labels: Sequence[str], title: str = "") -> Figure:
    """A square table of `cosines` as shades of blue, under a `title`.

    `labels` name the rows. The columns are in the same order, and named by their first word.
    """
    table, count = np.asarray(cosines, dtype=float), len(labels)
    if table.shape != (count, count):
        raise ValueError(
            f"cosines must have shape ({count}, {count}), a row and a column for each label, "
            f"but has shape {table.shape}."
        )
    figure, axes = new_figure(title, 7.5, max(3.8, 1 + 0.18 * min(count, 60)))
    # Each vector's 1 with itself is greyed out, or it would use up most of the colour scale.
    itself = np.eye(count, dtype=bool) & np.isclose(table, 1, atol=1e-4)
    colours = colormaps["Blues"].with_extremes(bad="#EEEEEE")
    image = axes.imshow(np.where(itself, np.nan, table), cmap=colours, aspect="auto")
    axes.set_yticks(range(count), [plot_label(label) for label in labels])
    first_words = [plot_label(label.strip().split(" ")[0], 8) for label in labels]
    crowded = count * max(map(len, first_words)) > 30
    axes.set_xticks(range(count), first_words, rotation=90 if crowded else 0)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    if count <= 10:
        dark = (np.asarray(image.norm(table)) > 0.7) & ~itself
        for (row, column), value in np.ndenumerate(table):
            ink = "white" if dark[row, column] else "black"
            size = 9 if count <= 7 else 7
            axes.text(column, row, f"{value:z.2f}", ha="center", va="center", color=ink, size=size)
    figure.colorbar(image, label="cosine", shrink=0.8)
    return figure

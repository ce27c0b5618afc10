"""The catalog, flattened onto two dimensions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from reco_helpers.data.catalog import Catalog, Id
from reco_helpers.recommender import Recommender
from reco_helpers.support.vectors import Floats, Rows
from reco_helpers.views.figures import COLOURS, GREY, look, new_figure, plot_label

MOST_IN_LEGEND = 12  # a legend with more is unreadable
MOST_BIG_MARKS = 100  # a larger group is drawn as small as the other points, or it would hide them
_SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]


class Flattening:
    """Gives a vector two coordinates, along the directions where `vectors` differ most (PCA).

    The directions are found from a random `sample` of the rows: the `most` that a map can show.
    """

    def __init__(self, vectors: Floats, most: int = 3000) -> None:
        self.sample = _some_of(np.arange(len(vectors)), most)
        self._mean = vectors[self.sample].mean(axis=0)
        centred = vectors[self.sample] - self._mean
        self._directions = np.eye(vectors.shape[1], 2)
        if min(centred.shape) > 2:
            from sklearn.utils.extmath import randomized_svd

            self._directions = randomized_svd(centred, 2, random_state=0)[2].T

    def __call__(self, vectors: Floats) -> Floats:
        points: Floats = (vectors - self._mean) @ self._directions
        return points


def plot_map(
    reco: Recommender,
    colour_by: str | None = None,
    *,
    marked: Mapping[str, Iterable[Id]] | None = None,
    path: Mapping[str, Floats] | None = None,
    title: str = "",
) -> Figure:
    """A point for each article of `reco`, near those with similar vectors, under a `title`.

    `colour_by` names a column. `marked` makes named groups of ids stand out. `path` draws named
    vectors, such as a reader's successive profiles, joined in order.

    Beyond 3,000 articles, the map shows a random sample. Large marked groups are then sampled
    too, and the legend says so.
    """
    figure, axes = new_figure(title, 8, 4.8)
    flatten, catalog = Flattening(reco.vectors), reco.catalog
    size = 34 if len(flatten.sample) < 500 else 8
    layers = [] if colour_by is None else _value_layers(catalog, colour_by, flatten.sample, size)
    groups = {name: catalog.rows(ids, "marked") for name, ids in (marked or {}).items()}
    layers += _marked_layers(groups, len(flatten.sample) / len(catalog), size, len(layers))
    rest = np.setdiff1d(flatten.sample, [row for layer in layers for row in layer.rows])

    def scatter(rows: Rows, style: dict[str, Any]) -> Any:
        x, y = flatten(reco.vectors[rows]).T
        return axes.scatter(x, y, **style)

    scatter(rest, {"s": max(size / 2, 6), "color": GREY, "linewidths": 0})
    fade = {"alpha": 0.55} if path and len(path) > 1 else {}  # so that the path stands out
    dots = [scatter(layer.rows, layer.style | fade) for layer in layers]
    if layers:
        names = [layer.name for layer in layers]
        legend = figure.legend(dots, names, loc="outside right center", frameon=False)
        for key in legend.legend_handles:
            plt.setp(key, sizes=[55])  # the colour of a tiny point is hard to make out
    axes.set(xticks=[], yticks=[], xlabel="direction of most difference", ylabel="second direction")
    if path:
        points = flatten(np.array(list(path.values())))
        _draw_path(axes, points)
        figure.draw_without_rendering()  # settles the layout, so that labels can be measured
        _name_points(axes, list(path), points, flatten(reco.vectors[flatten.sample]))
    return figure


class _Layer(NamedTuple):
    """Points that look alike, with their name in the legend."""

    name: str
    rows: Rows
    style: dict[str, Any]


def _some_of(rows: Rows, most: int) -> Rows:
    """At most `most` of the rows, chosen at random but the same each time."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


def _value_layers(catalog: Catalog, column: str, sample: Rows, size: float) -> list[_Layer]:
    """A layer for each of the column's commonest values."""
    codes, values = catalog.distinct(column)
    layers = []
    for number, (code, _) in enumerate(Counter(codes[sample].tolist()).most_common(MOST_IN_LEGEND)):
        style = look(number) | {"s": size, "linewidths": 0}
        if number >= len(COLOURS):  # the colours start to repeat, so the shapes turn hollow
            style |= {"facecolors": "none", "linewidths": 1.2, "s": 0.8 * size}
        name = plot_label(values[code], 30) or "(blank)"
        layers.append(_Layer(name, sample[codes[sample] == code], style))
    return layers


def _marked_layers(groups: dict[str, Rows], share: float, size: float, looks: int) -> list[_Layer]:
    """A layer for each group, on a map that shows this `share` of the catalog.

    `looks` is the number of colours and shapes that are taken already.
    """
    layers = []
    for number, (name, rows) in enumerate(groups.items()):
        label, style = plot_label(name), look(looks + number)
        if len(rows) > MOST_BIG_MARKS:
            drawn = _some_of(rows, max(MOST_BIG_MARKS, round(share * len(rows))))
            if len(drawn) < len(rows):
                label += f"\n({len(drawn):,} of {len(rows):,} drawn)"
            layers.append(_Layer(label, drawn, style | {"s": 1.25 * size, "linewidths": 0}))
        else:
            # A group is drawn larger for each later one that would cover some of its points.
            covers = sum(np.isin(rows, later).any() for later in [*groups.values()][number + 1 :])
            area = (80 if len(rows) <= 10 else min(55, 3 * size)) + 60 * covers
            outlined = {"s": area, "edgecolors": "black", "lw": 0.6, "zorder": 2}
            layers.append(_Layer(label, rows, style | outlined))
    return layers


def _draw_path(axes: Axes, points: Floats) -> None:
    x, y = points.T
    axes.scatter(x, y, s=190, color="black", marker="*", edgecolors="white", lw=0.6, zorder=4)
    arrow = {"arrowstyle": "-|>", "color": "black", "lw": 1.4, "shrinkA": 5, "shrinkB": 5}
    for start, end in pairwise(points):
        axes.annotate("", end, start, arrowprops=arrow)


def _name_points(axes: Axes, names: list[str], points: Floats, dots: Floats) -> None:
    """Put each name on the side of its point where it hides least."""
    steps = [np.linspace(start, end, 40) for start, end in pairwise(points)]
    line, dots = (axes.transData.transform(each) for each in (np.vstack([points, *steps]), dots))
    taken: list[Bbox] = []

    def move(label: Annotation, side: tuple[int, int]) -> Bbox:
        x, y = side
        label.set(ha=["center", "left", "right"][x], va=["center", "bottom", "top"][y])
        label.xyann = (8 * x, 8 * y)
        return label.get_window_extent().padded(3)

    def cost(box: Bbox) -> float:
        """Hiding another name is worst, then hiding the path, then hiding articles."""
        spills = axes.bbox.count_contains(box.corners()) < 4
        clashes = box.count_overlaps(taken) + spills
        return 1000 * clashes + 20 * box.count_contains(line) + box.count_contains(dots)

    backing = {"facecolor": "white", "alpha": 0.85, "edgecolor": "none", "pad": 1}
    for name, point in zip(names, points, strict=True):
        label = axes.annotate(
            plot_label(name), point, (0, 0), textcoords="offset points", bbox=backing, zorder=5
        )
        costs = {side: cost(move(label, side)) for side in _SIDES}
        taken.append(move(label, min(costs, key=costs.__getitem__)))

"""The catalog, flattened onto two dimensions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from reco_helpers.data.catalog import Id
from reco_helpers.recommender import Recommender
from reco_helpers.support.vectors import Floats, Rows
from reco_helpers.views.figures import COLOURS, GREY, look, new_figure, plot_label

MOST_GROUPS = 12  # a legend with more is unreadable
_SIDES = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]


class Flattening:
    """The two directions along which some vectors differ most (PCA).

    `sample` holds the rows that it was fitted on, which are as many as a map can show.
    """

    def __init__(self, vectors: Floats, most: int = 3000) -> None:
        self.sample: Rows = np.sort(np.random.default_rng(0).permutation(len(vectors))[:most])
        self._mean = vectors[self.sample].mean(axis=0)
        centred = vectors[self.sample] - self._mean
        axes = np.eye(vectors.shape[1], 2)
        if min(centred.shape) > 2:
            from sklearn.utils.extmath import randomized_svd

            axes = randomized_svd(centred, 2, random_state=0)[2].T
        self._axes = axes

    def __call__(self, vectors: Floats) -> Floats:
        points: Floats = (vectors - self._mean) @ self._axes
        return points


def plot_map(
    reco: Recommender,
    colour_by: str | None = None,
    *,
    marked: Mapping[str, Iterable[Id]] | None = None,
    path: Mapping[str, Floats] | None = None,
    title: str = "",
) -> Figure:
    """A point for each article (a sample of 3,000 at most), near those with similar vectors.

    `colour_by` names a column. `marked` makes named groups of ids stand out. `path` draws named
    vectors, such as a reader's successive profiles, joined in order.
    """
    figure, axes = new_figure(title, 8, 4.8)
    flatten, catalog = Flattening(reco.vectors), reco.catalog
    groups = {plot_label(name): catalog.rows(ids, "marked") for name, ids in (marked or {}).items()}
    by_value: dict[str, Rows] = {}
    if colour_by is not None:
        codes, values = catalog.distinct(colour_by)
        shown = codes[flatten.sample]
        for code, _ in Counter(shown.tolist()).most_common(MOST_GROUPS):
            by_value[plot_label(values[code], 30) or "(blank)"] = flatten.sample[shown == code]
    size = 34 if len(flatten.sample) < 500 else 8
    layers = [*by_value.items(), *groups.items()]
    rest = np.setdiff1d(flatten.sample, np.concatenate([[], *(rows for _, rows in layers)]))

    def scatter(rows: Rows, style: dict[str, Any]) -> Any:
        x, y = flatten(reco.vectors[rows]).T
        return axes.scatter(x, y, **style)

    scatter(rest.astype(int), {"s": size / 2, "color": GREY, "linewidths": 0})
    styles = [_value_style(number, size) for number in range(len(by_value))]
    styles += _marked_styles(list(groups.values()), len(by_value))
    fade = {"alpha": 0.55} if path and len(path) > 1 else {}  # so that the path stands out
    dots = [scatter(rows, style | fade) for (_, rows), style in zip(layers, styles, strict=True)]
    if layers:
        figure.legend(dots, [name for name, _ in layers], loc="outside right center", frameon=False)
    axes.set(xticks=[], yticks=[], xlabel="direction of most difference", ylabel="second direction")
    if path:
        points = flatten(np.array(list(path.values())))
        _draw_path(axes, points)
        figure.draw_without_rendering()  # settles the layout, so that labels can be measured
        _name_points(axes, list(path), points, flatten(reco.vectors[flatten.sample]))
    return figure


def _value_style(number: int, size: float) -> dict[str, Any]:
    """Filled shapes, then hollow ones once the colours start to repeat."""
    style = look(number) | {"s": size}
    if number < len(COLOURS):
        return style | {"linewidths": 0}
    return style | {"facecolors": "none", "linewidths": 1.2, "s": 0.8 * size}


def _marked_styles(groups: list[Rows], first_look: int) -> list[dict[str, Any]]:
    """A group is drawn larger for each later one that would hide some of it."""
    styles = []
    for number, rows in enumerate(groups):
        covers = sum(bool(np.isin(rows, later).any()) for later in groups[number + 1 :])
        size = (55 if len(rows) > 10 else 80) + 60 * covers
        styles.append(look(first_look + number) | {"s": size, "edgecolors": "black", "lw": 0.6})
    return styles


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

"""The catalog, flattened onto two dimensions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from reco_helpers.catalog import Id
from reco_helpers.recommender import Recommender
from reco_helpers.vectors import Floats, Rows
from reco_helpers.views.figures import GREY, look, new_figure, plain

MOST_GROUPS = 12  # a legend with more is unreadable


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
    groups = {plain(name): catalog.rows(ids, "marked") for name, ids in (marked or {}).items()}
    by_value: dict[str, Rows] = {}
    if colour_by is not None:
        codes, values = catalog.distinct(colour_by)
        shown = codes[flatten.sample]
        for code, _ in Counter(shown.tolist()).most_common(MOST_GROUPS):
            by_value[plain(values[code], 30) or "(blank)"] = flatten.sample[shown == code]
    size = 26 if len(flatten.sample) < 500 else 7
    rest = np.setdiff1d(flatten.sample, np.concatenate([[], *by_value.values()]))

    def scatter(rows: Rows, **style: Any) -> Any:
        x, y = flatten(reco.vectors[rows]).T
        return axes.scatter(x, y, **style)

    scatter(rest.astype(int), s=size / 2, color=GREY, linewidths=0)
    styles: list[dict[str, Any]] = [{"s": size, "linewidths": 0}] * len(by_value)
    styles += [{"s": 90 - 25 * min(n, 2), "edgecolors": "black"} for n in range(len(groups))]
    layers = [*by_value.items(), *groups.items()]
    dots = [
        scatter(rows, **look(number), **style)
        for number, ((_, rows), style) in enumerate(zip(layers, styles, strict=True))
    ]
    if path:
        points = flatten(np.array(list(path.values())))
        axes.plot(*points.T, color="black", marker="*", markersize=11, linewidth=1)
        box = {"facecolor": "white", "alpha": 0.8, "edgecolor": "none", "pad": 1}
        for name, point in zip(path, points, strict=True):
            axes.annotate(plain(name), point, (7, 7), textcoords="offset points", bbox=box)
    if layers:
        figure.legend(dots, [name for name, _ in layers], loc="outside right center", frameon=False)
    axes.set(xticks=[], yticks=[], xlabel="direction of most difference", ylabel="second direction")
    return figure

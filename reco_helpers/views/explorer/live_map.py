"""The explorer's map: a drawing of the catalog, made once, and the results drawn over it.

Both are SVG, which the browser redraws much sooner than a matplotlib figure would be.
"""

from collections.abc import Iterable, Sequence
from html import escape

import ipywidgets as widgets
import numpy as np

from reco_helpers.lists.results import Results
from reco_helpers.recommender import Recommender
from reco_helpers.support.tables import one_line
from reco_helpers.support.vectors import Floats
from reco_helpers.views.maps import Flattening

SIZE = np.array([400, 300])
MARGIN = 14
BADGE = 8  # the radius of the disc that bears a result's rank
MOST_DOTS = 2000
ORIGINS = {"article": "the article", "reader": "the history", "query": "the query"}
# Where a badge may go, from its own point outwards: a spiral, like the seeds of a sunflower.
_TURNS = np.arange(400)
_SHIFTS = 6 * np.sqrt(_TURNS)[:, None] * np.c_[np.cos(2.4 * _TURNS), np.sin(2.4 * _TURNS)]


class LiveMap(widgets.VBox):  # type: ignore[misc]
    """A dot for each article, or for a sample. `show` redraws only `marks` and the legend."""

    def __init__(self, reco: Recommender) -> None:
        self._vectors, self._flatten = reco.vectors, Flattening(reco.vectors, MOST_DOTS)
        sample, total = self._flatten.sample, len(reco.catalog)
        flat = self._flatten(reco.vectors[sample])
        self._middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
        # The -1 is there because SVG counts y downwards.
        self._scale = (SIZE - 2 * MARGIN) / np.maximum(np.ptp(flat, axis=0), 1e-3) * [1, -1]
        radius = 3.5 if len(sample) < 500 else 2
        dots = zip(self._place(reco.vectors[sample]), reco.catalog.labels(sample), strict=True)
        self.background = widgets.HTML(
            _svg(
                "Map of the catalog",
                (
                    f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}">{_hover(title)}</circle>'
                    for (x, y), title in dots
                ),
            )
        ).add_class("reco-explorer-dots")
        self.marks = widgets.HTML().add_class("reco-explorer-marks")
        self.legend = widgets.HTML().add_class("reco-explorer-note")
        self._dots = "the catalog" if len(sample) == total else f"{len(sample):,} of {total:,}"
        super().__init__([self.background, self.marks, self.legend])
        self.add_class("reco-explorer-map")

    def show(
        self, results: Results | None, mode: str, origins: Sequence[tuple[str, Floats]]
    ) -> None:
        """Mark the results by rank, and the named vectors that they start from."""
        starts = [self._place(vector) for _, vector in origins]
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in starts)
        shapes = [f'<polyline points="{path}"/>']
        badges: list[str] = []
        if results is not None:
            taken, titles = list(starts), results.catalog.labels(results.rows)
            for place, point in enumerate(self._place(self._vectors[results.rows])):
                taken.append(_free_spot(point, taken))
                shapes.append(_pin(point, taken[-1]))
                badges.append(_badge(taken[-1], place + 1, titles[place]))
        shapes += [
            f'<path d="M{x:.1f},{y - 9:.1f}l9,9 -9,9 -9,-9z">{_hover(name)}</path>'
            for (x, y), (name, _) in zip(starts, origins, strict=True)
        ]
        self.marks.value = _svg("The results on the map", shapes + badges)
        self.legend.value = (
            f'<span class="reco-origin">◆</span> {ORIGINS[mode]} &ensp;'
            f'<span class="reco-found">●</span> the results &ensp;• {self._dots}<br>'
            "Hover for titles. Flattened to two dimensions, distances are rough."
        )

    def _place(self, vectors: Floats) -> Floats:
        """Where vectors go in the picture. One beyond the sample's reach stays at the edge."""
        points = (self._flatten(vectors) - self._middle) * self._scale + SIZE / 2
        inside: Floats = np.clip(points, MARGIN, SIZE - MARGIN)
        return inside


def _free_spot(point: Floats, taken: Sequence[Floats]) -> Floats:
    """The nearest place where a badge hides no other: good results lie close together."""
    spots = np.clip(point + _SHIFTS, MARGIN, SIZE - MARGIN)
    gaps = np.linalg.norm(spots[:, None] - np.reshape(taken, (-1, 2)), axis=2)
    spot: Floats = spots[(gaps > 2 * BADGE + 1).all(axis=1).argmax()]
    return spot


def _pin(point: Floats, badge: Floats) -> str:
    """The article's own place, joined to its badge."""
    (x, y), (to_x, to_y) = point, badge
    return (
        f'<line x1="{x:.1f}" y1="{y:.1f}" x2="{to_x:.1f}" y2="{to_y:.1f}"/>'
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2"/>'
    )


def _badge(point: Floats, rank: int, title: str) -> str:
    return (
        f'<g transform="translate({point[0]:.1f} {point[1]:.1f})">{_hover(title)}'
        f'<circle r="{BADGE}"/><text y="3.5">{rank}</text></g>'
    )


def _hover(title: str) -> str:
    return f"<title>{escape(one_line(title, 100))}</title>"


def _svg(label: str, shapes: Iterable[str]) -> str:
    frame = f'viewBox="0 0 {SIZE[0]} {SIZE[1]}" role="img" aria-label="{label}"'
    return f"<svg {frame}>{''.join(shapes)}</svg>"

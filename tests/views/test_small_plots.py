import io

import matplotlib
import numpy as np
import pytest

from reco_helpers import Recommender
from reco_helpers.data.catalog import Catalog
from reco_helpers.views import plot_arrows, plot_bars, plot_heat_map, plot_map


def drawn_texts(figure):
    """The figure as SVG, in which a formula would come out in pieces."""
    svg = io.StringIO()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    return svg.getvalue()


@pytest.mark.parametrize("text", ["$5_$6", r"$\oops$", "_mine"])
@pytest.mark.parametrize(
    ("plot", "places"),
    [
        (lambda t: plot_arrows({t: [1, 2]}, t, across=t, up=t), 4),
        (lambda t: plot_bars([t], {t: [1], "other": [2]}, t, t), 4),
        (lambda t: plot_heat_map([[1, 0.5], [0.5, 1]], [t, "other"], t), 3),
    ],
)
def test_text_is_drawn_as_it_was_written(plot, places, text):
    assert drawn_texts(plot(text)).count(f">{text}</text>") == places


def test_the_diagonal_takes_none_of_a_heat_maps_colour_scale():
    figure = plot_heat_map([[1, 0.4, 0.6], [0.4, 1, 0.5], [0.6, 0.5, 1]], ["a", "b", "c"])
    assert figure.axes[0].images[0].get_clim() == (0.4, 0.6)


def test_stacked_bars_grow_away_from_zero_on_both_sides():
    figure = plot_bars(["a"], {"x": [2], "y": [-1], "z": [3]}, stacked=True)
    spans = [(bar.get_x(), bar.get_width()) for bar in figure.axes[0].patches]
    assert spans == [(0, 2), (0, -1), (2, 3)]


@pytest.mark.parametrize(
    ("plot", "argument"),
    [
        (lambda: plot_arrows({"a": np.ones(384)}), "arrows"),
        (lambda: plot_bars(["a", "b"], [1]), "values"),
        (lambda: plot_heat_map(np.eye(3), ["a", "b"]), "cosines"),
    ],
)
def test_a_wrong_shape_is_refused_by_name(plot, argument):
    with pytest.raises(ValueError, match=f"{argument} must"):
        plot()


def test_thousands_of_marked_articles_leave_the_map_in_sight():
    ids = [str(n) for n in range(20_000)]
    catalog = Catalog({"id": ids, "title": ids, "text": ids})
    reco = Recommender(catalog, vectors=np.random.default_rng(0).normal(size=(len(ids), 8)))
    figure = plot_map(reco, marked={"many": ids[:4000], "few": ids[-5:]})
    rest, many, few = figure.axes[0].collections
    ink = [len(layer.get_offsets()) * layer.get_sizes()[0] for layer in (rest, many)]
    assert ink[1] < ink[0] / 2
    assert len(few.get_offsets()) == 5
    assert "600 of 4,000" in figure.legends[0].get_texts()[0].get_text()

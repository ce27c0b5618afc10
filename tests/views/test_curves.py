from itertools import combinations

import numpy as np
import pytest

from reco_helpers import Recommender, evaluate, load_catalog, load_log, sweep
from reco_helpers.views import plot_evaluation, plot_sweep


@pytest.fixture(scope="module")
def reco():
    catalog = load_catalog()
    return Recommender(catalog, vectors=np.random.default_rng(0).normal(size=(len(catalog), 8)))


@pytest.fixture(scope="module")
def log():
    whole = load_log()
    return whole.take(whole.readers < 80)


def test_the_legend_names_each_point_from_the_most_accurate_down(reco, log):
    report = evaluate({"_de 5 $ à 10 $": reco}, log)
    figure = plot_evaluation(report)
    figure.draw_without_rendering()
    frame = report.to_frame().sort_values("nDCG@10", ascending=False, kind="stable")
    names = [text.get_text().replace(r"\$", "$") for text in figure.legends[0].get_texts()]
    points = [bar[0].get_xydata()[0] for bar in figure.axes[0].containers]
    assert names == list(frame.index)
    np.testing.assert_allclose(np.array(points, float), frame[["diversity", "nDCG@10"]])


@pytest.mark.parametrize("option", ["decay", "half_life_days"])
def test_a_sweep_rings_the_chosen_value(reco, log, option):
    swept = sweep(reco, log, option)
    [axes] = plot_sweep(swept).axes
    [ring] = [line for line in axes.lines if line.get_label() == "chosen"]
    [(x, y)] = ring.get_xydata()
    assert float(axes.get_xticklabels()[list(axes.get_xticks()).index(x)].get_text()) == swept.best
    assert y == swept.to_frame()["nDCG@10"].max()


@pytest.mark.parametrize("values", [[1], [0.3, 0.97, 0.98, 0.99, 1]])
def test_crowded_lambdas_keep_the_chosen_label_and_never_overlap(reco, log, values):
    swept = sweep(reco, log, "mmr_lambda", values)
    figure = plot_sweep(swept)
    figure.draw_without_rendering()
    labels = figure.axes[0].texts
    assert swept.best in [float(label.get_text()) for label in labels]
    boxes = [label.get_window_extent() for label in labels]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))

from itertools import combinations

import numpy as np
import pytest

from reco_helpers import Recommender, evaluate, load_catalog, load_log, sweep
from reco_helpers.data.judgments import Queries
from reco_helpers.views import plot_evaluation, plot_sweep


@pytest.fixture(scope="module")
def reco():
    generator = np.random.default_rng(0)
    return Recommender(load_catalog(), lambda texts: generator.normal(size=(len(texts), 8)))


@pytest.fixture(scope="module")
def log():
    whole = load_log()
    return whole.take(whole.readers < 80)


@pytest.fixture(params=["log", "pairs", "queries"])
def truth(request, reco, log):
    some = reco.catalog.select(reco.catalog.ids[:40])
    queries = Queries(some.labels(), some.ids)
    return {"log": log, "pairs": reco.catalog.pairs("topic"), "queries": queries}[request.param]


def test_the_legend_names_each_point_from_the_most_accurate_down(reco, truth):
    report = evaluate({"_de 5 $ à 10 $": reco}, truth)
    figure = plot_evaluation(report)
    figure.draw_without_rendering()
    frame = report.to_frame().sort_values("nDCG@10", ascending=False, kind="stable")
    names = [text.get_text().replace(r"\$", "$") for text in figure.legends[0].get_texts()]
    points = [bar[0].get_xydata()[0] for bar in figure.axes[0].containers]
    assert names == list(frame.index)
    np.testing.assert_allclose(np.array(points, float), frame[["diversity", "nDCG@10"]])


@pytest.mark.parametrize(
    ("truth", "option"),
    [("log", "decay"), ("log", "half_life_days"), ("pairs", "keywords"), ("queries", "keywords")],
    indirect=["truth"],
)
def test_a_sweep_rings_the_chosen_value(reco, truth, option):
    swept = sweep(reco, truth, option)
    [axes] = plot_sweep(swept).axes
    [ring] = [line for line in axes.lines if line.get_label() == "the sweep's pick"]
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

"""Pictures of an evaluation."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reco_helpers.evaluation.report import Evaluation
from reco_helpers.evaluation.tuning import Sweep
from reco_helpers.support.vectors import Floats
from reco_helpers.views.figures import COLOURS, GREY, look, new_figure, plot_label

_DIVERSITY = "diversity within a list"
_OPTIONS = {
    "decay": "decay (0: last read only, 1: all reads alike)",
    "half_life_days": "half-life, in days",
    "keywords": "weight of the keywords (0: none, 1: the same as keywords=True)",
    "mmr_lambda": f"{_DIVERSITY} (λ is written above the bars)",
}
_LABEL_ROOM = 0.035  # of the curve's width, for each value of λ written on it


def plot_evaluation(evaluation: Evaluation) -> Figure:
    """Each recommender's accuracy, with its interval, against the diversity of its lists.

    `evaluation` is what `evaluate` gives, on a log, on related pairs or on judged queries.
    """
    figure, axes = new_figure("Accuracy against diversity", 7.5, 4.2)
    diversity, ndcg, low, high = _columns(evaluation)
    errors = np.abs([ndcg - low, high - ndcg])
    names, best_first = evaluation.to_frame().index, np.argsort(-ndcg, kind="stable").tolist()
    marks = [
        axes.errorbar(diversity[n], ndcg[n], errors[:, [n]], ls="", capsize=4, ms=8, **look(n))
        for n in best_first
    ]
    # The legend runs from top to bottom as the points do.
    labels = [plot_label(names[n], 30) for n in best_first]
    figure.legend([m[0] for m in marks], labels, loc="outside right center", frameon=False)
    _finish(axes, evaluation, _DIVERSITY)
    return figure


def plot_sweep(sweep: Sweep) -> Figure:
    """The accuracy of each value that a `sweep` tried, with a ring round the chosen one.

    For λ, accuracy is drawn against diversity, to show what the one costs in the other.
    """
    figure, axes = new_figure(sweep.advice.removesuffix("."), 7.5, 4.2)
    diversity, ndcg, low, high = _columns(sweep.evaluation)
    values, best = [f"{value:g}" for value in sweep.values], sweep.values.index(sweep.best)
    trade_off = sweep.option == "mmr_lambda"
    x = diversity if trade_off else np.array(sweep.values, float)
    if sweep.option in ("half_life_days", "keywords"):
        x = np.arange(len(x))  # evenly spaced: drawn to scale, the small values would overlap
    axes.vlines(x, low, high, color=GREY, linewidth=2)
    axes.plot(x, ndcg, **look(0))
    axes.plot(
        x[best],
        ndcg[best],
        "o",
        color=COLOURS[1],
        ms=14,
        mfc="none",
        mew=2,
        label="the sweep's pick",
    )
    if trade_off:
        floor = f"{sweep.keep:.0%} of the best"
        axes.axhline(sweep.keep * ndcg.max(), color="black", ls=":", lw=1, label=floor)
        for n in _far_enough_apart(x, first=best):
            label = axes.annotate(values[n], (x[n], high[n]), (0, 4), textcoords="offset points")
            label.set(ha="center", size=9, zorder=5, bbox={"color": "white", "pad": 1.5})
    else:
        axes.set_xticks(x, values)
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    _finish(axes, sweep.evaluation, _OPTIONS[sweep.option])
    return figure


def _columns(evaluation: Evaluation) -> list[Floats]:
    """For each recommender: its diversity, its nDCG, and the two ends of that interval."""
    frame, ndcg = evaluation.to_frame(), f"nDCG@{evaluation.k}"
    return [frame[name].to_numpy() for name in ("diversity", ndcg, f"{ndcg} low", f"{ndcg} high")]


def _far_enough_apart(x: Floats, first: int) -> list[int]:
    """The points to label, starting with `first`, so that no two labels overlap."""
    kept = [first]
    for point in reversed(range(len(x))):
        if np.abs(x[kept] - x[point]).min() > _LABEL_ROOM * np.ptp(x):
            kept.append(point)
    return kept


def _finish(axes: Axes, evaluation: Evaluation, across: str) -> None:
    """Name the axes, and say what was tested."""
    axes.margins(x=0.06, y=0.12)
    axes.set_ylim(bottom=0)  # a cropped axis would make a small gap look large
    axes.set(xlabel=across, ylabel=f"nDCG@{evaluation.k}, with its 95% interval", axisbelow=True)
    axes.grid(axis="y", color=GREY, alpha=0.3)
    axes.set_title(plot_label(evaluation.caption, 90), fontsize=9)

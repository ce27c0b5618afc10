"""Pictures of an evaluation."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from reco_helpers.evaluation.report import Evaluation
from reco_helpers.evaluation.tuning import Sweep
from reco_helpers.views.figures import COLOURS, GREY, look, new_figure, plain


def plot_evaluation(evaluation: Evaluation) -> Figure:
    """Each recommender's accuracy, with its interval, against the diversity of its lists."""
    figure, axes = new_figure("Accuracy against diversity", 8, 4.2)
    ndcg = f"nDCG@{evaluation.k}"
    marks: list[Any] = []
    for number, (_, line) in enumerate(evaluation.to_frame().iterrows()):
        error = np.abs([[line[f"{ndcg} {end}"] - line[ndcg]] for end in ("low", "high")])
        marks.append(axes.errorbar(line["diversity"], line[ndcg], error, capsize=3, **look(number)))
    names = [plain(name, 30) for name in evaluation.lists]
    figure.legend(marks, names, loc="outside right center", frameon=False)
    axes.set(xlabel="diversity within a list", ylabel=f"{ndcg}, with its 95% interval")
    axes.set_ylim(bottom=0)
    axes.set_title(plain(evaluation.caption, 90), fontsize=9)
    return figure


def plot_sweep(sweep: Sweep) -> Figure:
    """Accuracy for each value tried; for λ, against the diversity that it buys."""
    figure, axes = new_figure(sweep.advice, 7.5, 4.2)
    frame, ndcg = sweep.to_frame(), f"nDCG@{sweep.evaluation.k}"
    trade_off = sweep.option == "mmr_lambda"
    x = frame["diversity"].to_numpy() if trade_off else np.arange(len(frame))
    low, high = frame[f"{ndcg} low"], frame[f"{ndcg} high"]
    axes.fill_between(x, low, high, color=GREY, alpha=0.3, linewidth=0, label="95% interval")
    axes.plot(x, frame[ndcg], **look(0))
    best = sweep.values.index(sweep.best)
    axes.plot(x[best], frame[ndcg].iloc[best], "*", markersize=18, color=COLOURS[1], label="chosen")
    if trade_off:
        floor = sweep.keep * frame[ndcg].max()
        axes.axhline(floor, color="black", ls=":", lw=1, label=f"{sweep.keep:.0%} of the best")
        for number, (value, across, up) in enumerate(
            zip(sweep.values, x, frame[ndcg], strict=True)
        ):
            shift = (0, -17 if number % 2 else 11)  # above and below in turn, to keep them apart
            axes.annotate(
                f"λ={value:g}", (across, up), shift, textcoords="offset points", ha="center"
            )
    else:
        axes.set_xticks(x, [f"{value:g}" for value in sweep.values])
    axes.set(xlabel="diversity within a list" if trade_off else sweep.option, ylabel=ndcg)
    axes.set_ylim(bottom=0)
    axes.set_title(plain(sweep.evaluation.caption, 90), fontsize=9)
    axes.legend(frameon=False, loc="lower left")
    return figure

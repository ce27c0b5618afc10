"""Plots, live panels and their controls."""

from reco_helpers.support.tables import Table
from reco_helpers.views.controls import QueryBox, Slider, decay_slider, k_slider, lambda_slider
from reco_helpers.views.curves import plot_evaluation, plot_sweep
from reco_helpers.views.explorer import explore
from reco_helpers.views.figures import new_figure
from reco_helpers.views.maps import plot_map
from reco_helpers.views.panel import Panel
from reco_helpers.views.pickers import ArticlePicker, HistoryEditor
from reco_helpers.views.plots import plot_arrows, plot_bars, plot_heat_map

__all__ = [
    "ArticlePicker",
    "HistoryEditor",
    "Panel",
    "QueryBox",
    "Slider",
    "Table",
    "decay_slider",
    "explore",
    "k_slider",
    "lambda_slider",
    "new_figure",
    "plot_arrows",
    "plot_bars",
    "plot_evaluation",
    "plot_heat_map",
    "plot_map",
    "plot_sweep",
]

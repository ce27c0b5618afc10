"""What to show a reader of whom nothing is known (lesson 6)."""

from typing import NamedTuple

from reco_helpers.support.arguments import fraction
from reco_helpers.support.vectors import Floats, Rows

SPREAD_LAMBDA = 0.3  # with no log either, variety matters most


class ColdStart(NamedTuple):
    """A score for each article, the λ to pick them with, and what to tell the user."""

    signal: str
    scores: Floats
    mmr_lambda: float
    note: str


def the_most_read(readers: Rows, simulated: bool, mmr_lambda: float) -> ColdStart:
    who = " by simulated readers" if simulated else ""
    note = f"Cold start: with no history, these are the most read{who}."
    return ColdStart("most read", readers / readers.max(), mmr_lambda, note)


def a_spread(typicality: Floats, mmr_lambda: float) -> ColdStart:
    """Articles that are typical of the catalog, and unlike each other."""
    note = "Cold start: with no history, this is a spread over the catalog."
    low_lambda = min(fraction("mmr_lambda", mmr_lambda), SPREAD_LAMBDA)
    return ColdStart("embeddings", typicality, low_lambda, note)

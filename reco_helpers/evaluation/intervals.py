"""How much would a figure move with other readers? The bootstrap answers by redrawing them.

Redrawing alone is too sure of itself with few readers: if two out of two got a hit, so does every
redraw. So each end of an interval counts one more reader, whose result is the worst possible for
the low end and the best possible for the high end. Two hits out of two then give [0.16, 1]. With
hundreds of readers, that one makes almost no difference.
"""

from typing import NamedTuple

import numpy as np

from reco_helpers.evaluation.metrics import coverage
from reco_helpers.support.vectors import Floats, Rows

DRAWS = 1000


class Estimate(NamedTuple):
    """A figure, and its 95% interval."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        return f"{self.value:z.3f} [{self.low:z.3f}, {self.high:z.3f}]"


def redraw(readers: int, seed: int) -> Floats:
    """A line for each redraw, with each reader's share of it. The last is the imagined reader's.

    The shares vary smoothly rather than in whole readers, which is called the Bayesian bootstrap.
    """
    weights = np.random.default_rng(seed).standard_exponential((DRAWS, readers + 1), np.float32)
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def mean_estimate(values: Floats, shares: Floats, worst: float = 0, best: float = 1) -> Estimate:
    """The mean of one value for each reader, where a value can go from `worst` to `best`."""
    real, one_more = shares[:, :-1] @ values.astype(np.float32), shares[:, -1]
    low = np.percentile(real + one_more * min(worst, values.min()), 2.5)
    high = np.percentile(real + one_more * max(best, values.max()), 97.5)
    mean = float(values.mean())
    return Estimate(mean, min(float(low), mean), max(float(high), mean))


def coverage_estimate(lists: Rows, catalog_size: int, seed: int) -> Estimate:
    """A redraw repeats readers, so it always covers less than the real lists do.

    We keep the spread of the redraws and centre it on the real figure. The interval is at least
    as wide as what one more list, or one fewer, adds on average.
    """
    value = coverage(lists, catalog_size)
    # Numbered from 0 up, the rows are quick to count however large the catalog is.
    renumbered = np.where(lists < 0, -1, np.unique(lists, return_inverse=True)[1])
    samples = np.random.default_rng(seed).integers(len(lists), size=(200, len(lists)))
    redrawn = np.array([coverage(renumbered[each], catalog_size) for each in samples])
    below, above = np.percentile(redrawn - redrawn.mean(), [2.5, 97.5]).tolist()
    one_list = value / len(lists)
    return Estimate(
        value, max(value + min(below, -one_list), 0), min(value + max(above, one_list), 1)
    )

"""How much would a figure move with other readers? The bootstrap answers by redrawing them."""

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


def redraw(readers: int, seed: int) -> Rows:
    """Many samples of the readers, drawn with replacement: one sample on each line."""
    return np.random.default_rng(seed).integers(readers, size=(DRAWS, readers))


def mean_estimate(values: Floats, samples: Rows) -> Estimate:
    """The mean of one value for each reader."""
    low, high = np.percentile(values[samples].mean(axis=1), [2.5, 97.5])
    return Estimate(float(values.mean()), float(low), float(high))


def coverage_estimate(lists: Rows, catalog_size: int, samples: Rows) -> Estimate:
    """A redrawn sample repeats readers, so it always covers less than the real one. We keep the
    spread of the redrawn coverages, and centre it on the real figure."""
    value = coverage(lists, catalog_size)
    # Numbered from 0 up, the rows are quick to count however large the catalog is.
    renumbered = np.where(lists < 0, -1, np.unique(lists, return_inverse=True)[1])
    redrawn = np.array([coverage(renumbered[each], catalog_size) for each in samples[:200]])
    low, high = np.percentile(redrawn - redrawn.mean() + value, [2.5, 97.5]).clip(0, 1)
    return Estimate(value, float(low), float(high))

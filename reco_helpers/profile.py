"""From a reading history to a taste: how much each read weighs. Arrays in, arrays out.

Reads always come oldest first.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from reco_helpers.support.vectors import Floats, Rows


def recency_weights(count: int, decay: float) -> Floats:
    """The last read weighs 1, and each step back multiplies the weight by `decay`.

    >>> recency_weights(3, decay=0.5).tolist()
    [0.25, 0.5, 1.0]
    """
    return decay ** np.arange(count - 1, -1, -1, dtype=np.float64)


def half_life_weights(times: NDArray[np.datetime64], half_life_days: float) -> Floats:
    """The last read weighs 1, and the weight halves for each `half_life_days` before it.

    Counting from today would multiply every weight by one number, and give the same profile.
    """
    age_in_days: Floats = (times[-1] - times) / np.timedelta64(1, "D")
    return 0.5 ** (age_in_days / half_life_days)


class Taste(NamedTuple):
    """Some reads, what each weighs, and their `profile`: the weighted sum, of length 1."""

    rows: Rows
    weights: Floats
    profile: Floats


def taste_of(vectors: Floats, rows: Rows, weights: Floats) -> Taste:
    """The weighted mean of `vectors[rows]`, scaled back to unit length."""
    weights = weights.astype(vectors.dtype)
    total = weights @ vectors[rows]
    length = float(total @ total) ** 0.5
    if length < 1e-6:  # reads that cancel out point nowhere, so the last one stands alone
        return taste_of_one(vectors, rows[-1])
    return Taste(rows, weights / length, total / length)


def taste_of_one(vectors: Floats, row: int) -> Taste:
    return Taste(np.array([row]), np.ones(1, vectors.dtype), vectors[row])


def split_interests(vectors: Floats, count: int) -> list[Rows]:
    """The places of the reads in up to `count` groups (k-means), the latest read's group first."""
    # Start from the latest read, then from whichever read is least like the starts so far.
    centres = vectors[-1:]
    while len(centres) < min(count, len(vectors)):
        centres = np.vstack([centres, vectors[(vectors @ centres.T).max(axis=1).argmin()]])
    for _ in range(10):  # a history is short, and its groups settle in two or three rounds
        nearest = (vectors @ centres.T).argmax(axis=1)
        groups = [np.flatnonzero(nearest == group) for group in np.unique(nearest)]
        centres = np.array([taste_of(vectors, g, np.ones(len(g))).profile for g in groups])
    return sorted(groups, key=lambda group: -group[-1])

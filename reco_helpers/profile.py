"""From a reading history to a profile: how much each read weighs, and their weighted mean.

Reads always come oldest first.
"""

from typing import NamedTuple

import numpy as np

from reco_helpers.data.history import History
from reco_helpers.support.arguments import fraction, number, whole_number
from reco_helpers.support.vectors import Floats, Rows, Times

QUERY_SHARE = 0.5  # a query that is mixed with a history counts as much as the whole history
DISLIKE_WEIGHT = 0.5  # dislikes push half as hard as reads pull


def recency_weights(count: int, decay: float) -> Floats:
    """The last read weighs 1, and each step back multiplies the weight by `decay` (lesson 3).

    >>> recency_weights(3, decay=0.5).tolist()
    [0.25, 0.5, 1.0]
    """
    return decay ** np.arange(count - 1, -1, -1, dtype=np.float64)


def half_life_weights(times: Times, half_life_days: float) -> Floats:
    """The last read weighs 1, and the weight halves for each `half_life_days` before it (lesson 8).

    Counting from today would multiply every weight by one number, and give the same profile.
    """
    age_in_days: Floats = (times.max() - times) / np.timedelta64(1, "D")
    return 0.5 ** (age_in_days / half_life_days)


def read_weights(reads: History, decay: float, half_life_days: float | None) -> Floats:
    """What each read weighs: by its age if there is a half-life, and else by its steps back."""
    if half_life_days is None:
        return recency_weights(len(reads.rows), decay)
    if reads.times is None:
        raise ValueError(
            "half_life_days needs the time of each read: a history of (id, time) pairs, "
            "such as [('a1', '2026-06-01')], or a log with times."
        )
    return half_life_weights(reads.times, half_life_days)


class Profile(NamedTuple):
    """A profile's `vector`, with the catalog `rows` that it was made from and their `weights`."""

    vector: Floats
    rows: Rows
    weights: Floats  # scaled so that `weights @ vectors[rows]` is exactly `vector`


def profile_of(vectors: Floats, rows: Rows, weights: Floats) -> Profile:
    """The weighted sum of the reads' vectors, scaled to length 1 (lesson 3)."""
    weights = weights.astype(vectors.dtype)
    total = weights @ vectors[rows]
    length = float(total @ total) ** 0.5
    if length < 1e-6:  # reads that cancel out point nowhere, so the last one stands alone
        return profile_of_one(vectors, rows[-1])
    return Profile(total / length, rows, weights / length)


def profile_of_one(vectors: Floats, row: int) -> Profile:
    """The profile of someone who has read this article alone: its own vector."""
    return Profile(vectors[row], np.array([row]), np.ones(1, vectors.dtype))


def mean_profile(vectors: Floats, rows: Rows) -> Profile:
    """The profile of reads that all weigh the same."""
    return profile_of(vectors, rows, np.ones(len(rows)))


def mixed(from_history: Floats, from_query: Floats) -> Floats:
    """The scores for a reader who also asks for something (lesson 8)."""
    return (1 - QUERY_SHARE) * from_history + QUERY_SHARE * from_query


def pushed_away(pull: Floats, push: Floats, dislikes: Rows) -> Floats:
    """The scores less a part of those for the dislikes, which are excluded too (lesson 8)."""
    scores = pull - DISLIKE_WEIGHT * push
    scores[dislikes] = -np.inf
    return scores


def check_recency(decay: float, half_life_days: float | None, interests: int) -> None:
    fraction("decay", decay)
    whole_number("interests", interests, minimum=1)
    if half_life_days is not None:
        number("half_life_days", half_life_days, above=0)

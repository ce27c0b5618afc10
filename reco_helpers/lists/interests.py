"""A reader with several interests: a list for each, and places shared between them (lesson 8)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from reco_helpers.data.history import History
from reco_helpers.profile import Profile, mean_profile, profile_of, read_weights
from reco_helpers.support.vectors import Floats, Rows


class Interests(NamedTuple):
    """A profile for each interest, the latest read's first, and what each interest weighs."""

    profiles: list[Profile]
    weights: list[float]


def split_interests(
    reads: History, vectors: Floats, count: int, decay: float, half_life_days: float | None
) -> Interests:
    """Sort the reads into up to `count` groups of similar ones. A group weighs as its reads do."""

    def profile(part: History) -> Profile:
        return profile_of(vectors, part.rows, read_weights(part, decay, half_life_days))

    if count == 1:
        return Interests([profile(reads)], [1.0])
    groups = _k_means(vectors[reads.rows], count)
    weights = read_weights(reads, decay, half_life_days)
    if half_life_days is None:
        # With two interests, reads fade two by two: ..., 0.5, 0.5, 1, 1. Otherwise, someone who
        # alternates between two subjects would seem to prefer whichever came last.
        weights = weights.repeat(len(groups))[-len(weights) :]
    profiles = [profile(reads.take(group)) for group in groups]
    return Interests(profiles, [weights[group].sum() for group in groups])


def share_places(lists: Sequence[Rows], weights: Sequence[float], k: int) -> list[tuple[int, int]]:
    """Merge the interests' lists, with places in proportion to their weights, and no repeat.

    Each pick is an interest's number and a place in its list. As with seats in an election (the
    Sainte-Laguë method), the next goes to the highest weight / (2 × places won so far + 1).
    """
    waiting = [list(enumerate(rows.tolist()))[::-1] for rows in lists]  # the best is at the end
    for interest, weight in enumerate(weights):
        if weight * 2 * k < max(weights):  # too light for a place, even if the others run short
            waiting[interest] = []
    won = [0] * len(lists)
    picks: dict[int, tuple[int, int]] = {}
    while len(picks) < k and any(waiting):
        claims = {i: weights[i] / (2 * won[i] + 1) for i in range(len(lists)) if waiting[i]}
        interest = max(claims, key=claims.__getitem__)
        place, row = waiting[interest].pop()
        if row not in picks:
            picks[row] = interest, place
            won[interest] += 1
    return list(picks.values())


def _k_means(vectors: Floats, count: int) -> list[Rows]:
    # Start from the latest read, then from whichever read is least like the starts so far.
    centres = vectors[-1:]
    while len(centres) < min(count, len(vectors)):
        centres = np.vstack([centres, vectors[(vectors @ centres.T).max(axis=1).argmin()]])
    for _ in range(10):  # a history is short, and its groups settle in two or three rounds
        nearest = (vectors @ centres.T).argmax(axis=1)
        groups = [np.flatnonzero(nearest == group) for group in np.unique(nearest)]
        before, centres = centres, np.array([mean_profile(vectors, g).vector for g in groups])
        if np.array_equal(before, centres):
            break
    return sorted(groups, key=lambda group: -group[-1])

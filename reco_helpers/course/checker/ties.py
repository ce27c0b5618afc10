"""For exercises whose text doesn't say who wins a tie: every result that could come out."""

from collections.abc import Callable
from typing import Any

import numpy as np

from reco_helpers.course.checker.exercise import Floats


class OneOf(list[Any]):
    """Several results, any of which will do."""


def tied_for_best(values: Floats) -> list[int]:
    """The rows with the highest value, or so near it that rounding could make them win."""
    return [int(row) for row in np.flatnonzero(values >= values.max() - 1e-5)]


def every_picking(values_after: Callable[[list[int]], Floats], count: int) -> list[list[int]]:
    """Each way to pick the best row `count` times. `values_after(picks)` values the next pick."""
    ways: list[list[int]] = [[]]
    for _ in range(count):
        ways = [[*picks, row] for picks in ways for row in tied_for_best(values_after(picks))]
    return ways


def every_ranking(scores: Floats, k: int) -> list[list[int]]:
    """Each list of the k best rows, best first, that some order of the ties would give."""

    def unpicked(picks: list[int]) -> Floats:
        left = scores.copy()
        left[picks] = -np.inf
        return left

    return every_picking(unpicked, min(k, len(scores)))

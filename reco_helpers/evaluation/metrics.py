"""How good are the lists? `lists` has a line of catalog rows for each case, padded with -1.

A case is whoever or whatever a list was made for: a reader, an article or a query.
"""

from typing import Any, NamedTuple

import numpy as np

from reco_helpers.support.vectors import Floats, Rows


class RightAnswers(NamedTuple):
    """The article in `rows[i]` is a right answer for the case `cases[i]`.

    The cases come in order, and each has at least one.
    """

    cases: Rows
    rows: Rows


def hits(lists: Rows, right: RightAnswers) -> Floats:
    """For each case, 1 if a right answer is in its list, else 0."""
    found: Floats = _is_right(lists, right).any(axis=1).astype(float)
    return found


def ndcg(lists: Rows, right: RightAnswers) -> Floats:
    """Like a hit, but worth 1 / log2(1 + rank): 1 at rank 1, 0.63 at rank 2, 0.29 at rank 10.

    With several right answers, their worths are added, and divided by what a perfect list gets.
    """
    worth = 1 / np.log2(1 + np.arange(1, lists.shape[1] + 1))
    perfect = worth.cumsum()[np.bincount(right.cases).clip(max=len(worth)) - 1]
    gains: Floats = _is_right(lists, right) @ worth / perfect
    return gains


def _is_right(lists: Rows, right: RightAnswers) -> Any:
    """For each place of each list, whether it holds a right answer."""
    if len(right.cases) == len(lists):  # just one answer for each case
        return lists == right.rows[:, None]
    answers = np.split(right.rows, np.cumsum(np.bincount(right.cases))[:-1])
    return np.array([np.isin(*each) for each in zip(lists, answers, strict=True)])


def coverage(lists: Rows, catalog_size: int) -> float:
    """The share of the catalog that appears in at least one list."""
    return np.count_nonzero(np.bincount(lists[lists >= 0])) / catalog_size

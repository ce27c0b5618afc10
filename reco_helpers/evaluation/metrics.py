"""How good are the lists? `lists` has a line of catalog rows for each case, padded with -1.

A case is whoever or whatever a list was made for: a reader, an article or a query.
"""

from typing import NamedTuple

import numpy as np

from reco_helpers.support.vectors import Floats, Rows


class RightAnswers(NamedTuple):
    """The article in `rows[i]` is a right answer for the case `cases[i]`. Every case has one."""

    cases: Rows
    rows: Rows


def hits(lists: Rows, right: RightAnswers) -> Floats:
    """For each case, 1 if a right answer is in its list, else 0."""
    found = (lists[right.cases] == right.rows[:, None]).any(axis=1)
    return (np.bincount(right.cases, found) > 0).astype(float)


def ndcg(lists: Rows, right: RightAnswers) -> Floats:
    """Like a hit, but worth 1 / log2(1 + rank): 1 at rank 1, 0.63 at rank 2, 0.29 at rank 10.

    With several right answers, their worths are added, and divided by what a perfect list gets.
    """
    worth = 1 / np.log2(1 + np.arange(1, lists.shape[1] + 1))
    gains = np.bincount(right.cases, (lists[right.cases] == right.rows[:, None]) @ worth)
    perfect: Floats = worth.cumsum()[np.bincount(right.cases).clip(max=len(worth)) - 1]
    return gains / perfect


def coverage(lists: Rows, catalog_size: int) -> float:
    """The share of the catalog that appears in at least one list."""
    return np.count_nonzero(np.bincount(lists[lists >= 0])) / catalog_size

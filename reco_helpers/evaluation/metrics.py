"""How good are the lists? `lists` has one line of catalog rows for each reader, padded with -1."""

import numpy as np

from reco_helpers.support.vectors import Floats, Rows


def hits(lists: Rows, held_out: Rows) -> Floats:
    """For each reader, 1 if the held-out article is in the list, else 0."""
    found: Floats = (lists == held_out[:, None]).any(axis=1).astype(float)
    return found


def ndcg(lists: Rows, held_out: Rows) -> Floats:
    """Like a hit, but worth 1 / log2(1 + rank): 1 at rank 1, 0.63 at rank 2, 0.29 at rank 10."""
    worth = 1 / np.log2(1 + np.arange(1, lists.shape[1] + 1))
    gains: Floats = (lists == held_out[:, None]) @ worth
    return gains


def coverage(lists: Rows, catalog_size: int) -> float:
    """The share of the catalog that appears in at least one list."""
    return np.count_nonzero(np.bincount(lists[lists >= 0])) / catalog_size

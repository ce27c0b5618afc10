"""From one score for each article to a short list: top-k and MMR.

These functions take arrays, and return row numbers. A score of minus infinity means "not a
candidate", and equal scores keep the order of the rows.
"""

import numpy as np
from numpy.typing import ArrayLike

from reco_helpers.lists.pooled_mmr import pooled_mmr, worth_pooling
from reco_helpers.support.arguments import fraction, whole_number
from reco_helpers.support.vectors import Floats, Rows, UnitVectors, as_scores, as_unit_vectors


def top_k(scores: ArrayLike, k: int) -> Rows:
    """The rows of the `k` highest scores, best first; fewer if there are fewer candidates.

    >>> top_k([0.2, 0.9, 0.5], k=2).tolist()
    [1, 2]
    """
    scores, k = as_scores("scores", scores), whole_number("k", k)
    # Finding the kth highest score is much quicker than sorting, so sort only what reaches it.
    kth = -np.partition(-scores, k - 1)[k - 1] if 0 < k < len(scores) else -np.inf
    rows = (scores >= kth if kth > -np.inf else scores > -np.inf).nonzero()[0]
    return rows[(-scores[rows]).argsort(kind="stable")[:k]]


def mmr(
    unit_vectors: ArrayLike | UnitVectors, relevance: ArrayLike, k: int, *, mmr_lambda: float = 0.7
) -> Rows:
    """Maximal marginal relevance: `k` rows that are relevant and unlike each other (lesson 5).

    `unit_vectors` has a row for each article, and `relevance` a score for each. `mmr_lambda`, or
    λ, is the weight of relevance: lower it for a more diverse list. The rows come in the order
    picked. A vector of another length is scaled to length 1, and one with no direction is refused.
    A recommender wraps its vectors in `UnitVectors`, to say that they need no such check.

    >>> mmr([[1, 0], [1, 0], [0, 1]], [0.9, 0.8, 0.6], k=2).tolist()
    [0, 2]
    """
    relevance, mmr_lambda = as_scores("relevance", relevance), fraction("mmr_lambda", mmr_lambda)
    vectors = as_unit_vectors(unit_vectors, len(relevance))
    if mmr_lambda == 1:  # redundancy costs nothing
        return top_k(relevance, k)

    def mmr_values(relevance: Floats, redundancy: Floats) -> Floats:
        return mmr_lambda * relevance - (1 - mmr_lambda) * redundancy

    candidate = relevance > -np.inf
    k = min(whole_number("k", k), int(np.count_nonzero(candidate)))
    picks = [int(relevance.argmax())] if k else []  # the first pick has nothing to repeat
    relevance = np.where(candidate, relevance, 0)  # at λ = 0, infinity would give NaN
    if worth_pooling(vectors, k):  # the same picks as below, found faster in a large catalog
        return pooled_mmr(vectors, relevance, candidate, picks[0], k, mmr_values)

    # Redundancy is the highest cosine with any pick. The lesson computes them all again each time,
    # but only the latest pick can have raised it.
    redundancy = np.full(len(vectors), -np.inf, vectors.dtype)
    while len(picks) < k:
        candidate[picks[-1]] = False  # never the same article twice
        redundancy = np.maximum(redundancy, vectors @ vectors[picks[-1]])
        values = np.where(candidate, mmr_values(relevance, redundancy), -np.inf)
        picks.append(int(values.argmax()))
    return np.array(picks, np.intp)


def diversity(lists: Rows, vectors: Floats) -> Floats:
    """For each list, 1 minus the mean cosine between two of its articles (lesson 5).

    `lists` has a line of row numbers for each list, where -1 is an empty place. A list of fewer
    than two articles has a diversity of 0.
    """
    total = np.zeros((len(lists), vectors.shape[1]), vectors.dtype)
    for rows in lists.T:
        np.add(total, vectors[rows], out=total, where=rows[:, None] >= 0)
    size = (lists >= 0).sum(axis=1)
    # The squared length of the sum counts each pair's cosine twice, and 1 for each article.
    mean_cosine = (np.vecdot(total, total) - size) / np.maximum(size * (size - 1), 1)
    return np.where(size > 1, 1 - mean_cosine, 0)

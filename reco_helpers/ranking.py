"""From one score for each article to a short list: top-k and MMR.

Arrays in, row numbers out. A score of minus infinity means "not a candidate", and equal
scores keep row order.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from reco_helpers.support.arguments import fraction, whole_number
from reco_helpers.support.vectors import Floats, Rows, unit_rows

# With fewer rows, or fewer multiplications to skip, a pool costs more time than it saves.
_POOL_ROWS, _POOL_WORK = 2000, 15_000_000


def top_k(scores: ArrayLike, k: int) -> Rows:
    """The rows of the `k` highest scores, best first; fewer if there are fewer candidates.

    >>> top_k([0.2, 0.9, 0.5], k=2).tolist()
    [1, 2]
    """
    return best_rows(_as_scores("scores", scores), whole_number("k", k))


def mmr(unit_vectors: ArrayLike, relevance: ArrayLike, k: int, *, mmr_lambda: float = 0.7) -> Rows:
    """Maximal marginal relevance: `k` rows that are relevant and unlike each other.

    The first pick is the most relevant. Each later pick maximises
    `mmr_lambda * relevance - (1 - mmr_lambda) * (highest cosine with the picks so far)`,
    so `mmr_lambda=1` is plain top-k. Rows come in the order picked.

    >>> mmr([[1, 0], [1, 0], [0, 1]], [0.9, 0.8, 0.6], k=2).tolist()
    [0, 2]
    """
    scores = _as_scores("relevance", relevance)
    vectors = _as_unit_vectors(unit_vectors, len(scores))
    return pick_rows(vectors, scores, whole_number("k", k), fraction("mmr_lambda", mmr_lambda))


def best_rows(scores: Floats, k: int) -> Rows:
    """`top_k`, for arguments that are already checked."""
    # Sorting everything is wasteful: find a score that k rows reach, and sort only what does.
    # With many scores, deal them into piles, and look only at the best of each pile.
    piles = 256 + 8 * k
    tops = scores
    if len(scores) > 16 * piles:
        tops = scores[: len(scores) // piles * piles].reshape(-1, piles).max(axis=0)
    floor = np.partition(tops, -k)[-k] if 0 < k < len(tops) else -np.inf
    rows = (scores >= floor if floor > -np.inf else scores > floor).nonzero()[0]
    return rows[(-scores[rows]).argsort(kind="stable")[:k]]


def pick_rows(vectors: Floats, relevance: Floats, k: int, mmr_lambda: float) -> Rows:
    """`mmr`, for arguments that are already checked."""
    if mmr_lambda == 1 or k <= 1:
        return best_rows(relevance, k)
    candidate = relevance > -np.inf
    k = min(k, int(np.count_nonzero(candidate)))
    if k == 0:
        return np.empty(0, np.intp)
    gain = np.multiply(mmr_lambda, relevance, out=relevance.copy(), where=candidate)
    first = int(relevance.argmax())
    gain[first] = -np.inf
    redundancy = vectors @ vectors[first]
    large = len(vectors) >= _POOL_ROWS and (k - 3) * vectors.size >= _POOL_WORK
    loop = _pooled_picks if large else greedy_picks
    later = loop(vectors, gain, redundancy, 1 - mmr_lambda)
    return np.array([first, *(next(later)[0] for _ in range(k - 1))], np.intp)


def greedy_picks(
    vectors: Floats, gain: Floats, redundancy: Floats, penalty: float
) -> Iterator[tuple[int, float]]:
    """The MMR loop: yields each next pick with its score. `gain` is λ × relevance, and
    `penalty` is 1 - λ. It updates `gain` and `redundancy` in place."""
    while True:
        scores = gain - penalty * redundancy
        pick = int(scores.argmax())
        yield pick, scores[pick]
        gain[pick] = -np.inf  # never twice
        np.maximum(redundancy, vectors @ vectors[pick], out=redundancy)


def _pooled_picks(
    vectors: Floats, gain: Floats, redundancy: Floats, penalty: float
) -> Iterator[tuple[int, float]]:
    """The same picks as `greedy_picks`, with most of the work done on a small pool.

    Redundancy only grows, so a candidate's score only falls: its last known score is a
    ceiling. While the pool's winner beats every ceiling outside the pool, it is the true winner.
    """
    size = len(vectors) // 64 + 1
    while True:
        ceilings = gain - penalty * redundancy
        best_outside = np.partition(ceilings, -size)[-size]
        inside = ceilings > best_outside
        inside[ceilings.argmax()] = True  # ceilings are exact for now, so this is the next pick
        pool = inside.nonzero()[0]  # in row order, so that ties go the same way
        picks: list[int] = []
        for place, score in greedy_picks(vectors[pool], gain[pool], redundancy[pool], penalty):
            if picks and score <= best_outside:
                break
            picks.append(int(pool[place]))
            yield picks[-1], score
        # The pool has run dry: bring every ceiling up to date, then draw a new one.
        gain[picks] = -np.inf
        together = len(picks) > 5  # one matrix product costs about five products with a vector
        for cosines in vectors[picks] @ vectors.T if together else map(vectors.dot, vectors[picks]):
            np.maximum(redundancy, cosines, out=redundancy)


def diversity(lists: Rows, vectors: Floats) -> Floats:
    """For each line of rows (-1: none), 1 - the mean cosine between two of them; 0 for one."""
    total = np.zeros((len(lists), vectors.shape[1]), vectors.dtype)
    for rows in lists.T:
        np.add(total, vectors[rows], out=total, where=rows[:, None] >= 0)
    size = (lists >= 0).sum(axis=1)
    # The squared length of the sum counts each pair's cosine twice, and 1 for each article.
    mean_cosine = (np.vecdot(total, total) - size) / np.maximum(size * (size - 1), 1)
    return np.where(size > 1, 1 - mean_cosine, 0)


def _as_scores(name: str, values: ArrayLike) -> Floats:
    scores = np.asarray(values)
    if scores.ndim != 1:
        raise ValueError(f"{name} must be one number for each row, but has shape {scores.shape}.")
    if scores.dtype.kind != "f":
        scores = scores.astype(np.float64)
    if len(scores) and not scores.max() < np.inf:
        raise ValueError(f"{name} holds NaN or +inf, at row {np.argmin(scores < np.inf)}.")
    return scores


def _as_unit_vectors(values: ArrayLike, count: int) -> Floats:
    vectors = np.asarray(values)
    if vectors.ndim != 2 or len(vectors) != count:
        raise ValueError(
            f"unit_vectors must have one row for each of the {count} relevance scores, "
            f"but has shape {vectors.shape}."
        )
    # Measuring every row would cost as much as the search. A sample catches raw embeddings.
    sample = vectors[:: count // 8 + 1]
    if vectors.dtype.kind == "f" and (abs(np.vecdot(sample, sample) - 1) < 1e-3).all():
        return vectors
    return unit_rows(vectors, count, lambda row: f"row {row} of unit_vectors")

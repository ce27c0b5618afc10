"""MMR's exact picks in a large catalog, with most of the work done on a small pool.

Each pick can only raise a candidate's redundancy, so its MMR value can only fall. The value that
it had a few picks ago is therefore a ceiling. We keep only the best candidates up to date. As long
as their winner beats every ceiling outside that pool, it is the true winner.
"""

from collections.abc import Callable

import numpy as np

from reco_helpers.support.vectors import Floats, Mask, Rows

POOL_SHARE = 1 / 64  # of the catalog


def worth_pooling(vectors: Floats, k: int) -> bool:
    """Whether a pool would skip enough multiplications to pay for itself."""
    return len(vectors) >= 2000 and (k - 3) * vectors.size >= 15_000_000


def pooled_mmr(
    vectors: Floats,
    relevance: Floats,
    candidate: Mask,
    first_pick: int,
    k: int,
    mmr_values: Callable[[Floats, Floats], Floats],
) -> Rows:
    """`k` picks among the rows that `candidate` marks. `mmr_values` is MMR's formula."""
    picks, latest = [first_pick], [first_pick]
    candidate, redundancy = candidate.copy(), np.full(len(vectors), -np.inf, vectors.dtype)
    size = int(POOL_SHARE * len(vectors))
    while len(picks) < k:
        # Bring the whole catalog up to date with the latest picks, and draw a pool from it.
        candidate[latest] = False
        redundancy = np.maximum(redundancy, _highest_cosine(vectors, latest))
        ceilings = np.where(candidate, mmr_values(relevance, redundancy), -np.inf)
        best_outside = -np.partition(-ceilings, size)[size]
        latest = [int(ceilings.argmax())]  # for now, the ceilings are the true values
        pool = np.flatnonzero(ceilings > best_outside)  # in row order, which settles ties

        pool_vectors, pool_relevance = vectors[pool], relevance[pool]
        pool_redundancy, left = redundancy[pool], np.ones(len(pool), bool)
        while len(pool) and len(picks) + len(latest) < k:
            left &= pool != latest[-1]
            pool_redundancy = np.maximum(pool_redundancy, pool_vectors @ vectors[latest[-1]])
            values = np.where(left, mmr_values(pool_relevance, pool_redundancy), -np.inf)
            if values.max() <= best_outside:
                break
            latest.append(int(pool[values.argmax()]))
        picks += latest
    return np.array(picks, np.intp)


def _highest_cosine(vectors: Floats, rows: list[int]) -> Floats:
    # One product with a matrix costs about as much as five products with a vector.
    cosines = vectors[rows] @ vectors.T if len(rows) > 5 else [vectors @ vectors[r] for r in rows]
    highest: Floats = np.max(cosines, axis=0)
    return highest

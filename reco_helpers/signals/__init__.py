"""Evidence other than the plain cosine: keywords, co-reading and whitened cosines (lesson 9).

Each signal has a method `of_reads(reads, among)`. `reads` is a sparse table of weights, with a
line for each reader and a column for each article of the catalog. The scores have a line for each
reader too, and a column for each of the rows `among` (None: the whole catalog).

A score is always a weighted sum over the reads. That is why each read's part can be given exactly.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from reco_helpers.profile import Profile


def read_shares(profiles: Sequence[Profile], catalog_size: int) -> Any:
    """The table `reads`, with a line for each profile, whose weights add up to 1."""
    from scipy.sparse import csr_array

    shares = np.concatenate([each.weights / each.weights.sum() for each in profiles])
    rows = np.concatenate([each.rows for each in profiles], dtype=np.int32)
    starts = np.cumsum([0, *(len(each.rows) for each in profiles)], dtype=np.int32)
    return csr_array((shares, rows, starts), shape=(len(profiles), catalog_size))


def each_read_apart(profile: Profile, catalog_size: int) -> Any:
    """The same for one profile, but with each of its reads on a line of its own."""
    from scipy.sparse import csr_array

    together, count = read_shares([profile], catalog_size), len(profile.rows)
    starts = np.arange(count + 1, dtype=np.int32)
    return csr_array((together.data, together.indices, starts), shape=(count, catalog_size))

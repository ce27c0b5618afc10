"""Scores from behaviour: what other readers read next (lessons 6 and 9)."""

from typing import Any

import numpy as np
from scipy import sparse

from reco_helpers.data.log import Log
from reco_helpers.support.vectors import Floats, Rows

WINDOW = 5  # a read is linked to the next five: the nth of them counts 1/n
BACKWARDS = 0.4  # what came before a read says less than what came after
PAUSE, AFTER_A_PAUSE = np.timedelta64(1, "h"), 0.3  # a read in a later sitting says less too
SHRINKAGE = 5  # added to each article's total, so that one reader's step isn't a certainty


class CoReading:
    """Links between articles, from a log that `Log.within` has aligned with the catalog.

    `readers` counts each article's readers, apart from those who disliked it. `unread` marks the
    articles that nobody has opened at all.
    """

    def __init__(self, log: Log) -> None:
        reads, size = log.liked().first_reads(), len(log.article_ids)
        self.readers: Rows = np.bincount(reads.articles, minlength=size)
        self.unread = np.bincount(log.articles, minlength=size) == 0
        forwards = sum(_links(reads, step) for step in range(1, WINDOW + 1))
        links: Any = sparse.csr_array(forwards)
        links = (links + BACKWARDS * links.T).tocsr()
        total = links.sum(axis=1)
        # The chance of going from one article to another. Its square root lets several
        # modest links outweigh one strong one.
        links.data = np.sqrt(links.data / np.repeat(total + SHRINKAGE, np.diff(links.indptr)))
        self._links = links

    def of_reads(self, reads: Any, among: Rows | None = None) -> Floats:
        """The weighted sum of the links from the reads to each article; 0 where there is none."""
        links = self._links if among is None else self._links[:, among]
        return np.asarray((reads @ links).toarray())


def _links(reads: Log, step: int) -> Any:
    """How often each article was followed by each other, `step` reads later."""
    first = np.flatnonzero(reads.readers[:-step] == reads.readers[step:])
    strength = np.full(len(first), 1 / step, np.float32)
    if reads.times is not None:
        strength[reads.times[first + step] - reads.times[first] > PAUSE] *= AFTER_A_PAUSE
    pairs = reads.articles[first].astype(np.int32), reads.articles[first + step].astype(np.int32)
    return sparse.csr_array((strength, pairs), shape=(len(reads.article_ids),) * 2)

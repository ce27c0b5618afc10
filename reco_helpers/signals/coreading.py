"""Scores from behaviour: what other readers read next."""

from typing import Any

import numpy as np
from scipy import sparse

from reco_helpers.data.log import Log
from reco_helpers.support.vectors import Floats, Rows

WINDOW = 5  # a read is linked to the next five: the nth of them counts 1/n
BACKWARDS = 0.4  # what came before a read says less than what came after
PAUSE, AFTER_A_PAUSE = np.timedelta64(1, "h"), 0.3  # and another sitting less than the same one
DOUBT = 5  # imagined readers who went nowhere, so that a single real one isn't a certainty


class CoReading:
    """Links between articles, from a log that `Log.within` has aligned with the catalog."""

    def __init__(self, log: Log) -> None:
        reads = log.first_reads()
        size = len(log.article_ids)
        self.readers: Rows = np.bincount(reads.articles, minlength=size)
        self.has_unread = not self.readers.all()
        forwards = sum(_links(reads, step) for step in range(1, WINDOW + 1))
        links: Any = sparse.csr_array(forwards)
        links = (links + BACKWARDS * links.T).tocsr()
        total = links.sum(axis=1)
        # The chance of going from one article to another. Its square root lets several
        # modest links outweigh one strong one.
        links.data = np.sqrt(links.data / np.repeat(total + DOUBT, np.diff(links.indptr)))
        self._links = links

    def of_reads(self, rows: Rows, weights: Floats, among: Rows | None = None) -> Floats:
        """The weighted sum of the links from the reads to each article; 0 where there is none."""
        links = self._links[rows] if among is None else self._links[rows][:, among]
        return np.asarray((sparse.csr_array(weights) @ links).toarray())


def _links(reads: Log, step: int) -> Any:
    """How often each article was followed by each other, `step` reads later."""
    first = np.flatnonzero(reads.readers[:-step] == reads.readers[step:])
    strength = np.full(len(first), 1 / step, np.float32)
    if reads.times is not None:
        strength[reads.times[first + step] - reads.times[first] > PAUSE] *= AFTER_A_PAUSE
    pairs = reads.articles[first].astype(np.int32), reads.articles[first + step].astype(np.int32)
    return sparse.csr_array((strength, pairs), shape=(len(reads.article_ids),) * 2)

"""Hide part of a log, to see whether a recommender finds it again."""

from dataclasses import dataclass, replace

import numpy as np

from reco_helpers.data.log import Log
from reco_helpers.support.vectors import Mask, Rows


@dataclass(frozen=True)
class Split:
    """`train` is all that may be fitted on. Each tested reader has a history in `histories`,
    and one read in `held_out`. All three are in the same reader order."""

    train: Log
    histories: Log
    held_out: Log


def by_last_read(log: Log, min_history: int) -> Split:
    """Hold out the last first-time read of each reader with `min_history` reads before it."""
    reads = log.first_reads()
    is_last = np.diff(reads.readers, append=-1) != 0
    held_out = is_last & (np.bincount(reads.readers)[reads.readers] > min_history)
    return _split(reads, ~held_out, held_out)


def by_date(log: Log, cutoff: np.datetime64, min_history: int) -> Split:
    """Train on what came before `cutoff`, and hold out each reader's next first-time read."""
    reads = log.first_reads()
    if reads.times is None:
        raise ValueError("cutoff needs a log with times. Name their column: load_log(time=...).")
    past = reads.times < cutoff
    follows_own_past = np.roll(past, 1) & (np.diff(reads.readers, prepend=-1) == 0)
    known = np.bincount(reads.readers[past], minlength=len(reads.reader_ids))[reads.readers]
    return _split(reads, past, ~past & follows_own_past & (known >= min_history))


def _split(reads: Log, train: Mask, held_out: Mask) -> Split:
    tested = np.isin(reads.readers, reads.readers[held_out])
    return Split(reads.take(train), reads.take(train & tested), reads.take(held_out))


def hide_articles(split: Split, hidden: Rows) -> Split:
    """As if nobody else had read these articles yet. A reader's own history stays whole."""
    return replace(split, train=split.train.take(~np.isin(split.train.articles, hidden)))


def only_readers(split: Split, readers: Rows) -> Split:
    """Test these readers alone. Training is unchanged."""
    histories, held_out = (
        log.take(np.isin(log.readers, readers)) for log in (split.histories, split.held_out)
    )
    return Split(split.train, histories, held_out)

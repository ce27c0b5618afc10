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


def shuffle_ties(log: Log, seed: int) -> Log:
    """Put in a random order the reads that one reader made at one time, such as on one date.

    A file may have them sorted by article, and co-reading would learn to guess that sort.
    """
    if log.times is None:
        return log
    same = (np.diff(log.readers) == 0) & (log.times[1:] == log.times[:-1])
    tied = np.flatnonzero(np.append(same, False) | np.append(False, same))
    moments = np.append(0, np.cumsum(~same))[tied]
    # Sorted first, the reads get the same shuffle whatever order the file had them in.
    in_order = tied[np.lexsort([log.articles[tied], moments])]
    order = np.arange(len(log))
    order[tied] = in_order[np.lexsort([np.random.default_rng(seed).random(len(tied)), moments])]
    return log.take(order)


def by_last_read(log: Log, min_history: int) -> Split:
    """Hold out each reader's last new read that they liked, if `min_history` such came before."""
    reads = log.with_last_ratings().first_reads()
    liked = np.flatnonzero(~reads.disliked)
    readers = reads.readers[liked]
    is_last = (np.diff(readers, append=-1) != 0) & (np.bincount(readers)[readers] > min_history)
    held_out = liked[is_last]
    end_of_past = np.full(len(log.reader_ids), len(reads))
    end_of_past[reads.readers[held_out]] = held_out
    return _split(reads, np.arange(len(reads)) < end_of_past[reads.readers], held_out)


def by_date(log: Log, cutoff: np.datetime64, min_history: int) -> Split:
    """Train on what came before `cutoff`, and hold out each reader's next new, liked read."""
    if log.times is None:
        raise ValueError("cutoff needs a log with times. Name their column: load_log(time=...).")
    reads = log.with_last_ratings(log.times < cutoff).first_reads()
    assert reads.times is not None
    past = reads.times < cutoff
    known = np.bincount(reads.readers[past & ~reads.disliked], minlength=len(reads.reader_ids))
    later = np.flatnonzero(~past & ~reads.disliked & (known[reads.readers] >= min_history))
    return _split(reads, past, later[np.diff(reads.readers[later], prepend=-1) != 0])


def _split(reads: Log, train: Mask, held_out: Rows) -> Split:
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

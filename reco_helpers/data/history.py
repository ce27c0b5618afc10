"""One reader's history, as callers write it and as the methods need it."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from reco_helpers.data.addresses import rows_of
from reco_helpers.data.catalog import Catalog, Id
from reco_helpers.data.log import Log, LoggedReads
from reco_helpers.support.arguments import as_list
from reco_helpers.support.tables import counted
from reco_helpers.support.vectors import NO_ROWS, Mask, Rows, Times

Ids = Iterable[Id] | None
Time = str | date | np.datetime64
Reads = Iterable[Id] | Iterable[tuple[Id, Time]]
_PAIRS = (tuple, list, np.ndarray)


class History(NamedTuple):
    """What a reader read and liked, as catalog rows: oldest first, and each only once.

    `times` says when, if that is known. `dislikes` are the rows that they rejected.
    """

    rows: Rows
    times: Times | None = None
    dislikes: Rows = NO_ROWS
    note: str = ""

    def take(self, places: Rows | Mask) -> "History":
        times = None if self.times is None else self.times[places]
        return self._replace(rows=self.rows[places], times=times)


def read_history(reads: Reads, disliked: Ids, catalog: Catalog) -> History:
    """From ids, oldest first; or from (id, time) pairs, which are put in time order."""
    dislikes = read_dislikes(disliked, catalog)
    if isinstance(reads, LoggedReads):
        rows, rated_low = rows_of(catalog, reads), rows_of(catalog, reads.disliked)
        gone = int(np.count_nonzero(rows < 0))
        note = f"Left out of the history: {counted(gone, 'read')} not in the catalog."
        dislikes = np.union1d(dislikes, rated_low[rated_low >= 0])
        timed = all(each in reads.times for each in reads)
        times = np.array([reads.times[each] for each in reads]) if timed else None
        return _tidied(History(rows, times, dislikes, note if gone else "").take(rows >= 0))
    if isinstance(reads, set | frozenset):
        raise TypeError("history must be a list, oldest read first: a set has no order.")
    entries = as_list("history", reads)
    pairs = [entry for entry in entries if isinstance(entry, _PAIRS) and len(entry) == 2]
    if not pairs:
        return _tidied(History(catalog.rows(entries), None, dislikes))
    if len(pairs) < len(entries):
        raise ValueError("history must hold ids alone or (id, time) pairs alone, not a mix.")
    times = np.array([as_time("history", time) for _, time in pairs])
    history = History(catalog.rows(article_id for article_id, _ in pairs), times, dislikes)
    return _tidied(history.take(np.argsort(times, kind="stable")))


def read_dislikes(disliked: Ids, catalog: Catalog) -> Rows:
    """The rows of these ids, each once."""
    return NO_ROWS if disliked is None else np.unique(catalog.rows(disliked, "disliked"))


def histories(log: Log, catalog: Catalog) -> dict[str, History]:
    """Each reader's history, by id. It is empty if none of their reads is in the catalog."""
    reads = log.within(catalog).with_last_ratings()
    found = {log.reader_ids[reader]: History(NO_ROWS) for reader in log.spans()}
    rated = reads.disliked.any()
    for reader, span in reads.spans().items():
        rows, times = reads.articles[span], None if reads.times is None else reads.times[span]
        dislikes = np.unique(rows[reads.disliked[span]]) if rated else NO_ROWS
        found[log.reader_ids[reader]] = _tidied(History(rows, times, dislikes))
    return found


def _tidied(history: History) -> History:
    """A disliked article isn't a read, and a re-read one counts once, at its latest place."""
    latest = {row: place for place, row in enumerate(history.rows.tolist())}
    for row in history.dislikes.tolist():
        latest.pop(row, None)
    if len(latest) == len(history.rows):
        return history
    return history.take(np.array(sorted(latest.values()), np.intp))


def as_time(name: str, value: Any) -> np.datetime64:
    """A moment in UTC. Text must be in ISO form, since "01/02/2026" could be either month."""
    try:
        moment = datetime.fromisoformat("" if isinstance(value, Real) else str(value))
    except ValueError:
        raise ValueError(
            f"{name} takes times as dates or as ISO text, such as '2026-06-01' or "
            f"'2026-06-01T14:30+02:00', but got {value!r}."
        ) from None
    if moment.tzinfo:
        moment = moment.astimezone(UTC).replace(tzinfo=None)
    return np.datetime64(moment, "us")

"""One reader's history, as callers write it and as the methods need it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from reco_helpers.data.catalog import Catalog, Id
from reco_helpers.data.log import Log, Times
from reco_helpers.profile import (
    Taste,
    half_life_weights,
    recency_weights,
    split_interests,
    taste_of,
)
from reco_helpers.support.arguments import as_list, fraction, whole_number
from reco_helpers.support.vectors import Floats, Mask, Rows

Time = str | date | np.datetime64
Reads = Iterable[Id] | Iterable[tuple[Id, Time]]
_PAIRS = (tuple, list, np.ndarray)


class History(NamedTuple):
    """Catalog rows in reading order, and when they were read if that is known."""

    rows: Rows
    times: Times | None = None

    def take(self, places: Rows | Mask) -> "History":
        return History(self.rows[places], None if self.times is None else self.times[places])

    def without_rereads(self) -> "History":
        """A re-read article counts once, at its latest place."""
        rows = self.rows.tolist()
        if len(set(rows)) == len(rows):
            return self
        latest = {row: place for place, row in enumerate(rows)}
        return self.take(np.array(sorted(latest.values())))


@dataclass(frozen=True)
class Recency:
    """How to turn a history into tastes: the options `decay`, `half_life_days` and `interests`."""

    decay: float
    half_life_days: float | None
    interests: int

    def __post_init__(self) -> None:
        fraction("decay", self.decay)
        whole_number("interests", self.interests, minimum=1)
        days: Any = self.half_life_days
        if days is not None and not (isinstance(days, Real) and float(days) > 0):
            raise ValueError(f"half_life_days must be a number above 0, but got {days!r}.")

    def tastes(self, history: History, vectors: Floats) -> list[Taste]:
        """One taste for each interest; none for an empty history."""
        if not len(history.rows):
            return []
        history = history.without_rereads()
        parts = [history]
        if self.interests > 1:
            groups = split_interests(vectors[history.rows], self.interests)
            parts = [history.take(group) for group in groups]
        return [taste_of(vectors, part.rows, self._weights(part)) for part in parts]

    def _weights(self, history: History) -> Floats:
        if self.half_life_days is None:
            return recency_weights(len(history.rows), self.decay)
        if history.times is None:
            raise ValueError(
                "half_life_days needs the time of each read: a history of (id, time) pairs, "
                "such as [('a1', '2026-06-01')], or a log with times."
            )
        return half_life_weights(history.times, self.half_life_days)


def read_history(reads: Reads, catalog: Catalog) -> History:
    """From ids, oldest first; or from (id, time) pairs, which are put in time order."""
    if isinstance(reads, set | frozenset):
        raise TypeError("history must be a list, oldest read first: a set has no order.")
    entries = as_list("history", reads)
    pairs = [entry for entry in entries if isinstance(entry, _PAIRS) and len(entry) == 2]
    if not pairs:
        return History(catalog.rows(entries))
    if len(pairs) < len(entries):
        raise ValueError("history must hold ids alone or (id, time) pairs alone, not a mix.")
    times = np.array([as_time("history", time) for _, time in pairs])
    history = History(catalog.rows(article_id for article_id, _ in pairs), times)
    return history.take(np.argsort(times, kind="stable"))


def histories(log: Log) -> dict[int, History]:
    """Each reader's history, by reader number, from a log that `Log.within` has aligned."""
    return {
        reader: History(log.articles[span], None if log.times is None else log.times[span])
        for reader, span in log.spans().items()
    }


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

"""The exam that a log sets: find the read that was hidden from each reader's history."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from reco_helpers.data.catalog import Catalog
from reco_helpers.data.history import History, histories
from reco_helpers.data.log import Log
from reco_helpers.evaluation.exam import COMMON_OPTIONS, Options, check_options, padded, rows_given
from reco_helpers.evaluation.metrics import RightAnswers
from reco_helpers.evaluation.splits import Split
from reco_helpers.ranking import top_k
from reco_helpers.recommender import Recommender
from reco_helpers.support.vectors import Mask, Rows, Times


class ReadsExam:
    """With `published`, a reader is offered only what existed at the time of the hidden read."""

    cases = "readers"

    def __init__(
        self, split: Split, catalog: Catalog, published: Times | None, seed: int, description: str
    ) -> None:
        self._split, self._catalog, self._published, self._seed = split, catalog, published, seed
        held_out = split.held_out
        self.right = RightAnswers(np.arange(len(held_out)), held_out.articles)
        self.description = description
        self._place_of = {held_out.reader_ids[r]: i for i, r in enumerate(held_out.readers)}

    def ours(self, reco: Recommender, options: Options, k: int) -> Rows:
        check_options(options, ("decay", "half_life_days", "interests", *COMMON_OPTIONS), "a log")
        # The log that it was built with may hold the answers: refit on the training reads alone.
        refitted = reco if reco.log is None else reco.with_log(self._split.train)
        available = None if self._published is None else self._available
        lists = refitted.for_all_readers(self._split.histories, k, available=available, **options)
        return lists.rows

    def theirs(self, function: Callable[..., Any], k: int) -> Rows:
        """`function` takes the training log, and returns `recommend(history, k) -> ids`."""
        recommend, lists = function(self._split.train.liked()), []
        for reads, available, spare in self._readers():
            ids = recommend(self._catalog.cells("id", reads.rows), k + spare)
            rows = rows_given(ids, self._catalog)
            lists.append([row for row in rows if available is None or available[row]])
        return padded(lists, k)

    def baselines(self, reco: Recommender, k: int) -> dict[str, Rows]:
        generator, size = np.random.default_rng(self._seed), len(self._catalog)
        readers = np.bincount(self._split.train.liked().articles, minlength=size)
        most_read = top_k(readers, size)
        without_log = reco.only("keywords").with_log(None)
        return {
            "random": self._first_unread(k, lambda n: generator.choice(size, min(n, size), False)),
            "most read": self._first_unread(k, lambda n: most_read[:n]),
            "keywords alone": self.ours(without_log, {}, k),
            "co-reading alone": self.ours(
                reco.with_log(self._split.train).only("co-reading"), {}, k
            ),
        }

    def _available(self, reader: str) -> Mask:
        times = self._split.held_out.times
        assert self._published is not None and times is not None
        too_early: Mask = self._published > times[self._place_of[reader]]  # False with no date
        return ~too_early

    def _readers(self) -> Iterator[tuple[History, Mask | None, int]]:
        """Each reader's history, the articles that were out by then, and how many weren't."""
        for reader, reads in histories(self._split.histories, self._catalog).items():
            available = None if self._published is None else self._available(reader)
            yield reads, available, 0 if available is None else int(np.count_nonzero(~available))

    def _first_unread(self, k: int, first: Callable[[int], Rows]) -> Rows:
        """For each reader, the first `k` candidates in an order of which `first(n)` gives `n`."""
        lists = []
        for reads, available, spare in self._readers():
            barred = {*reads.rows.tolist(), *reads.dislikes.tolist()}
            rows = first(k + len(barred) + spare)
            rows = rows if available is None else rows[available[rows]]
            lists.append([row for row in rows[: k + len(barred)].tolist() if row not in barred])
        return padded(lists, k)


def publication_dates(catalog: Catalog, log: Log, column: str | None) -> Times | None:
    """When each article came out: by that column, or by the one with a usual name for it."""
    try:
        dates = catalog.published if column is None else catalog.dates(column)
    except ValueError as error:
        raise ValueError(f"{error} To ignore the catalog's dates, pass published=False.") from None
    if column is not None and (log.times is None or dates is None or np.isnat(dates).all()):
        raise ValueError(f"published needs dates in the column {column!r}, and a log with times.")
    if dates is None or log.times is None:
        return None
    # A date may be that of a later update. An article existed by the time that it was first read.
    dates = dates.astype(log.times.dtype)
    np.minimum.at(dates, log.articles, log.times)
    return dates

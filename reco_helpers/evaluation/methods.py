"""What can be evaluated, and the baselines to beat. Each turns a split into lists of rows."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from reco_helpers.data.catalog import Catalog, Id
from reco_helpers.data.log import Log
from reco_helpers.evaluation.splits import Split
from reco_helpers.ranking import best_rows
from reco_helpers.recommender import Recommender
from reco_helpers.support.vectors import Rows

# Someone else's recommender: given the training log, it returns `recommend(history, k) -> ids`.
Fit = Callable[[Log], Callable[[list[str], int], Iterable[Id]]]
Entry = Recommender | tuple[Recommender, Mapping[str, Any]] | Fit
Method = Callable[[Split, int], Rows]


def method_for(entry: Entry, catalog: Catalog) -> Method:
    if isinstance(entry, Recommender):
        return _ours(entry, {})
    if isinstance(entry, tuple):
        return _ours(*entry)
    if callable(entry):
        return _theirs(entry, catalog)
    raise TypeError(
        "Each of recommenders must be a Recommender, a (Recommender, options) pair or a function, "
        f"but got a {type(entry).__name__}."
    )


def baselines_for(reco: Recommender, seed: int) -> dict[str, Method]:
    def random(split: Split, k: int) -> Rows:
        generator, size = np.random.default_rng(seed), len(reco.catalog)
        return _first_unread(split, k, lambda n: generator.choice(size, min(n, size), False))

    def most_read(split: Split, k: int) -> Rows:
        readers = np.bincount(split.train.articles, minlength=len(reco.catalog))
        ranked = best_rows(readers.astype(float), len(readers))
        return _first_unread(split, k, lambda n: ranked[:n])

    def co_reading(split: Split, k: int) -> Rows:
        alone = reco.with_log(split.train).only("co-reading")
        return alone.for_all_readers(split.histories, k).rows

    return {
        "random": random,
        "most read": most_read,
        "keywords alone": _ours(reco.only("keywords").with_log(None), {}),
        "co-reading alone": co_reading,
    }


def _ours(reco: Recommender, options: Mapping[str, Any]) -> Method:
    known = list(Recommender.for_all_readers.__kwdefaults__ or ())
    for name in options.keys() - known:
        raise ValueError(
            f"Can't evaluate the option {name!r}. The options are: {', '.join(known)}."
        )

    def lists(split: Split, k: int) -> Rows:
        # The log that it was built with may hold the answers: refit on the training reads alone.
        refitted = reco if reco.log is None else reco.with_log(split.train)
        return refitted.for_all_readers(split.histories, k, **options).rows

    return lists


def _theirs(fit: Fit, catalog: Catalog) -> Method:
    def lists(split: Split, k: int) -> Rows:
        recommend = fit(split.train)
        found = (
            catalog.rows(recommend([catalog.ids[row] for row in read], k), "The list recommended")
            for read in _reads(split)
        )
        return _padded([list(dict.fromkeys(rows.tolist())) for rows in found], k)

    return lists


def _first_unread(split: Split, k: int, first: Callable[[int], Rows]) -> Rows:
    """For each reader, the first `k` unread rows in an order of which `first(n)` gives `n`."""
    seen = map(set, _reads(split))
    return _padded([[r for r in first(k + len(s)).tolist() if r not in s] for s in seen], k)


def _reads(split: Split) -> list[list[int]]:
    return [split.histories.articles[span].tolist() for span in split.histories.spans().values()]


def _padded(lists: list[list[int]], k: int) -> Rows:
    return np.array([(rows + [-1] * k)[:k] for rows in lists], np.intp)

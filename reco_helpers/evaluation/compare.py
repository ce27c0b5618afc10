"""Compare recommenders: on a reading log, on related pairs, or on judged queries (lesson 7)."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from reco_helpers.data.history import Time, as_time
from reco_helpers.data.judgments import Pairs, Queries
from reco_helpers.data.log import Log
from reco_helpers.evaluation.exam import Exam, Options
from reco_helpers.evaluation.metrics import RightAnswers
from reco_helpers.evaluation.on_judgments import PairsExam, QueriesExam
from reco_helpers.evaluation.on_reads import ReadsExam, publication_dates
from reco_helpers.evaluation.report import Evaluation
from reco_helpers.evaluation.splits import (
    Split,
    by_date,
    by_last_read,
    hide_articles,
    only_readers,
    shuffle_ties,
)
from reco_helpers.recommender import Recommender
from reco_helpers.support.arguments import whole_number
from reco_helpers.support.vectors import Mask, Rows

Entry = Recommender | tuple[Recommender, Options] | Callable[..., Any]


def evaluate(
    recommenders: Mapping[str, Entry] | Recommender,
    log: Log | Pairs | Queries,
    k: int = 10,
    *,
    cutoff: Time | None = None,
    published: str | Literal[False] | None = None,
    cold_start: bool = False,
    min_history: int = 4,
    max_readers: int = 5000,
    baselines: bool = True,
    seed: int = 0,
) -> Evaluation:
    """See which recommenders have the right answers in their top `k`.

    `recommenders` is a dict by name. To pass options, give a pair: `(reco, {"decay": 0.9})`.
    `baselines` adds simple methods to beat. Above `max_readers` cases, `seed` draws a sample.

    With a log, each reader's last new read is hidden or, with `cutoff`, their first from that date
    on. Readers with fewer than `min_history` reads before it only serve for training. With
    `cutoff`, only the articles that were out at the time of the read are candidates. `published`
    names their column of dates, which also applies that rule with no cutoff; False turns it off.
    `cold_start=True` also hides a fifth of the articles from training, and reports them apart.

    In place of a log, give `catalog.pairs("links")` or `load_pairs(...)` to judge `similar`, or
    `load_queries(...)` to judge `search`.
    """
    entries = (
        {"recommender": recommenders} if isinstance(recommenders, Recommender) else recommenders
    )
    reco, k = _reference(entries), whole_number("k", k, minimum=1)
    catalog, most = reco.catalog, whole_number("max_readers", max_readers, minimum=1)
    generator = np.random.default_rng(seed)
    hidden = generator.permutation(len(catalog))[: len(catalog) // 5]

    exam: Exam
    if isinstance(log, Log):
        reads = shuffle_ties(log.within(catalog), seed)
        split, which = _split(reads, cutoff, min_history)
        who = "simulated readers" if log.simulated else "readers"
        if len(split.held_out) > most:
            who += f" drawn from {len(split.held_out):,}"
            split = only_readers(split, generator.choice(split.held_out.readers, most, False))
        dates = None
        if published is not False and (published or cutoff is not None):
            dates = publication_dates(catalog, reads, published)
        which += "" if dates is None else ", among the articles published by then"
        split = hide_articles(split, hidden) if cold_start else split
        exam = ReadsExam(split, catalog, dates, seed, f"{who}, tested on {which}")
    elif not isinstance(log, Pairs | Queries):
        raise TypeError(
            "log must come from load_log(...), catalog.pairs(...), load_pairs(...) or "
            f"load_queries(...), but got a {type(log).__name__}."
        )
    elif cutoff is not None or published or cold_start:
        raise ValueError("cutoff, published and cold_start are for a log, not pairs or queries.")
    elif isinstance(log, Pairs):
        exam = PairsExam(log, catalog, most, seed)
    else:
        exam = QueriesExam(log, catalog, most, seed)

    longest = min(k, len(catalog))
    lists = {name: _lists(exam, entry, longest) for name, entry in entries.items()}
    for name, rows in (exam.baselines(reco, longest) if baselines else {}).items():
        lists[f"{name} (baseline)" if name in lists else name] = rows
    everyone = Evaluation(lists, exam.right, reco.vectors, k, seed, exam.cases, exam.description)
    if not cold_start:
        return everyone
    is_hidden = np.isin(everyone.held_out, hidden)
    apart = replace(_part(everyone, is_hidden), description=f"{who} who read a hidden article")
    return replace(_part(everyone, ~is_hidden), hidden=apart)


def _lists(exam: Exam, entry: Entry, k: int) -> Rows:
    if isinstance(entry, Recommender):
        return exam.ours(entry, {}, k)
    if isinstance(entry, tuple):
        return exam.ours(entry[0], entry[1], k)
    if callable(entry):
        return exam.theirs(entry, k)
    raise TypeError(
        "Each of recommenders must be a Recommender, a (Recommender, options) pair or a function, "
        f"but got a {type(entry).__name__}."
    )


def _reference(entries: Mapping[str, Entry]) -> Recommender:
    """The first Recommender. Its vectors measure the diversity of everyone's lists."""
    if not isinstance(entries, Mapping):
        raise TypeError("recommenders must be a dict of names, such as {'plain': reco}.")
    firsts = [entry[0] if isinstance(entry, tuple) else entry for entry in entries.values()]
    ours = [each for each in firsts if isinstance(each, Recommender)]
    if not ours:
        raise ValueError("recommenders must hold a Recommender, such as {'plain': reco}.")
    if any(each.catalog.ids != ours[0].catalog.ids for each in ours):
        raise ValueError("recommenders must all have the same articles, in the same order.")
    return ours[0]


def _split(log: Log, cutoff: Time | None, min_history: int) -> tuple[Split, str]:
    whole_number("min_history", min_history, minimum=1)
    if cutoff is None:
        split, which = by_last_read(log, min_history), "their last new read"
    else:
        split = by_date(log, as_time("cutoff", cutoff), min_history)
        which = f"their first new read from {cutoff} on"
    if not len(split.held_out):
        fix = "" if cutoff is None else ", or choose a cutoff inside the log's dates"
        raise ValueError(
            f"Nobody can be tested: no reader has {min_history} different reads before {which}. "
            f"Lower min_history{fix}."
        )
    return split, which


def _part(evaluation: Evaluation, readers: Mask) -> Evaluation:
    if not readers.any():
        raise ValueError(
            "cold_start needs held-out reads of both hidden and other articles, and this log has "
            "too few readers for that. Lower min_history, or try another seed."
        )
    lists = {name: rows[readers] for name, rows in evaluation.lists.items()}
    held_out = evaluation.held_out[readers]
    return replace(evaluation, lists=lists, right=RightAnswers(np.arange(len(held_out)), held_out))

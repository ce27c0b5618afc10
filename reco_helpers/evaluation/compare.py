"""Compare recommenders on a reading log."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from reco_helpers.data.history import Time, as_time
from reco_helpers.data.log import Log, as_log
from reco_helpers.evaluation.methods import Entry, baselines_for, method_for
from reco_helpers.evaluation.report import Evaluation
from reco_helpers.evaluation.splits import Split, by_date, by_last_read, hide_articles, only_readers
from reco_helpers.recommender import Recommender
from reco_helpers.support.arguments import whole_number
from reco_helpers.support.vectors import Mask


def evaluate(
    recommenders: Mapping[str, Entry] | Recommender,
    log: Log,
    k: int = 10,
    *,
    cutoff: Time | None = None,
    cold_start: bool = False,
    min_history: int = 4,
    max_readers: int = 5000,
    baselines: bool = True,
    seed: int = 0,
) -> Evaluation:
    """Hide one read of each reader, and see which recommenders find it in their top `k`.

    The hidden read is the reader's last first-time read or, with `cutoff`, their first from that
    date on. Readers with fewer than `min_history` reads before it only serve for training; above
    `max_readers`, a seeded sample is tested. Co-reading is refitted on the training reads.

    `cold_start=True` also hides a fifth of the articles from training, and reports them apart.
    To pass options of `for_all_readers`, give a pair: `{"slow": (reco, {"decay": 0.9})}`.
    """
    entries = (
        {"recommender": recommenders} if isinstance(recommenders, Recommender) else recommenders
    )
    reco, k = _reference(entries), whole_number("k", k, minimum=1)
    methods = {name: method_for(entry, reco.catalog) for name, entry in entries.items()}
    if baselines:
        for name, method in baselines_for(reco, seed).items():
            methods[f"{name} (baseline)" if name in methods else name] = method

    split, which = _split(as_log(log).within(reco.catalog), cutoff, min_history)
    who = "simulated readers" if log.simulated else "readers"
    generator = np.random.default_rng(seed)
    hidden = generator.permutation(len(reco.catalog))[: len(reco.catalog) // 5]
    if len(split.held_out) > whole_number("max_readers", max_readers, minimum=1):
        who += f" drawn from {len(split.held_out):,}"
        split = only_readers(split, generator.choice(split.held_out.readers, max_readers, False))
    if cold_start:
        split = hide_articles(split, hidden)

    lists = {name: method(split, k) for name, method in methods.items()}
    held_out = split.held_out.articles
    everyone = Evaluation(lists, held_out, reco.vectors, k, seed, f"{who}, tested on {which}")
    if not cold_start:
        return everyone
    is_hidden = np.isin(held_out, hidden)
    apart = replace(_part(everyone, is_hidden), description=f"{who} who read a hidden article")
    return replace(_part(everyone, ~is_hidden), hidden=apart)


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
    return replace(evaluation, lists=lists, held_out=evaluation.held_out[readers])

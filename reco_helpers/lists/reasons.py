"""Why an article was recommended: the terms that add up to its score (lesson 9)."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from reco_helpers.blend import Scorer
from reco_helpers.data.catalog import Catalog
from reco_helpers.lists.cold_start import ColdStart
from reco_helpers.profile import DISLIKE_WEIGHT, QUERY_SHARE, Profile, mean_profile
from reco_helpers.support.tables import one_line
from reco_helpers.support.vectors import Floats, Rows


@dataclass(frozen=True, repr=False)
class Reason:
    """One score, split in two ways, largest first.

    The values of `signals` add up to the score. So do those of `reads`, with `query` and
    `dislikes`, except in a cold start, which has none of the three.
    """

    signals: dict[str, float]
    reads: dict[str, float]
    query: float
    dislikes: float
    titles: dict[str, str]

    @property
    def shares(self) -> dict[str, float]:
        """Each signal's part of the score. A signal that counts against it has a negative share."""
        size = sum(map(abs, self.signals.values())) or 1.0
        return {signal: value / size for signal, value in self.signals.items()}

    @property
    def sources(self) -> str:
        """In words: the two reads that added most, the query and the dislikes."""
        parts = [(f"“{one_line(self.titles[a], 40)}”", v) for a, v in islice(self.reads.items(), 2)]
        parts += [("your query", self.query), ("your dislikes", self.dislikes)]
        return ", ".join(f"{name} {value:+z.2f}" for name, value in parts if value)

    def __repr__(self) -> str:
        shares = ", ".join(f"{signal} {share:z.0%}" for signal, share in self.shares.items())
        return f"{self.sources} ({shares})" if self.sources else shares


class Query(NamedTuple):
    text: str
    vector: Floats


class Target(NamedTuple):
    """All that a list was scored against, kept in case someone asks why."""

    profile: Profile | None
    query: Query | None
    dislikes: Rows
    cold_start: ColdStart | None = None


def reasons_for(
    rows: Rows, target: Target, catalog: Catalog, vectors: Floats, blend: Scorer | None
) -> list[Reason]:
    """Score these rows again, but keep the terms apart."""
    signals = defaultdict[str, Floats](lambda: np.zeros(len(rows)))

    def add(weight: float, terms: dict[str, Floats]) -> Floats:
        """Credit each signal with its terms, and give their sum for each read and each row."""
        for signal, table in terms.items():
            signals[signal] += weight * table.sum(axis=0)
        return np.asarray(weight * sum(terms.values()))

    profile, query, dislikes, cold_start = target
    nothing: Floats = np.zeros((0, len(rows)))
    by_read = from_query = from_dislikes = nothing
    if profile:
        by_read = add(1 - QUERY_SHARE if query else 1, _of_reads(profile, rows, vectors, blend))
    if query:
        from_query = add(QUERY_SHARE if profile else 1, _of_query(query, rows, vectors, blend))
    if cold_start:
        add(1, {cold_start.signal: cold_start.scores[None, rows]})
    if len(dislikes):
        disliked = mean_profile(vectors, dislikes)
        from_dislikes = add(-DISLIKE_WEIGHT, _of_reads(disliked, rows, vectors, blend))

    reads = profile.rows.tolist() if profile else []
    ids = catalog.cells("id", reads)
    titles = dict(zip(ids, catalog.labels(reads), strict=True))
    return [
        Reason(
            _largest_first({name: float(values[place]) for name, values in signals.items()}),
            _largest_first(dict(zip(ids, by_read[:, place].tolist(), strict=True))),
            float(from_query[:, place].sum()),
            float(from_dislikes[:, place].sum()),
            titles,
        )
        for place in range(len(rows))
    ]


def _of_reads(
    profile: Profile, rows: Rows, vectors: Floats, blend: Scorer | None
) -> dict[str, Floats]:
    """For each signal, a table with a line for each read and a column for each of `rows`."""
    if blend:
        return blend.profile_terms(profile, vectors @ profile.vector, rows)
    return {"embeddings": profile.weights[:, None] * (vectors[profile.rows] @ vectors[rows].T)}


def _of_query(query: Query, rows: Rows, vectors: Floats, blend: Scorer | None) -> dict[str, Floats]:
    cosines = vectors @ query.vector
    terms = blend.query_terms(query.text, cosines) if blend else {"embeddings": cosines}
    return {signal: scores[None, rows] for signal, scores in terms.items()}


def _largest_first(values: dict[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))

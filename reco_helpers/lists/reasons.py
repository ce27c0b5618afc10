"""Why an article was recommended: the terms that add up to its score."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.tables import one_line
from reco_helpers.support.vectors import Floats


class Term(NamedTuple):
    """What one signal added to some articles' scores, on behalf of one source."""

    signal: str  # "embeddings", "keywords", "co-reading", "most read"
    source: str  # "read", "query", "dislikes", or "catalog" for a cold start
    row: int | None  # which read
    values: Floats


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
        parts = [(f"“{one_line(self.titles[a], 40)}”", v) for a, v in [*self.reads.items()][:2]]
        parts += [("your query", self.query), ("your dislikes", self.dislikes)]
        return ", ".join(f"{name} {value:+z.2f}" for name, value in parts if value)

    def __repr__(self) -> str:
        shares = ", ".join(f"{signal} {share:z.0%}" for signal, share in self.shares.items())
        return f"{self.sources} ({shares})" if self.sources else shares


def reason_for(place: int, terms: Iterable[Term], catalog: Catalog) -> Reason:
    """Gather the terms of the article at `place` in a list, by signal and by source."""
    signals, reads, sources = (defaultdict[str, float](float) for _ in range(3))
    for term in terms:
        value = float(term.values[place])
        signals[term.signal] += value
        sources[term.source] += value
        if term.row is not None:
            reads[catalog.ids[term.row]] += value
    titles = dict(zip(reads, catalog.labels(catalog.rows(list(reads)).tolist()), strict=True))
    return Reason(
        _largest_first(signals),
        _largest_first(reads),
        sources["query"],
        sources["dislikes"],
        titles,
    )


def _largest_first(values: dict[str, float]) -> dict[str, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))

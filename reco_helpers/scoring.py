"""One score for each article, for a taste or for a query: the plain cosine, or one signal alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from reco_helpers.lists.reasons import Term
from reco_helpers.profile import Taste
from reco_helpers.support.vectors import Floats, Rows

if TYPE_CHECKING:  # these two bring SciPy and scikit-learn, which the plain method doesn't need
    from reco_helpers.signals.coreading import CoReading
    from reco_helpers.signals.keywords import Keywords

Embed = Callable[[list[str]], Floats]


class Scored(NamedTuple):
    """A score for each article, and a way to get the terms that add up to some of them."""

    scores: Floats
    terms: Callable[[Rows], Iterable[Term]]


class Cosines:
    """The plain method. Other ways of scoring replace its two methods."""

    needs_a_match = False  # whether a score of 0 means "I know nothing of this article"

    def __init__(self, vectors: Floats) -> None:
        self.vectors = vectors

    def for_tastes(self, tastes: Sequence[Taste]) -> list[Scored]:
        cosines = np.array([taste.profile for taste in tastes]) @ self.vectors.T
        return [Scored(cosines[i], partial(self._terms, taste)) for i, taste in enumerate(tastes)]

    def for_query(self, query: str, embed: Embed) -> Scored:
        return sum_of("query", {"embeddings": self.vectors @ embed([query])[0]})

    def _terms(self, taste: Taste, among: Rows) -> Iterator[Term]:
        cosines = self.vectors[taste.rows] @ self.vectors[among].T
        return read_terms(taste, {"embeddings": taste.weights[:, None] * cosines})


class OneSignal(Cosines):
    """Keywords alone or co-reading alone: what the embeddings are measured against."""

    needs_a_match = True

    def __init__(self, vectors: Floats, name: str, signal: "Keywords | CoReading") -> None:
        super().__init__(vectors)
        self._name, self._signal = name, signal

    def for_tastes(self, tastes: Sequence[Taste]) -> list[Scored]:
        scores = self._signal.of_reads(*weight_table(tastes))
        return [Scored(scores[i], partial(self._terms, taste)) for i, taste in enumerate(tastes)]

    def for_query(self, query: str, embed: Embed) -> Scored:
        if not hasattr(self._signal, "of_query"):
            raise ValueError(f"{self._name} alone can't score a query: it knows no words.")
        return sum_of("query", {self._name: self._signal.of_query(query)})

    def _terms(self, taste: Taste, among: Rows) -> Iterator[Term]:
        by_read = self._signal.of_reads(taste.rows, np.diag(shares(taste)), among)
        return read_terms(taste, {self._name: by_read})


def shares(taste: Taste) -> Floats:
    """The reads' weights, scaled to add up to 1."""
    result: Floats = taste.weights / taste.weights.sum()
    return result


def weight_table(tastes: Sequence[Taste]) -> tuple[Rows, Floats]:
    """Every row that these tastes use, and each taste's share for each of those rows."""
    rows = np.unique(np.concatenate([taste.rows for taste in tastes]))
    table = np.zeros((len(tastes), len(rows)), np.float32)
    for line, taste in zip(table, tastes, strict=True):
        line[rows.searchsorted(taste.rows)] = shares(taste)
    return rows, table


def read_terms(taste: Taste, by_signal: dict[str, Floats]) -> Iterator[Term]:
    """Label each signal's table, which has a line for each read."""
    for signal, table in by_signal.items():
        for row, values in zip(taste.rows.tolist(), table, strict=True):
            yield Term(signal, "read", row, values)


def sum_of(source: str, by_signal: dict[str, Floats]) -> Scored:
    """Add up signals that have a single source, such as a query."""
    return Scored(
        sum(by_signal.values(), np.zeros(1, np.float32)),
        lambda among: [Term(name, source, None, each[among]) for name, each in by_signal.items()],
    )


def add(base: Scored, other: Scored, weights: tuple[float, float], source: str) -> Scored:
    """A weighted sum of two scores, with all of the second credited to `source`."""

    def terms(among: Rows) -> Iterator[Term]:
        for term in base.terms(among):
            yield term._replace(values=weights[0] * term.values)
        for term in other.terms(among):
            yield Term(term.signal, source, None, weights[1] * term.values)

    return Scored(weights[0] * base.scores + weights[1] * other.scores, terms)

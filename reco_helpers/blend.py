"""Several signals in one score: embeddings, keywords and co-reading."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from reco_helpers.lists.reasons import Term
from reco_helpers.profile import Taste
from reco_helpers.ranking import best_rows
from reco_helpers.scoring import Cosines, Embed, Scored, read_terms, shares, sum_of, weight_table
from reco_helpers.signals.centred import CentredEmbeddings
from reco_helpers.support.vectors import Floats, Rows

if TYPE_CHECKING:
    from reco_helpers.signals.coreading import CoReading
    from reco_helpers.signals.keywords import Keywords

# One set of weights for all data; docs/quality.md says how they were chosen. Centred embeddings
# weigh 1, or 2 when there are no keywords beside them.
KEYWORDS = 2.0
CO_READING = 12.0
NEW_PLACES = np.arange(3, 101, 1.5).astype(int)  # 3, 4, 6, 7, 9, 10, ...: see `_lifts`
FULL_MATCH = 16.0  # what matching a whole query is worth, in standard deviations of the cosine


class Blend(Cosines):
    """A weighted sum of signals, scaled to vary over the catalog as much as the cosine does.

    MMR trades relevance against cosines. On any other scale, λ would change its meaning.
    """

    def __init__(
        self,
        vectors: Floats,
        centred: CentredEmbeddings,
        keywords: "Keywords | None",
        co_reading: "CoReading | None",
    ) -> None:
        super().__init__(vectors)
        self._centred, self._keywords, self._co_reading = centred, keywords, co_reading

    def for_tastes(self, tastes: Sequence[Taste]) -> list[Scored]:
        signals = self._signals(*weight_table(tastes))
        content = signals["embeddings"] + signals.get("keywords", 0)
        blended = content + signals.get("co-reading", 0)
        lifts = [self._lifts(*each) for each in zip(tastes, content, blended, strict=True)]
        for scores, lift in zip(blended, lifts, strict=True):
            for row, amount in lift.items():
                scores[row] += amount
        wanted = self._centred.cosine_spread(np.array([taste.profile for taste in tastes]))
        scales = _scale(wanted, blended.std(axis=1))
        blended *= scales[:, None]
        return [
            Scored(blended[i], partial(self._scaled_terms, taste, lifts[i], scales[i]))
            for i, taste in enumerate(tastes)
        ]

    def for_query(self, query: str, embed: Embed) -> Scored:
        plain = super().for_query(query, embed)
        if self._keywords is None:
            return plain  # a query has no readers, so co-reading has nothing to add
        spread = plain.scores.std()
        above_mean = plain.scores - plain.scores.mean()
        matches = FULL_MATCH * (spread or 1) * self._keywords.of_query(query)
        scale = _scale(spread, (above_mean + matches).std())
        return sum_of("query", {"embeddings": scale * above_mean, "keywords": scale * matches})

    def _signals(self, rows: Rows, weights: Floats, among: Rows | None = None) -> dict[str, Floats]:
        signals = {"embeddings": self._centred.of_reads(rows, weights, among)}
        if self._keywords is None:
            signals["embeddings"] *= 2
        else:
            usual = self._keywords.usual if among is None else self._keywords.usual[among]
            matches = self._keywords.of_reads(rows, weights, among)
            matches -= np.outer(weights.sum(axis=1), usual)
            signals["keywords"] = KEYWORDS * self._centred.trust * matches
        if self._co_reading is not None:
            signals["co-reading"] = CO_READING * self._co_reading.of_reads(rows, weights, among)
        return signals

    def _lifts(self, taste: Taste, content: Floats, blended: Floats) -> dict[int, float]:
        """What to add to articles that nobody has read, so that they can get a first reader.

        Co-reading raises every article but those. To make up for it, one that is nth on content
        alone is raised to the nth of `NEW_PLACES`, however strong the co-reading is.
        """
        if self._co_reading is None or not self._co_reading.has_unread:
            return {}
        by_content = _best_but(content, len(NEW_PLACES), taste.rows)
        to_beat = blended[_best_but(blended, NEW_PLACES[-1], taste.rows)]
        marks = to_beat[NEW_PLACES[: len(by_content)].clip(max=len(to_beat)) - 1]
        gaps = marks + 1e-3 - blended[by_content]
        lifted = (self._co_reading.readers[by_content] == 0) & (marks > blended[by_content])
        return dict(zip(by_content[lifted].tolist(), gaps[lifted].tolist(), strict=True))

    def _scaled_terms(
        self, taste: Taste, lifts: dict[int, float], scale: float, among: Rows
    ) -> Iterator[Term]:
        # The same formula as for the scores, with each read on a line of its own.
        weights = scale * shares(taste)
        signals = self._signals(taste.rows, np.diag(weights), among)
        if any(lifted := [lifts.get(row, 0.0) for row in among.tolist()]):
            signals["new article"] = np.outer(weights, lifted)
        return read_terms(taste, signals)


def _best_but(scores: Floats, count: int, read: Rows) -> Rows:
    unread = scores.copy()
    unread[read] = -np.inf
    return best_rows(unread, count)


def _scale(wanted: Floats, actual: Floats) -> Floats:
    """What brings a spread to the one wanted; 1 if there is no spread, as in a catalog of one."""
    return np.where((wanted > 0) & (actual > 0), wanted / np.maximum(actual, 1e-12), 1)

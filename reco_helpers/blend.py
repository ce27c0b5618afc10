"""Several signals in one score: embeddings, keywords and co-reading (lesson 9).

A blend is a weighted sum of signals, rescaled to vary over the catalog as much as the plain
cosines do. MMR trades relevance against cosines, so on any other scale λ would change its meaning.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from reco_helpers.profile import Profile
from reco_helpers.ranking import top_k
from reco_helpers.signals import each_read_apart, read_shares
from reco_helpers.signals.whitened import WhitenedCosines
from reco_helpers.support.vectors import Floats, Mask, Rows

if TYPE_CHECKING:  # these two bring SciPy, which the plain method doesn't need
    from reco_helpers.signals.coreading import CoReading
    from reco_helpers.signals.keywords import Keywords

# The weights. docs/quality.md says how they were chosen. Whitened cosines weigh 1, or 2 when there
# are no keywords beside them.
WORDS_PER_WEIGHT, MOST_WEIGHT = 50, 16  # keywords weigh 1 for each 50 words of a typical text
CO_READING = 12.0
FULL_MATCH = 12.0  # what matching a whole query is worth, in standard deviations of the cosine
NEW_PLACES = np.arange(3, 101, 1.5).astype(int)  # 3, 4, 6, 7, 9, 10, ...: see `_lifts`


def keyword_weight(keywords: Any) -> float:
    """The option `keywords=` as a number: True is 1, and False is 0."""
    if not isinstance(keywords, Real | np.bool_) or not 0 <= float(keywords) <= 1000:
        raise ValueError(
            f"keywords must be True, False or a weight from 0 to 1,000, but got {keywords!r}."
        )
    return float(keywords)


@dataclass(frozen=True, eq=False)
class Blend:
    """Turns plain cosines into blended scores. `keyword_weight` is the option `keywords=`."""

    whitened: WhitenedCosines
    keywords: "Keywords | None"
    keyword_weight: float
    co_reading: "CoReading | None"

    def for_profile(self, profile: Profile, cosines: Floats) -> Floats:
        return np.asarray(self.for_profiles([profile], cosines)[0])

    def for_profiles(self, profiles: Sequence[Profile], cosines: Floats) -> Floats:
        """A line of scores for each profile, given a line of cosines for each."""
        blended, _ = self._sum(profiles)
        blended *= _rescaling(cosines, blended)
        return blended

    def for_query(self, query: str, cosines: Floats) -> Floats:
        return np.asarray(sum(self.query_terms(query, cosines).values()))

    def query_terms(self, query: str, cosines: Floats) -> dict[str, Floats]:
        """What each signal adds to each article's score for a query."""
        if self.keywords is None:
            return {"embeddings": cosines}  # a query has no readers, so co-reading adds nothing
        z_scores = (cosines - cosines.mean()) / (cosines.std() or 1)
        matches = self.keyword_weight * FULL_MATCH * self.keywords.of_query(query)
        scale = _rescaling(cosines, z_scores + matches)
        return {"embeddings": scale * z_scores, "keywords": scale * matches}

    def profile_terms(self, profile: Profile, cosines: Floats, among: Rows) -> dict[str, Floats]:
        """What each signal adds to a few articles' scores, with a line for each read."""
        blended, lifts = self._sum([profile])
        reads = each_read_apart(profile, len(cosines))
        terms = self._signals(reads, among)
        if lifts is not None and lifts[0, among].any():
            terms["new article"] = np.outer(reads.sum(axis=1), lifts[0, among])
        scale = _rescaling(cosines, blended[0])
        return {signal: scale * table for signal, table in terms.items()}

    def _sum(self, profiles: Sequence[Profile]) -> tuple[Floats, Floats | None]:
        """The sum of the signals, and how much of it is a lift for new articles."""
        signals = self._signals(read_shares(profiles, len(self.whitened.vectors)))
        content = signals["embeddings"] + signals.get("keywords", 0)
        if self.co_reading is None:
            return content, None
        blended, unread = content + signals["co-reading"], self.co_reading.unread
        if not unread.any():
            return blended, None
        lifts = np.array(
            [_lifts(*each, unread) for each in zip(profiles, content, blended, strict=True)]
        )
        return blended + lifts, lifts

    def _signals(self, reads: Any, among: Rows | None = None) -> dict[str, Floats]:
        signals = {"embeddings": self.whitened.of_reads(reads, among)}
        if self.keywords is None:
            signals["embeddings"] *= 2
        else:
            # The longer the texts, the more their words say, and the less one vector can hold.
            for_length = min(max(self.keywords.typical_length / WORDS_PER_WEIGHT, 1), MOST_WEIGHT)
            weight = self.keyword_weight * for_length * self.whitened.shrinkage
            signals["keywords"] = weight * self.keywords.above_usual(reads, among)
        if self.co_reading is not None:
            signals["co-reading"] = CO_READING * self.co_reading.of_reads(reads, among)
        return signals


@dataclass(frozen=True, eq=False)
class OneSignal:
    """Keywords alone or co-reading alone, in place of the cosines: what `only` scores with."""

    name: str
    signal: "Keywords | CoReading"

    def for_profile(self, profile: Profile, cosines: Floats) -> Floats:
        return np.asarray(self.for_profiles([profile], cosines)[0])

    def for_profiles(self, profiles: Sequence[Profile], cosines: Floats) -> Floats:
        return self.signal.of_reads(read_shares(profiles, cosines.shape[-1]))

    def for_query(self, query: str, cosines: Floats) -> Floats:
        if not hasattr(self.signal, "of_query"):
            raise ValueError(f"{self.name} alone can't score a query: it knows no words.")
        return self.signal.of_query(query)

    def query_terms(self, query: str, cosines: Floats) -> dict[str, Floats]:
        return {self.name: self.for_query(query, cosines)}

    def profile_terms(self, profile: Profile, cosines: Floats, among: Rows) -> dict[str, Floats]:
        return {self.name: self.signal.of_reads(each_read_apart(profile, len(cosines)), among)}


Scorer = Blend | OneSignal


def _lifts(profile: Profile, content: Floats, blended: Floats, unread: Mask) -> Floats:
    """What to add to the articles that nobody has read, so that they can get a first reader.

    Co-reading raises every article but those, so they would never be shown. We rank all articles
    on content alone. If the 1st has no reader, it gets the score of 3rd place in the blend. If the
    2nd has none, it gets that of 4th place; and so on, through `NEW_PLACES`.
    """
    own_reads = np.zeros_like(content)
    own_reads[profile.rows] = -np.inf
    by_content = top_k(content + own_reads, len(NEW_PLACES))
    ranked = blended[top_k(blended + own_reads, NEW_PLACES[-1])]
    to_beat = ranked[NEW_PLACES[: len(by_content)].clip(max=len(ranked)) - 1]
    gaps, lifts = to_beat - blended[by_content], np.zeros_like(content)
    lifts[by_content] = np.where(unread[by_content] & (gaps > 0), gaps + 1e-3, 0)
    return lifts


def _rescaling(cosines: Floats, blended: Floats) -> Floats:
    """What gives the blend the cosines' spread; 1 if either is flat, as in a catalog of one."""
    wanted, actual = (each.std(axis=-1, keepdims=True) for each in (cosines, blended))
    return np.where((wanted > 1e-6) & (actual > 0), wanted / np.maximum(actual, 1e-12), 1)

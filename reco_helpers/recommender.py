"""The recommender. Each method takes a target, scores every article against it, and picks."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import partial
from itertools import starmap
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from reco_helpers.blend import Blend, OneSignal, Scorer, keyword_weight
from reco_helpers.data.catalog import Article, Catalog, Id
from reco_helpers.data.filters import Where
from reco_helpers.data.history import History, Ids, Reads, histories, read_dislikes, read_history
from reco_helpers.data.log import Log, as_log
from reco_helpers.embeddings import Embedder
from reco_helpers.index import Index
from reco_helpers.lists.bulk import Request, fill_lists, pick, scores_for
from reco_helpers.lists.candidates import Candidates
from reco_helpers.lists.cold_start import ColdStart, a_spread, the_most_read
from reco_helpers.lists.export import AllResults
from reco_helpers.lists.interests import Interests, share_places, split_interests
from reco_helpers.lists.reasons import Query, Target, reasons_for
from reco_helpers.lists.results import Results, merged
from reco_helpers.profile import (
    check_recency,
    mean_profile,
    mixed,
    profile_of,
    profile_of_one,
    pushed_away,
    read_weights,
)
from reco_helpers.ranking import mmr
from reco_helpers.support.arguments import some_text
from reco_helpers.support.tables import counted
from reco_helpers.support.vectors import Floats, Mask, Rows, UnitVectors, as_mask, read_only


class Recommender:
    """Recommends articles of a catalog, from their embeddings.

    `embedder` is any function from a list of texts to their vectors, and `vectors` are rows made
    elsewhere. `keywords=True` blends in shared words, and a number such as 2 scales their weight.
    `log` blends in what other readers read next.

    The methods share these options:

    - `k`: the most articles to return.
    - `mmr_lambda`: below 1, it trades relevance for diversity.
    - `exclude`: ids never to return.
    - `where`: filters on the catalog's columns, such as `{"level": "débutant"}`.
    - `min_score`: articles that score less are left out, so a list may be short.
    - `disliked`: ids to leave out, and to move away from.
    """

    def __init__(
        self,
        catalog: Catalog,
        embedder: Embedder | None = None,
        *,
        vectors: ArrayLike | None = None,
        keywords: float = False,
        log: Log | None = None,
    ) -> None:
        self._keywords, self._log, self._only = keyword_weight(keywords), log, ""
        if log is not None and isinstance(catalog, Catalog):
            as_log(log).within(catalog)  # a log that doesn't fit is reported before any embedding
        self._index = Index.build(catalog, embedder, vectors)
        self._fit_co_reading()
        self._choose_scorer()

    def similar(
        self,
        article: Id,
        k: int = 5,
        *,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        same: str | None = None,
        min_score: float | None = None,
        disliked: Ids = None,
    ) -> Results:
        """The `k` articles most like this one, which is never among them (lesson 2).

        With `same="lang"`, only those that share its value in that column are candidates.
        `Recommender?` explains the other options.
        """
        candidates = self._candidates(exclude, where, min_score, same)
        dislikes = read_dislikes(disliked, self.catalog)
        row = self.catalog.row(article)

        scores = self.vectors @ self.vectors[row]  # each article's cosine with this one
        if self._blend:  # keywords= or log= (lesson 9)
            scores = self._blend.for_profile(profile_of_one(self.vectors, row), scores)
        if len(dislikes):  # lesson 8
            scores = self._away_from(dislikes, scores)

        scores[row] = -np.inf  # an article is its own nearest neighbour
        scores = candidates.limit(scores, start=row)  # minus infinity for exclude=, where=...
        picks = mmr(UnitVectors(self.vectors), scores, k, mmr_lambda=mmr_lambda)  # top-k if λ = 1
        why = Target(profile_of_one(self.vectors, row), None, dislikes)  # kept for result.why()
        return self._results(picks, scores, why, candidates.note)

    def for_reader(
        self,
        history: Reads,
        k: int = 5,
        *,
        decay: float = 0.5,
        half_life_days: float | None = None,
        interests: int = 1,
        query: str | None = None,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        min_score: float | None = None,
        disliked: Ids = None,
    ) -> Results:
        """`k` unread articles for someone who read `history`: ids, oldest first (lesson 3).

        Each step back multiplies a read's weight by `decay`. From lesson 8: `half_life_days`
        weighs reads by their age instead, given (id, time) pairs; `interests=2` splits the history
        in two; `query` is a text to mix with it. An empty history gives a cold-start list.
        `Recommender?` explains the other options.
        """
        check_recency(decay, half_life_days, interests)
        reads = read_history(history, disliked, self.catalog)
        candidates = self._candidates(exclude, where, min_score)
        asked = None if query is None else self._query(query)
        if not len(reads.rows):  # lesson 6
            return self._for_new_reader(reads, asked, candidates, k, mmr_lambda)
        if interests > 1:  # lesson 8
            groups = split_interests(reads, self.vectors, interests, decay, half_life_days)
            return self._for_interests(reads, groups, asked, candidates, k, mmr_lambda)

        weights = read_weights(reads, decay, half_life_days)  # ..., decay², decay, 1
        profile = profile_of(self.vectors, reads.rows, weights)  # their weighted sum, of length 1
        scores: Floats = self.vectors @ profile.vector  # each article's cosine with the profile
        if self._blend:  # keywords= or log= (lesson 9)
            scores = self._blend.for_profile(profile, scores)
        if asked:  # lesson 8
            scores = mixed(scores, self._for_query(asked))
        if len(reads.dislikes):  # lesson 8
            scores = self._away_from(reads.dislikes, scores)

        scores[reads.rows] = -np.inf  # never what they have already read
        scores = candidates.limit(scores)  # minus infinity for exclude=, where=...
        picks = mmr(UnitVectors(self.vectors), scores, k, mmr_lambda=mmr_lambda)  # top-k if λ = 1
        why = Target(profile, asked, reads.dislikes)  # kept for result.why()
        return self._results(picks, scores, why, reads.note, candidates.note)

    def search(
        self,
        query: str,
        k: int = 5,
        *,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        min_score: float | None = None,
        disliked: Ids = None,
    ) -> Results:
        """The `k` articles nearest to a text, in any language that the embedder knows (lesson 4).

        `Recommender?` explains the options.
        """
        candidates = self._candidates(exclude, where, min_score)
        dislikes = read_dislikes(disliked, self.catalog)

        asked = self._query(query)  # embedded by the model that embedded the articles
        scores: Floats = self.vectors @ asked.vector  # each article's cosine with the query
        if self._blend:  # keywords= (lesson 9)
            scores = self._blend.for_query(query, scores)
        if len(dislikes):  # lesson 8
            scores = self._away_from(dislikes, scores)

        scores = candidates.limit(scores)  # minus infinity for exclude=, where=...
        picks = mmr(UnitVectors(self.vectors), scores, k, mmr_lambda=mmr_lambda)  # top-k if λ = 1
        why = Target(None, asked, dislikes)  # kept for result.why()
        return self._results(picks, scores, why, candidates.note)

    # Lists for everyone

    def similar_for_all(
        self,
        k: int = 5,
        *,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        same: str | None = None,
        min_score: float | None = None,
    ) -> AllResults:
        """`similar` for every article. It compares every pair: time grows as the size squared."""
        candidates = self._candidates(exclude, where, min_score, same)
        size = len(self.catalog)
        requests = (Request.for_article(row, self.vectors) for row in range(size))
        lists = fill_lists(requests, size, self.vectors, self._blend, candidates, k, mmr_lambda)
        return AllResults(self.catalog, "article", self.catalog.ids, *lists)

    def for_all_readers(
        self,
        log: Log,
        k: int = 5,
        *,
        decay: float = 0.5,
        half_life_days: float | None = None,
        interests: int = 1,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        min_score: float | None = None,
        available: Callable[[str], Mask] | None = None,
    ) -> AllResults:
        """`for_reader` for every reader of `log`, with their low ratings as dislikes.

        `available` takes a reader's id, and gives True for each article that they may be offered.
        """
        check_recency(decay, half_life_days, interests)
        candidates = self._candidates(exclude, where, min_score)
        readers = histories(as_log(log), self.catalog)

        def request(reader: str, reads: History) -> Request:
            allowed = None if available is None else as_mask(available(reader), len(self.catalog))
            if not len(reads.rows):
                return Request(self._cold_start(mmr_lambda), reads, allowed)
            groups = split_interests(reads, self.vectors, interests, decay, half_life_days)
            return Request(groups, reads, allowed)

        requests, size = starmap(request, readers.items()), len(readers)
        lists = fill_lists(requests, size, self.vectors, self._blend, candidates, k, mmr_lambda)
        return AllResults(self.catalog, "reader", list(readers), *lists)

    # What it holds. A recommender never changes: each `with_` method makes another.

    @property
    def catalog(self) -> Catalog:
        return self._index.catalog

    @property
    def vectors(self) -> Floats:
        """One read-only row of length 1 for each article, in catalog order."""
        return self._index.vectors

    @property
    def cut(self) -> Mask | None:
        """Which texts were long enough to be cut into passages; None for `vectors=`."""
        return None if self._index.cut is None else self._index.cut.copy()

    @property
    def keywords(self) -> float:
        """The keywords' weight: 0 without them, and 1 for `keywords=True`."""
        return self._keywords

    @property
    def log(self) -> Log | None:
        return self._log

    def embed(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text, from the embedder that indexed the catalog."""
        return read_only(self._index.embed(texts).vectors)

    def with_articles(self, articles: Iterable[Article]) -> Self:
        """A recommender that also knows these articles. Only their texts are embedded."""
        return self._changed(_index=self._index.with_articles(articles))

    def with_keywords(self, keywords: float) -> Self:
        """The same recommender with another weight on keywords. Nothing is embedded again."""
        return self._changed(_keywords=keyword_weight(keywords))

    def with_log(self, log: Log | None) -> Self:
        """The same recommender with another log, or none. Nothing is embedded again."""
        if log is not None:
            as_log(log).within(self.catalog)
        return self._changed(_log=log)

    def only(self, signal: Literal["keywords", "co-reading"]) -> Self:
        """A recommender on that one signal, to compare with.

        It returns only the articles that it has a match for, so its lists may be short.
        """
        if signal not in ("keywords", "co-reading"):
            raise ValueError(f"signal must be 'keywords' or 'co-reading', but got {signal!r}.")
        return self._changed(_only=signal)

    def __repr__(self) -> str:
        keywords = "keywords" if self._keywords == 1 else f"{self._keywords:g} × keywords"
        used = {"embeddings": True, keywords: self._keywords, "co-reading": self._log is not None}
        signals = self._only or " + ".join(name for name in used if used[name])
        return f"<Recommender: {counted(len(self.catalog), 'article')}, {signals}>"

    def _changed(self, **attributes: Any) -> Self:
        other = copy(self)
        vars(other).update(attributes)
        if other._log is not self._log or other._index is not self._index:
            other._fit_co_reading()
        other._choose_scorer()
        return other

    def _fit_co_reading(self) -> None:
        self._co_reading = None
        if self._log is not None:
            from reco_helpers.signals.coreading import CoReading

            self._co_reading = CoReading(self._log.within(self.catalog, quiet=True))

    def _choose_scorer(self) -> None:
        """Score with the plain cosine, unless keywords or a log were asked for."""
        index = self._index
        self._blend: Scorer | None = None
        if self._only:
            signal = index.keywords if self._only == "keywords" else self._co_reading
            if signal is None:
                raise ValueError("Co-reading needs a log: Recommender(catalog, log=...).")
            self._blend = OneSignal(self._only, signal)
        elif self._keywords or self._co_reading:
            keywords = index.keywords if self._keywords else None
            self._blend = Blend(index.whitened, keywords, self._keywords, self._co_reading)

    # The steps that the methods branch off to

    def _candidates(
        self, exclude: Ids, where: Where | None, min_score: float | None, same: str | None = None
    ) -> Candidates:
        return Candidates(self.catalog, exclude, where, min_score, same, bool(self._only))

    def _query(self, text: str) -> Query:
        some_text("query", text)
        if self._only:  # one signal alone has no use for the model
            return Query(text, np.zeros_like(self.vectors[0]))
        return Query(text, self.embed([text])[0])

    def _embed_ahead(self, queries: list[str]) -> None:
        """Fill the cache in one go, which is far quicker than a call to the model for each."""
        if not self._only and getattr(self._index.embedder, "identity", None):
            self.embed(queries)

    def _for_query(self, asked: Query) -> Floats:
        cosines = self.vectors @ asked.vector
        return self._blend.for_query(asked.text, cosines) if self._blend else cosines

    def _away_from(self, dislikes: Rows, scores: Floats) -> Floats:
        [push] = scores_for([mean_profile(self.vectors, dislikes)], self.vectors, self._blend)
        return pushed_away(scores, push, dislikes)

    def _for_interests(
        self,
        reads: History,
        interests: Interests,
        asked: Query | None,
        candidates: Candidates,
        k: int,
        mmr_lambda: float,
    ) -> Results:
        """Make a list for each interest's profile, and share the places between those lists."""
        lists, from_query = [], self._for_query(asked) if asked else None
        for profile in interests.profiles:
            [scores] = scores_for([profile], self.vectors, self._blend)
            if from_query is not None:
                scores = mixed(scores, from_query)
            target = Target(profile, asked, reads.dislikes)
            lists.append(self._pick(scores, target, reads, candidates, k, mmr_lambda))
        return merged(lists, share_places([each.rows for each in lists], interests.weights, k))

    def _for_new_reader(
        self, reads: History, asked: Query | None, candidates: Candidates, k: int, mmr_lambda: float
    ) -> Results:
        """With no reads to go by, answer the query, or else give the cold-start list."""
        if asked:
            target = Target(None, asked, reads.dislikes)
            return self._pick(self._for_query(asked), target, reads, candidates, k, mmr_lambda)
        start = self._cold_start(mmr_lambda)
        target = Target(None, None, reads.dislikes, start)
        return self._pick(start.scores, target, reads, candidates, k, start.mmr_lambda)

    def _pick(
        self,
        scores: Floats,
        target: Target,
        reads: History,
        candidates: Candidates,
        k: int,
        mmr_lambda: float,
    ) -> Results:
        if len(reads.dislikes):
            scores = self._away_from(reads.dislikes, scores)
        picks = pick(scores, reads.rows, self.vectors, candidates, k, mmr_lambda)
        note = target.cold_start.note if target.cold_start else ""
        return self._results(picks, scores, target, reads.note, note, candidates.note)

    def _cold_start(self, mmr_lambda: float) -> ColdStart:
        if self._log is None or self._co_reading is None or not self._co_reading.readers.any():
            return a_spread(self._index.typicality, mmr_lambda)
        return the_most_read(self._co_reading.readers, self._log.simulated, mmr_lambda)

    def _results(self, picks: Rows, scores: Floats, target: Target, *notes: str) -> Results:
        explain = partial(reasons_for, picks, target, self.catalog, self.vectors, self._blend)
        note = " ".join(filter(None, notes))
        return Results(self.catalog, picks, scores[picks], self.vectors[picks], explain, note)

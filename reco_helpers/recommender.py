"""The recommender: three ways to get scores, and one way from scores to a list."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from reco_helpers.blend import Blend
from reco_helpers.data.catalog import Article, Catalog, Id
from reco_helpers.data.filters import Where
from reco_helpers.data.history import Reads, Recency, histories, read_history
from reco_helpers.data.log import Log, as_log
from reco_helpers.embeddings import Embedder
from reco_helpers.index import Index
from reco_helpers.lists.bulk import fill_lists
from reco_helpers.lists.export import AllResults
from reco_helpers.lists.results import Results
from reco_helpers.lists.selection import Selection
from reco_helpers.profile import taste_of, taste_of_one
from reco_helpers.scoring import Cosines, OneSignal, Scored, add, sum_of
from reco_helpers.support.arguments import some_text
from reco_helpers.support.tables import counted
from reco_helpers.support.vectors import Floats, Mask, Rows, read_only

Ids = Iterable[Id] | None
QUERY_SHARE = 0.5  # a query mixed with a history counts as much as the whole history
DISLIKE_WEIGHT = 0.5  # dislikes push half as hard as reads pull
SPREAD_LAMBDA = 0.3  # with nothing known of a reader, variety matters most


class Recommender:
    """Recommends articles of a catalog, from their embeddings.

    `embedder` is any function from a list of texts to their vectors; `vectors` are rows made
    elsewhere. `keywords=True` blends in shared words, and `log` what other readers read next.

    Every method takes `k`, and these:

    - `mmr_lambda`: below 1, trade relevance for diversity.
    - `exclude`: ids never to return.
    - `where`: filters, such as `{"level": ["débutant"]}`, applied before ranking.
    """

    def __init__(
        self,
        catalog: Catalog,
        embedder: Embedder | None = None,
        *,
        vectors: ArrayLike | None = None,
        keywords: bool = False,
        log: Log | None = None,
    ) -> None:
        self._keywords, self._only = keywords, ""
        if log is not None and isinstance(catalog, Catalog):
            as_log(log).within(catalog)  # a log that doesn't fit is reported before any embedding
        self._index = Index.build(catalog, embedder, vectors)
        self._fit(log)

    @property
    def catalog(self) -> Catalog:
        return self._index.catalog

    @property
    def vectors(self) -> Floats:
        """One read-only row of length 1 for each article, in catalog order."""
        return self._index.vectors

    @property
    def cut(self) -> Mask | None:
        """Which articles were too long for the embedder; None for vectors made elsewhere."""
        return None if self._index.cut is None else self._index.cut.copy()

    @property
    def log(self) -> Log | None:
        return self._log

    def embed(self, texts: Sequence[str]) -> Floats:
        """A row of length 1 for each text, from the embedder that indexed the catalog."""
        return read_only(self._index.embed(texts).vectors)

    def similar(
        self,
        article: Id,
        k: int = 5,
        *,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        disliked: Ids = None,
    ) -> Results:
        """The articles most like this one, which is never among them."""
        selection = Selection(self._index, self._scorer, k, mmr_lambda, exclude, where)
        taste = taste_of_one(self.vectors, self.catalog.row(article))
        scored = self._scorer.for_tastes([taste])
        return self._results(scored, selection, taste.rows, self._disliked(disliked))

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
        disliked: Ids = None,
    ) -> Results:
        """Unread articles for someone who read `history`: ids, oldest first, or (id, time) pairs.

        Each step back multiplies a read's weight by `decay`. `half_life_days` weighs reads by
        their age instead. With `interests=2`, the history is split in two, and each part fills
        every other place. An empty history with no `query` gives a cold-start list.
        """
        selection = Selection(self._index, self._scorer, k, mmr_lambda, exclude, where)
        reads, dislikes = read_history(history, self.catalog), self._disliked(disliked)
        liked = reads.take(~np.isin(reads.rows, dislikes)) if len(dislikes) else reads
        tastes = Recency(decay, half_life_days, interests).tastes(liked, self.vectors)
        scored, note = self._scorer.for_tastes(tastes) if tastes else [], ""
        if query is not None:
            asked = self._scorer.for_query(some_text("query", query), self.embed)
            mix = (1 - QUERY_SHARE, QUERY_SHARE)
            scored = [add(each, asked, mix, "query") for each in scored] or [asked]
        elif not tastes:
            scored, note = self._cold_start(selection)
        return self._results(scored, selection, reads.rows, dislikes, note)

    def search(
        self,
        query: str,
        k: int = 5,
        *,
        mmr_lambda: float = 1,
        exclude: Ids = None,
        where: Where | None = None,
        disliked: Ids = None,
    ) -> Results:
        """The articles nearest to a text, in any language that the embedder knows."""
        selection = Selection(self._index, self._scorer, k, mmr_lambda, exclude, where)
        dislikes = self._disliked(disliked)
        scored = self._scorer.for_query(some_text("query", query), self.embed)
        return self._results([scored], selection, dislikes, dislikes)

    def similar_for_all(
        self, k: int = 5, *, mmr_lambda: float = 1, exclude: Ids = None, where: Where | None = None
    ) -> AllResults:
        """`similar` for every article. It compares every pair: time grows as the size squared."""
        selection = Selection(self._index, self._scorer, k, mmr_lambda, exclude, where)
        tastes = (taste_of_one(self.vectors, row) for row in range(len(self.catalog)))
        requests = ((row, [taste], taste.rows) for row, taste in enumerate(tastes))
        lists = fill_lists(requests, len(self.catalog), self._scorer, selection)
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
    ) -> AllResults:
        """`for_reader` for every reader of `log`."""
        selection = Selection(self._index, self._scorer, k, mmr_lambda, exclude, where)
        recency = Recency(decay, half_life_days, interests)
        readers, known = list(as_log(log).spans()), histories(log.within(self.catalog))
        requests = (
            (line, recency.tastes(known[reader], self.vectors), known[reader].rows)
            for line, reader in enumerate(readers)
            if reader in known
        )
        rows, scores = fill_lists(requests, len(readers), self._scorer, selection)
        # Those who only read articles that aren't in the catalog are new readers to us.
        if new := [line for line, reader in enumerate(readers) if reader not in known]:
            cold, cold_scores, _ = selection.pick(self._cold_start(selection)[0], np.empty(0, int))
            rows[new, : len(cold)], scores[new, : len(cold)] = cold, cold_scores
        return AllResults(
            self.catalog, "reader", [log.reader_ids[r] for r in readers], rows, scores
        )

    def with_articles(self, articles: Iterable[Article]) -> Self:
        """A recommender that also knows these articles. Only their texts are embedded."""
        other = copy(self)
        other._index = self._index.with_articles(articles)
        return other._fit(self._log)

    def with_log(self, log: Log | None) -> Self:
        """The same recommender with another log, or none. Nothing is embedded again."""
        if log is not None:
            as_log(log).within(self.catalog)
        return copy(self)._fit(log)

    def only(self, signal: Literal["keywords", "co-reading"]) -> Self:
        """A recommender on that one signal, to compare with. It returns only what it has a
        match for, so its lists may be short."""
        if signal not in ("keywords", "co-reading"):
            raise ValueError(f"signal must be 'keywords' or 'co-reading', but got {signal!r}.")
        other = copy(self)
        other._only = signal
        return other._fit(self._log)

    def __repr__(self) -> str:
        used = {"embeddings": True, "keywords": self._keywords, "co-reading": self._log is not None}
        signals = self._only or " + ".join(name for name in used if used[name])
        return f"<Recommender: {counted(len(self.catalog), 'article')}, {signals}>"

    def _fit(self, log: Log | None) -> Self:
        """Choose how to score. Only ever called on a recommender that nobody has yet."""
        index, self._log, self._co_reading = self._index, log, None
        if log is not None:
            from reco_helpers.signals.coreading import CoReading

            self._co_reading = CoReading(log.within(self.catalog, quiet=True))
        self._scorer = Cosines(self.vectors)
        if self._only:
            signal = index.keywords if self._only == "keywords" else self._co_reading
            if signal is None:
                raise ValueError("Co-reading needs a log: Recommender(catalog, log=...).")
            self._scorer = OneSignal(self.vectors, self._only, signal)
        elif self._keywords or log is not None:
            keywords = index.keywords if self._keywords else None
            self._scorer = Blend(self.vectors, index.centred, keywords, self._co_reading)
        return self

    def _disliked(self, ids: Ids) -> Rows:
        return self.catalog.rows(() if ids is None else ids, "disliked")

    def _results(
        self, scored: list[Scored], selection: Selection, seen: Rows, dislikes: Rows, note: str = ""
    ) -> Results:
        """Push the scores away from the dislikes, then pick."""
        if len(dislikes):
            rows = np.unique(dislikes)
            [disliked] = self._scorer.for_tastes([taste_of(self.vectors, rows, np.ones(len(rows)))])
            scored = [add(each, disliked, (1, -DISLIKE_WEIGHT), "dislikes") for each in scored]
            seen = np.concatenate([seen, rows])
        return selection.results(scored, seen, note)

    def _cold_start(self, selection: Selection) -> tuple[list[Scored], str]:
        """Scores for an unknown reader: the most read if there is a log, else a spread."""
        if self._co_reading is None or not self._co_reading.readers.any():
            selection.mmr_lambda = min(selection.mmr_lambda, SPREAD_LAMBDA)
            note = "Cold start: with no history, this is a spread over the catalog."
            return [sum_of("catalog", {"embeddings": self._index.typicality})], note
        readers = self._co_reading.readers
        simulated = " by simulated readers" if self._log and self._log.simulated else ""
        note = f"Cold start: with no history, these are the most read{simulated}."
        return [sum_of("catalog", {"most read": readers / readers.max()})], note

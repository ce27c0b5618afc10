"""Scores from shared words: they catch the exact names that embeddings blur."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from reco_helpers.signals.words import terms
from reco_helpers.support.vectors import Floats, Rows

# BM25's usual settings: how soon a repeated word stops counting, and how much length matters.
SATURATION, LENGTH_EFFECT = 1.2, 0.75
OWN_TERMS = 0.1  # how much a term that no other article has counts in an article's length
PAIR_IN_QUERY = 0.5  # a pair of words repeats what its two words already said


class Keywords:
    """An index of the catalog's terms, weighted by BM25."""

    def __init__(self, texts: Iterable[str]) -> None:
        # The blank term is in every text, so that a catalog of only little words has an index.
        counter = CountVectorizer(analyzer=lambda text: ["", *terms(text)], dtype=np.float32)
        counts = sparse.csr_array(counter.fit_transform(texts))
        self._number_of: dict[str, int] = counter.vocabulary_
        self._size = counts.shape[0]
        articles_with = np.bincount(counts.indices)
        self._rarity = self._rarity_of(articles_with)
        self._rarity[self._number_of[""]] = 0
        weights = _bm25(counts, self._rarity)
        self._by_term = weights.T.tocsr()

        # A term of one article alone can't link it to another. At full weight, it would only
        # dilute the terms that can.
        shared = (articles_with > 1).astype(np.float32)
        squares = weights.power(2) @ np.maximum(shared, OWN_TERMS)
        self._lengths: Floats = np.maximum(np.sqrt(squares), 1e-6)
        weights.data *= shared[weights.indices] / np.repeat(self._lengths, np.diff(weights.indptr))
        weights.eliminate_zeros()
        self._unit_rows = weights
        # Each article's mean score over all the others. It is high for one that says a little of
        # everything, and would otherwise turn up in everybody's list.
        with_all, with_itself = weights @ weights.sum(axis=0), weights.power(2).sum(axis=1)
        self.usual: Floats = (with_all - with_itself) / self._size

    def of_reads(self, rows: Rows, weights: Floats, among: Rows | None = None) -> Floats:
        """The weighted sum of the cosines between the reads' terms and each article's."""
        profiles = sparse.csr_array(weights) @ self._unit_rows[rows]
        if among is not None:
            return _dense(profiles @ self._unit_rows[among].T)
        # A term that many of the profiles have is quicker as a dense column, the rest as sparse.
        users = np.bincount(profiles.indices, minlength=1)
        common = users > len(weights) // 8
        many, few = np.flatnonzero(common), np.flatnonzero(~common & (users > 0))
        scores = _dense(profiles[:, few] @ self._by_term[few])
        scores += _dense(profiles[:, many]) @ self._by_term[many]
        return scores / self._lengths

    def of_query(self, query: str) -> Floats:
        """How much of the query each article matches, from 0 to 1. Rare terms count most."""
        wanted = {term: PAIR_IN_QUERY if " " in term else 1 for term in terms(query)}
        known = [term for term in wanted if term in self._number_of]
        numbers = [self._number_of[term] for term in known]
        weights = np.array([wanted[term] for term in known], np.float32)
        # Terms that no article has count in the whole, so one stray match stays a small part.
        unknown = sum(wanted.values()) - weights.sum()
        whole = weights @ self._rarity[numbers] + unknown * self._rarity_of(0)
        matched: Floats = weights @ self._by_term[numbers]
        return matched / (whole or 1)

    def _rarity_of(self, articles_with: Any) -> Any:
        """Inverse document frequency: near 0 for a term that every article has."""
        return np.log((self._size + 1) / (articles_with + 0.5)).astype(np.float32)


def _bm25(counts: Any, rarity: Floats) -> Any:
    lengths = counts.sum(axis=1)
    damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * lengths / lengths.mean())
    counts.data /= counts.data + np.repeat(damping, np.diff(counts.indptr))
    counts.data *= rarity[counts.indices]
    return counts


def _dense(scores: Any) -> Floats:
    return np.asarray(scores.toarray())

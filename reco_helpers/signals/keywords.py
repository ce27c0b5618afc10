"""Scores from shared words: they catch the exact names that embeddings blur (lesson 9)."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np
from scipy import sparse

from reco_helpers.signals.languages import languages_of
from reco_helpers.signals.words import terms
from reco_helpers.support.vectors import Floats, Rows

K1 = 2.0  # BM25's k1: how soon a repeated word stops counting
B = 0.75  # BM25's b: how much a long text is marked down
IDF_POWER = 1.5  # between two articles, rare terms count more than BM25 would have them
OWN_TERMS = 0.1  # the weight, when scaling a row to length 1, of a term that no other row has
PAIR_IN_QUERY = 0.5  # a pair of words repeats what its two words already said


class Keywords:
    """An index of the catalog's terms, weighted by BM25. Each text is read in its own language."""

    def __init__(self, texts: Sequence[str]) -> None:
        languages = languages_of(texts)
        self._languages, self._language_of = np.unique(languages, return_inverse=True)
        counts, self._column_of = _count(map(terms, texts, languages))
        self._size = len(texts)
        self.typical_length = float(np.median(counts.sum(axis=1))) / 2  # in words, pairs apart
        articles_with = np.bincount(counts.indices, minlength=counts.shape[1])
        self._idf = self._idf_of(articles_with)
        weights = _bm25(counts, self._idf)
        self._by_term = weights.T.tocsr()

        # For the cosine between two articles, each row is scaled to length 1.
        # A term of one article alone can't link it to another. At full weight, it would only
        # dilute the terms that can.
        shared = (articles_with > 1).astype(np.float32)
        self._extra_idf = self._idf ** (IDF_POWER - 1)
        weights.data *= self._extra_idf[weights.indices]
        squares = weights.power(2) @ np.maximum(shared, OWN_TERMS)
        self._lengths: Floats = np.maximum(np.sqrt(squares), 1e-6)
        weights.data *= shared[weights.indices] / np.repeat(self._lengths, np.diff(weights.indptr))
        weights.eliminate_zeros()
        self._unit_rows = weights
        with_all, with_itself = weights @ weights.sum(axis=0), weights.power(2).sum(axis=1)
        self._usual: Floats = (with_all - with_itself) / self._size

    def of_reads(self, reads: Any, among: Rows | None = None) -> Floats:
        """The weighted sum of the cosines between the reads' terms and each article's."""
        profiles = reads @ self._unit_rows
        if among is not None:
            return _dense(profiles @ self._unit_rows[among].T)
        # `_by_term` holds plain BM25 weights, so the articles' extra IDF goes on the profiles.
        profiles.data *= self._extra_idf[profiles.indices]
        # A term that many of the profiles have is quicker as a dense column, the rest as sparse.
        users = np.bincount(profiles.indices, minlength=1)
        common = users > reads.shape[0] // 8
        many, few = np.flatnonzero(common), np.flatnonzero(~common & (users > 0))
        scores = _dense(profiles[:, few] @ self._by_term[few])
        scores += _dense(profiles[:, many]) @ self._by_term[many]
        return scores / self._lengths

    def above_usual(self, reads: Any, among: Rows | None = None) -> Floats:
        """The same, less each article's mean score with all the others.

        An article that says a little of everything would otherwise turn up in everybody's list.
        """
        usual = self._usual if among is None else self._usual[among]
        return self.of_reads(reads, among) - np.outer(reads.sum(axis=1), usual)

    def of_query(self, query: str) -> Floats:
        """How much of the query each article matches, from 0 to 1. Rare terms count most."""
        # A few words don't show their language, so each article reads the query in its own.
        matches = [self._matches(terms(query, str(language))) for language in self._languages]
        return np.asarray(np.choose(self._language_of, matches)) if len(matches) > 1 else matches[0]

    def _matches(self, query_terms: list[str]) -> Floats:
        """The share of the query's BM25 weight, times the share of its words that are there.

        The second factor marks down an article that has only one or two words of a long question.
        """
        wanted = {term: PAIR_IN_QUERY if " " in term else 1 for term in query_terms}
        known = [term for term in wanted if term in self._column_of]
        bm25 = self._by_term[[self._column_of[term] for term in known]]
        idf = {term: self._idf_of(0) for term in wanted}  # a term that no article has counts too
        idf |= {term: self._idf[self._column_of[term]] for term in known}

        matched = np.array([wanted[term] for term in known], np.float32) @ bm25
        present = (
            np.array([idf[term] * (" " not in term) for term in known], np.float32) @ bm25.sign()
        )
        all_terms = sum(idf[term] * wanted[term] for term in wanted)
        all_words = sum(idf[term] for term in wanted if " " not in term)
        return np.asarray(matched * present / (all_terms * all_words or 1))

    def _idf_of(self, articles_with: Any) -> Any:
        """Inverse document frequency, or a term's rarity: near 0 if every article has it."""
        return np.log((self._size + 1) / (articles_with + 0.5)).astype(np.float32)


def _count(texts: Iterable[list[str]]) -> tuple[Any, dict[str, int]]:
    """How many times each text has each term, as a sparse table; and each term's column."""
    column_of = defaultdict[str, int](count().__next__)
    columns, starts = array("i"), array("i", [0])
    for text in texts:
        columns.extend(map(column_of.__getitem__, text))
        starts.append(len(columns))
    cells = np.ones(len(columns), np.float32), np.array(columns), np.array(starts)
    counts = sparse.csr_array(cells, shape=(len(starts) - 1, len(column_of) or 1))
    counts.sum_duplicates()
    return counts, dict(column_of)


def _bm25(counts: Any, idf: Floats) -> Any:
    """Each term's weight in each text: its IDF × count / (count + k1 × the text's length norm)."""
    lengths = counts.sum(axis=1)
    norms = 1 - B + B * lengths / (lengths.mean() or 1)
    saturated = counts.data / (counts.data + K1 * np.repeat(norms, np.diff(counts.indptr)))
    return sparse.csr_array(
        (idf[counts.indices] * saturated, counts.indices, counts.indptr), counts.shape
    )


def _dense(scores: Any) -> Floats:
    return np.asarray(scores.toarray())

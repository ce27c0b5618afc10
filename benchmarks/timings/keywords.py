"""Keyword indexing and search, beside bm25s, which indexes words but not pairs of words."""

import bm25s
import Stemmer

from reco_helpers import Recommender, load_catalog
from reco_helpers.signals import words
from timings.clock import race
from timings.inputs import articles, random_vectors

QUERY = "Comment déployer une base de données en France ?"


def tokens(texts):
    stemmer = Stemmer.Stemmer("french")
    return bm25s.tokenize(texts, stopwords="fr", stemmer=stemmer, show_progress=False)


def beside_bm25s(name, catalog):
    vectors, texts = random_vectors(len(catalog), 8), list(catalog.texts())

    def ours():
        words._remembered_stems.cache_clear()  # as in a new process
        words._stem.cache_clear()
        return Recommender(catalog, vectors=vectors).only("keywords")

    def theirs():
        index = bm25s.BM25()
        index.index(tokens(texts), show_progress=False)
        return index

    reco, index = ours(), theirs()
    race(f"keyword index, {name}", ours, {"bm25s": theirs}, rounds=1)
    race(
        f"keyword search, {name}",
        lambda: reco.search(QUERY, 10),
        {"bm25s": lambda: index.retrieve(tokens([QUERY]), k=10, show_progress=False)},
    )


def run(folder):
    beside_bm25s("PIAF", load_catalog(folder / "piaf/paragraphs.csv"))
    beside_bm25s("synthetic 100,000", load_catalog(articles(100_000)))

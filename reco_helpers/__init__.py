"""Recommend articles from their embeddings. docs/reference.md lists every public name."""

from reco_helpers.catalog import Article
from reco_helpers.embeddings import EmbeddingError, LocalEmbedder, OpenAIEmbedder
from reco_helpers.evaluation import evaluate, inspect_catalog, sweep
from reco_helpers.files import load_catalog, load_log
from reco_helpers.ranking import mmr, top_k
from reco_helpers.recommender import Recommender

__all__ = [
    "Article",
    "EmbeddingError",
    "LocalEmbedder",
    "OpenAIEmbedder",
    "Recommender",
    "evaluate",
    "inspect_catalog",
    "load_catalog",
    "load_log",
    "mmr",
    "sweep",
    "top_k",
]

"""Recommend articles from their embeddings. docs/reference.md lists every public name."""

from typing import TYPE_CHECKING

from reco_helpers.data.catalog import Article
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
    "explore",
    "inspect_catalog",
    "load_catalog",
    "load_log",
    "mmr",
    "sweep",
    "top_k",
]

if TYPE_CHECKING:
    from reco_helpers.views.explorer.explorer import explore
else:

    def __getattr__(name):
        """Import `explore` on first use: it brings ipywidgets and matplotlib, which are slow."""
        if name != "explore":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from reco_helpers.views.explorer.explorer import explore

        return explore

    def __dir__():
        return sorted({*globals(), *__all__})

"""Recommend articles from their embeddings. docs/reference.md lists every public name.

Start reading at recommender.py, which has the methods of the lessons, then ranking.py.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported when it is first used. Marking an exercise then needs nothing but NumPy,
# and a script that shows no widget doesn't wait for ipywidgets and matplotlib.
_MODULE_OF = {
    "Article": "data.catalog",
    "EmbeddingError": "embeddings",
    "LocalEmbedder": "embeddings",
    "OpenAIEmbedder": "embeddings",
    "Recommender": "recommender",
    "evaluate": "evaluation",
    "explore": "views",
    "inspect_catalog": "evaluation",
    "load_catalog": "files",
    "load_log": "files",
    "load_pairs": "files",
    "load_queries": "files",
    "mmr": "ranking",
    "sweep": "evaluation",
    "top_k": "ranking",
}

if TYPE_CHECKING:  # editors and type checkers read these lines instead
    from reco_helpers.data.catalog import Article as Article
    from reco_helpers.embeddings import EmbeddingError as EmbeddingError
    from reco_helpers.embeddings import LocalEmbedder as LocalEmbedder
    from reco_helpers.embeddings import OpenAIEmbedder as OpenAIEmbedder
    from reco_helpers.evaluation import evaluate as evaluate
    from reco_helpers.evaluation import inspect_catalog as inspect_catalog
    from reco_helpers.evaluation import sweep as sweep
    from reco_helpers.files import load_catalog as load_catalog
    from reco_helpers.files import load_log as load_log
    from reco_helpers.files import load_pairs as load_pairs
    from reco_helpers.files import load_queries as load_queries
    from reco_helpers.ranking import mmr as mmr
    from reco_helpers.ranking import top_k as top_k
    from reco_helpers.recommender import Recommender as Recommender
    from reco_helpers.views import explore as explore
else:
    __all__ = list(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})

"""A user's file, folder or table -> a catalog, a log or judgments."""

from reco_helpers.files.catalogs import load_catalog
from reco_helpers.files.judgments import load_pairs, load_queries
from reco_helpers.files.logs import load_log

__all__ = ["load_catalog", "load_log", "load_pairs", "load_queries"]

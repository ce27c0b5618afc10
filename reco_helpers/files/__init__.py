"""A user's file or DataFrame -> a catalog or a log."""

from reco_helpers.files.catalogs import load_catalog
from reco_helpers.files.logs import load_log

__all__ = ["load_catalog", "load_log"]

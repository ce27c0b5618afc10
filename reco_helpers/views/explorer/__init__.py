"""The explorer: every method, with its controls, its reasons and a map."""

from reco_helpers.views.explorer.explorer import Explorer, explore

__all__ = ["Explorer", "explore"]

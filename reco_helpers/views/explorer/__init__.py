"""The explorer: every method, with its controls, its reasons and a map."""

from reco_helpers.views.explorer.panel import Explorer, explore

__all__ = ["Explorer", "explore"]

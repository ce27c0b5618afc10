"""Is it any good? Splits, metrics, baselines, sweeps, and a look at a catalog."""

from reco_helpers.evaluation.checkup import inspect_catalog
from reco_helpers.evaluation.compare import evaluate
from reco_helpers.evaluation.tuning import sweep

__all__ = ["evaluate", "inspect_catalog", "sweep"]

"""Importing, and reopening an indexed catalog, beside pandas and NumPy."""

import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from reco_helpers import Recommender, load_catalog
from timings.clock import python, race
from timings.inputs import RandomEmbedder, articles

FIRST = "import reco_helpers as r; print(r.Recommender(r.load_catalog()).similar('a1'))"


def run(folder):
    race(
        "import and first recommendation",
        python(FIRST),
        {"import": python("import numpy, pandas")},
        rounds=9,
    )
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["RECO_CACHE_DIR"] = scratch
        catalog, vectors = Path(scratch, "a.csv"), Path(scratch, "v.npy")
        articles(100_000).to_csv(catalog, index=False)
        np.save(vectors, Recommender(load_catalog(catalog), RandomEmbedder()).vectors)
        race(
            "reopen 100,000",
            lambda: Recommender(load_catalog(catalog), RandomEmbedder()),
            {
                f"pandas ({engine}) and np.load": lambda engine=engine: (
                    pd.read_csv(catalog, engine=engine, dtype=object if engine == "c" else None),
                    np.load(vectors),
                )
                for engine in ("c", "pyarrow")
            },
            rounds=5,
        )

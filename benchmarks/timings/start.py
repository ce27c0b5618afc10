"""Importing, loading files and reopening an indexed catalog, beside pandas and NumPy."""

import os
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from reco_helpers import Recommender, load_catalog, load_log
from timings.clock import python, race
from timings.inputs import RandomEmbedder, articles, reads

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
        catalog, vectors, log = (Path(scratch, name) for name in ("a.csv", "v.npy", "r.csv"))
        articles(100_000).to_csv(catalog, index=False)
        reads(1_000_000, 100_000).to_csv(log, index=False)
        np.save(vectors, Recommender(load_catalog(catalog), RandomEmbedder()).vectors)
        race(
            "reopen 100,000",
            lambda: Recommender(load_catalog(catalog), RandomEmbedder()),
            {"pandas and np.load": lambda: (pd.read_csv(catalog), np.load(vectors))},
            rounds=5,
        )
        for name, load, path, dates in [
            ("load_catalog, MARS", load_catalog, folder / "mars/items_en.csv", None),
            ("load_catalog, 100,000", load_catalog, catalog, None),
            ("load_log, MARS", load_log, folder / "mars/implicit_ratings_en.csv", [2]),
            ("load_log, 1,000,000", load_log, log, [2]),
        ]:
            race(
                name,
                lambda load=load, path=path: load(path),
                {"pandas": lambda path=path, dates=dates: pd.read_csv(path, parse_dates=dates)},
            )

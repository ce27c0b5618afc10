"""Small catalogs and logs whose answers can be worked out by hand."""

import numpy as np
import pandas as pd

from reco_helpers import Recommender, load_catalog, load_log


def catalog_of(size, **columns):
    ids = [f"a{n}" for n in range(1, size + 1)]
    frame = pd.DataFrame({"id": ids, "title": [f"Titre {i}" for i in ids], **columns})
    return load_catalog(frame, keep_html=True)


def reco_of(vectors, *, embedder=None, log=None, keywords=False, **columns):
    catalog = catalog_of(len(vectors), **columns)
    return Recommender(catalog, embedder, vectors=vectors, log=log, keywords=keywords)


def at_angles(*degrees):
    return np.array([[np.cos(a), np.sin(a)] for a in np.radians(degrees)])


def log_of(**readers):
    """log_of(ann="a1 a2"): each reader reads one article a day from 1 January 2026."""
    rows = [
        (reader, article, pd.Timestamp("2026-01-01") + pd.Timedelta(days=day))
        for reader, articles in readers.items()
        for day, article in enumerate(articles.split())
    ]
    return load_log(pd.DataFrame(rows, columns=["reader", "article", "time"]))

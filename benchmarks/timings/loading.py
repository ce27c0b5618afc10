"""`load_catalog` and `load_log` beside pandas doing the same parsing: ids as text, and dates."""

import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from reco_helpers import load_catalog, load_log
from reco_helpers.paths import DATA
from timings.clock import race
from timings.inputs import articles, reads

FRENCH_TIME = "%d/%m/%Y %H:%M:%S"


def peers(same_parsing, path, options):
    """pyarrow, which the course doesn't install, keeps text out of Python's strings altogether."""
    arrow = {} if options else {"with pyarrow": partial(pd.read_csv, path, engine="pyarrow")}
    return {"pandas": same_parsing, **arrow}


def catalog(work, path, **options):
    peer = partial(pd.read_csv, path, dtype=str, keep_default_na=False, **options)
    race(f"load_catalog, {work}", partial(load_catalog, path), peers(peer, path, options))


def log(work, path, ids=("reader", "article"), time="time", **options):
    peer = partial(pd.read_csv, path, dtype=dict.fromkeys(ids, str), parse_dates=[time], **options)
    race(f"load_log, {work}", partial(load_log, path, day_first=True), peers(peer, path, options))


def run(folder, article_count=100_000, read_count=1_000_000):
    blog = DATA / "examples" / "blog.csv"
    catalog("48 in Windows-1252", blog, sep=";", skiprows=2, encoding="cp1252")
    catalog("240", DATA / "catalog.csv")
    catalog("MARS", folder / "mars/items_en.csv")
    log("MARS", folder / "mars/implicit_ratings_en.csv", ("user_id", "item_id"), "created_at")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "large.csv"
        articles(article_count).to_csv(path, index=False)
        catalog(f"{article_count:,}", path)
        frame = reads(read_count, article_count)
        frame.to_csv(path, index=False)
        log(f"{read_count:,}", path)
        frame.to_csv(path, index=False, date_format=FRENCH_TIME)
        log(f"{read_count:,} with French dates", path, date_format=FRENCH_TIME)

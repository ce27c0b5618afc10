"""A million articles and ten million reads, beside a tenth of that: time and peak memory."""

import os
import resource
import sys
import tempfile
import time
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path

from reco_helpers import Recommender, evaluate, load_catalog, load_log
from timings.clock import shown
from timings.inputs import RandomEmbedder, articles, reads


@contextmanager
def step(name, size):
    start = time.perf_counter()
    yield
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    memory = f"peak so far {peak / 1e9:.2f} GB, {peak / (size * 384 * 4):.2f}× the vectors"
    print(f"{size:,}, {name}: {shown(time.perf_counter() - start)} | {memory}", flush=True)


def write_files(folder, size):
    articles(size).to_csv(folder / "articles.csv", index=False)
    reads(10 * size, size).to_csv(folder / "reads.csv", index=False)


def first_time(folder, size):
    with step("load and index, model apart", size):
        Recommender(load_catalog(folder / "articles.csv"), RandomEmbedder())


def next_time(folder, size):
    with step("load and reopen", size):
        reco = Recommender(load_catalog(folder / "articles.csv"), RandomEmbedder())
    with step("for_reader", size):
        reco.for_reader(["a1", "a2"], 10)
    with step("for_reader with MMR", size):
        reco.for_reader(["a1", "a2"], 10, mmr_lambda=0.7)
    with step("load_log", size):
        log = load_log(folder / "reads.csv")
    with step("evaluate 1,000 readers", size):
        evaluate(reco, log, max_readers=1000, baselines=False).to_frame()
    catalog = reco.catalog
    del reco
    with step("index with keywords and log", size):
        reco = Recommender(catalog, RandomEmbedder(), keywords=True, log=log)
    with step("blended for_reader", size):
        reco.for_reader(["a1", "a2"], 10)
    with step("blended search", size):
        reco.search("déployer une API", 10)


def run(_):
    for size in (100_000, 1_000_000):
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["RECO_CACHE_DIR"] = scratch
            for work in (write_files, first_time, next_time):  # each has a peak of its own
                process = get_context("spawn").Process(target=work, args=(Path(scratch), size))
                process.start()
                process.join()
                if process.exitcode:
                    sys.exit(process.exitcode)

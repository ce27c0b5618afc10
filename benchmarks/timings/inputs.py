"""What is timed: real catalogs and vectors, and larger synthetic ones."""

from zlib import crc32

import numpy as np
import pandas as pd

from reco_helpers import Recommender, load_catalog, load_log

FILES = ["mars/items_en.csv", "piaf/paragraphs.csv", "hf-course-fr/sections.csv"]


def real_vectors(folder):
    return np.vstack([Recommender(load_catalog(folder / name)).vectors for name in FILES])


def random_vectors(size, dimensions=384, seed=0):
    vectors = np.random.default_rng(seed).standard_normal((size, dimensions), np.float32)
    return unit(vectors)


def mixed_vectors(folder, size):
    """Synthetic, but clustered and leaning one way like real ones: noisy mixes of real pairs."""
    real, chance = real_vectors(folder), np.random.default_rng(0)
    one, other = chance.integers(len(real), size=(2, size))
    return unit(real[one] + 0.5 * real[other] + 0.5 * random_vectors(size))


class RandomEmbedder:
    """Stands in for the model where only the cache, the files or the memory are measured."""

    identity = "benchmark/random-384"

    def __call__(self, texts):
        return random_vectors(len(texts), seed=crc32(texts[0].encode()))


def unit(vectors):
    vectors /= np.sqrt(np.vecdot(vectors, vectors))[:, None]
    return vectors


def articles(size):
    """A synthetic catalog: each text is the halves of two bundled ones, and a word of its own."""
    bundled = load_catalog().to_frame()
    one, other = np.random.default_rng(0).integers(len(bundled), size=(2, size)).tolist()
    halves = [(text[: len(text) // 2], text[len(text) // 2 :]) for text in bundled["text"]]
    frame = bundled.iloc[one].reset_index(drop=True)
    frame["id"] = [f"a{row}" for row in range(size)]
    frame["text"] = [
        f"{halves[a][0]} ref{row} {halves[b][1]}"
        for row, (a, b) in enumerate(zip(one, other, strict=True))
    ]
    return frame


def reads(size, article_count):
    """A simulated log: ten reads each, wandering through the catalog."""
    chance = np.random.default_rng(0)
    rows = chance.integers(article_count, size=(size // 10, 1)) + chance.integers(
        40, size=(size // 10, 10)
    ).cumsum(axis=1)
    ids = np.array([f"a{row}" for row in range(article_count)], object)
    return pd.DataFrame(
        {
            "reader": np.arange(size) // 10,
            "article": ids[rows.ravel() % article_count],
            "time": np.datetime64("2026-01-01T00:00:00") + np.arange(size),
        }
    )


def log_of(size, article_count):
    return load_log(reads(size, article_count))


def recommender_on(vectors, **options):
    return Recommender(load_catalog(articles(len(vectors))), vectors=vectors, **options)

"""The plain method, beside faiss, sentence-transformers and bare NumPy."""

import tempfile
from pathlib import Path

import faiss
import numpy as np

from reco_helpers import inspect_catalog, top_k
from timings.clock import race
from timings.inputs import log_of, mixed_vectors, real_vectors, recommender_on


def flat_index(vectors):
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    return index


def one_query(name, vectors):
    reco = recommender_on(vectors, embedder=lambda texts: vectors[5:6])
    index, history = flat_index(vectors), ["a3", "a40", "a7", "a100", "a5"]
    peers = {
        "faiss": lambda: index.search(vectors[5:6], 11),
        "product": lambda: vectors @ vectors[5],
    }
    # The product's own time wanders by a third from one second to the next, so take many turns.
    for work, call in {
        "similar": lambda: reco.similar("a5", 10),
        "for_reader": lambda: reco.for_reader(history, 10),
        "search, embedding apart": lambda: reco.search("texte", 10),
    }.items():
        race(f"{work}, {name}", call, peers, rounds=15, seconds=0.1)
    allowed = np.packbits(np.array(reco.catalog.column("level")) == "avancé", bitorder="little")
    only = faiss.SearchParameters(sel=faiss.IDSelectorBitmap(allowed))
    race(
        f"similar with a filter, {name}",
        lambda: reco.similar("a5", 10, where={"level": "avancé"}),
        {"faiss": lambda: index.search(vectors[5:6], 11, params=only)},
    )
    scores = vectors @ vectors[5]
    race(
        f"top_k, {name}",
        lambda: top_k(scores, 10),
        {"argpartition": lambda: scores.argpartition(-10)},
    )


def every_list(name, vectors):
    from sentence_transformers import util

    reco, index = recommender_on(vectors), flat_index(vectors)
    peers = {
        "faiss": lambda: index.search(vectors, 11),
        "semantic_search": lambda: util.semantic_search(
            vectors, vectors, top_k=11, score_function=util.dot_score
        ),
    }
    race(f"similar_for_all, {name}", lambda: reco.similar_for_all(10), peers)
    log = log_of(10 * len(vectors), len(vectors))
    race(
        f"for_all_readers, {name}", lambda: reco.for_all_readers(log, 10), {"faiss": peers["faiss"]}
    )
    race(
        f"inspect_catalog, {name}",
        lambda: inspect_catalog(reco),
        {"faiss": peers["faiss"]},
        rounds=1,
    )
    lists = reco.similar_for_all(10)
    with tempfile.TemporaryDirectory() as folder:
        path, frame = Path(folder, "out.csv"), lists.to_frame()
        race(f"to_csv, {name}", lambda: lists.to_csv(path), {"pandas": lambda: frame.to_csv(path)})


def run(folder):
    one_query("real 2,225", real_vectors(folder))
    one_query("mixed 100,000", mixed_vectors(folder, 100_000))
    every_list("real 2,225", real_vectors(folder))
    every_list("mixed 20,000", mixed_vectors(folder, 20_000))

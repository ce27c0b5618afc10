"""MMR, beside pyversity and LangChain."""

from functools import partial

import pyversity
from langchain_core.vectorstores.utils import maximal_marginal_relevance

from reco_helpers import Recommender, load_catalog, mmr
from timings.clock import race
from timings.inputs import mixed_vectors, random_vectors, real_vectors, recommender_on, unit


def beside_pyversity(name, vectors, k, mmr_lambda):
    relevance = vectors @ unit(vectors[[len(vectors) // 3]] + 0.5 * vectors[1])[0]  # a profile
    theirs = partial(pyversity.mmr, vectors, relevance, k, 1 - mmr_lambda, normalize=False)
    race(
        f"MMR, {name} {len(vectors):,} × {vectors.shape[1]:,}, k={k}, λ={mmr_lambda}",
        partial(mmr, vectors, relevance, k, mmr_lambda=mmr_lambda),
        {"pyversity": theirs},
        seconds=0.1,
    )


def through_similar(name, vectors, k):
    """Both sides compute the relevance too."""
    reco = recommender_on(vectors)

    def theirs():
        return pyversity.mmr(vectors, vectors @ vectors[5], k, 0.3, normalize=False)

    work = f"similar with MMR, {name} {len(vectors):,}, k={k}, λ=0.7"
    race(work, lambda: reco.similar("a5", k, mmr_lambda=0.7), {"pyversity": theirs})


def run(folder):
    for k in (10, 50):
        through_similar("real", real_vectors(folder), k)
        through_similar("mixed", mixed_vectors(folder, 100_000), k)
    for name, vectors in [
        ("real", Recommender(load_catalog()).vectors),
        ("real", real_vectors(folder)),
        ("mixed", mixed_vectors(folder, 100_000)),
        *(("random", random_vectors(size)) for size in (30, 10_000, 100_000)),
        *(("random", random_vectors(size, 3072)) for size in (240, 20_000)),
    ]:
        for k, mmr_lambda in [
            (3, 0.5),
            (5, 0.3),
            (10, 0),
            (10, 0.3),
            (10, 0.5),
            (10, 0.7),
            (50, 0.7),
        ]:
            beside_pyversity(name, vectors, k, mmr_lambda)
    vectors, query = mixed_vectors(folder, 10_000), real_vectors(folder)[7]
    race(
        "MMR with its relevance, mixed 10,000 × 384, k=10, λ=0.7",
        lambda: mmr(vectors, vectors @ query, 10),
        {"LangChain": lambda: maximal_marginal_relevance(query, vectors, 0.7, 10)},
    )

import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.vectorstores.utils import maximal_marginal_relevance

from reco_helpers import mmr, top_k

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
LAMBDAS = [0, 0.25, 0.5, 0.75, 1]
# Unit vectors whose products are exact in floating point, so that ties are real ties.
EXACT = np.array([*itertools.product([-0.5, 0.5], repeat=4), *np.eye(4)], np.float32)


def by_definition(vectors, relevance, k, mmr_lambda):
    left, picks = np.flatnonzero(relevance > -np.inf), []
    while len(left) and len(picks) < k:
        values = relevance[left]
        if picks:
            redundancy = (vectors[left] @ vectors[picks].T).max(axis=1)
            values = mmr_lambda * values - (1 - mmr_lambda) * redundancy
        picks.append(int(left[values.argmax()]))
        left = left[left != picks[-1]]
    return picks


def random_unit(size, dimensions, seed):
    vectors = np.random.default_rng(seed).normal(size=(size, dimensions))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@seeded
@given(st.lists(st.sampled_from([-np.inf, -1, 0, 0.5, 1]), max_size=40), st.integers(0, 45))
def test_top_k_is_a_stable_sort_of_the_candidates(scores, k):
    rows = sorted((r for r, s in enumerate(scores) if s > -np.inf), key=lambda r: -scores[r])
    assert top_k(scores, k).tolist() == rows[:k]


def test_top_k_of_many_scores_with_ties():
    scores = np.random.default_rng(0).integers(0, 3000, 50_000)
    for k in (1, 10, 700):
        assert top_k(scores, k).tolist() == np.argsort(-scores, kind="stable")[:k].tolist()


def follows_the_definition(seed, size, k, lam, repeats=1):
    chance = np.random.default_rng(seed)
    exact = np.tile(EXACT, repeats) / np.float32(repeats**0.5)
    kinds = chance.integers(len(EXACT), size=size)
    relevance = chance.choice([-np.inf, *np.arange(-8, 9) / 8], size).astype(np.float32)
    relevance.flags.writeable = False  # the caller's scores are left alone
    picks = mmr(exact[kinds], relevance, k, mmr_lambda=lam).tolist()
    return picks == by_definition(EXACT[kinds], relevance, k, lam)


@seeded
@given(st.integers(0, 1000), st.integers(1, 200), st.integers(0, 25), st.sampled_from(LAMBDAS))
def test_mmr_follows_its_definition_through_ties_and_exclusions(seed, size, k, lam):
    assert follows_the_definition(seed, size, k, lam)


@pytest.mark.parametrize("lam", LAMBDAS)
@pytest.mark.parametrize("seed", range(3))
def test_it_still_does_in_a_large_catalog(seed, lam):
    assert follows_the_definition(seed, 4000, 25, lam, repeats=64)


@pytest.mark.parametrize("lam", [0, 0.3, 0.5, 0.7, 0.9])
def test_mmr_on_a_large_catalog_with_no_ties(lam):
    query, *vectors = random_unit(2501, 1600, seed=1)
    vectors = np.array(vectors)
    picks = mmr(vectors, vectors @ query, 12, mmr_lambda=lam).tolist()
    assert picks == by_definition(vectors, vectors @ query, 12, lam)


@pytest.mark.parametrize(("seed", "lam"), list(enumerate([0, 0.2, 0.5, 0.7, 0.9, 1])))
def test_mmr_agrees_with_langchain(seed, lam):
    query, *vectors = random_unit(81, 8, seed)
    theirs = maximal_marginal_relevance(query, vectors, lambda_mult=lam, k=12)
    assert mmr(vectors, np.array(vectors) @ query, 12, mmr_lambda=lam).tolist() == theirs


def test_a_negative_cosine_is_not_clipped():
    assert mmr([[1, 0], [0, 1], [-1, 0]], [1, 0.5, 0.4], 2, mmr_lambda=0.5).tolist() == [0, 2]


def test_mmr_scales_raw_vectors():
    vectors = random_unit(50, 6, seed=2)
    assert (mmr(9 * vectors, vectors[:, 0], 8) == mmr(vectors, vectors[:, 0], 8)).all()


@pytest.mark.parametrize("row", [0, 1, 7, 19])
@pytest.mark.parametrize("lam", [0.7, 1])
def test_mmr_checks_and_scales_every_row(row, lam):
    vectors, relevance = random_unit(20, 3, seed=3), np.linspace(1, 0, 20)
    expected = mmr(vectors, relevance, 20, mmr_lambda=lam)
    vectors[row] *= 50
    assert (mmr(vectors, relevance, 20, mmr_lambda=lam) == expected).all()
    for bad in (np.nan, np.inf, 0):
        vectors[row] = bad
        with pytest.raises(ValueError, match=f"row {row} of unit_vectors"):
            mmr(vectors, relevance, 5, mmr_lambda=lam)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: top_k([1, np.nan], 1), "scores holds NaN"),
        (lambda: top_k([[1, 2]], 1), "scores must be one number"),
        (lambda: top_k([1], -1), "k must"),
        (lambda: mmr(np.eye(3), [1, 2], 1), "unit_vectors must"),
        (lambda: mmr(np.eye(2), [1, 2], 1, mmr_lambda=2), "mmr_lambda must"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()

"""Memory in proportion to the job."""

import tracemalloc

import numpy as np
from core_kit import log_of, reco_of


def peak_megabytes(job):
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def random_vectors(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


def test_reasons_for_a_long_history():
    reco = reco_of(random_vectors(10_010, 8), keywords=True, log=log_of(r="a1 a2"))
    result = reco.for_reader(reco.catalog.ids[:10_000], decay=1)
    assert peak_megabytes(result.why) < 40  # a table of reads by reads would take 400


def test_a_blend_on_very_wide_vectors():
    vectors = random_vectors(30, 16_000)
    reco_of(vectors[:2, :2], log=log_of(r="a1 a2"))  # so that imports aren't counted
    assert peak_megabytes(lambda: reco_of(vectors, log=log_of(r="a1 a2")).similar("a1")) < 40


def test_spare_dimensions_change_no_blended_score():
    vectors = random_vectors(40, 10)
    narrow, wide = (
        reco_of(each, keywords=True).similar("a1", 40).scores
        for each in (vectors, np.pad(vectors, [(0, 0), (0, 5000)]))
    )
    assert np.allclose(narrow, wide, atol=1e-4)

import zlib

import numpy as np
import pytest
from core_kit import catalog_of

from reco_helpers import Article, Recommender


def leaning(texts):
    """Like a real model's, these vectors all lean one way, and otherwise differ."""
    noise = [np.random.default_rng(zlib.crc32(text.encode())).normal(size=64) for text in texts]
    return np.array(noise) + 8 * np.eye(64)[0]


LONG = "\n\n".join(f"Paragraphe {n}. " + "mot " * 400 for n in range(12))


def test_a_long_text_does_not_become_a_hub():
    catalog = catalog_of(200, text=[LONG] + ["court"] * 199)
    reco = Recommender(catalog, leaning)
    averaged = Recommender(catalog, vectors=reco.embed(list(catalog.texts())))
    ours, uncorrected = ((each.similar_for_all(5).rows == 0).sum() for each in (reco, averaged))
    assert uncorrected > 100 and ours < uncorrected / 3
    assert reco.vectors[1:] == pytest.approx(averaged.vectors[1:], abs=1e-6)
    assert np.linalg.norm(reco.vectors[0]) == pytest.approx(1, abs=1e-5)


def test_an_added_long_text_is_corrected_alike_and_moves_no_other():
    reco = Recommender(catalog_of(50), leaning)
    longer = reco.with_articles([Article("n", "Long", LONG)])
    assert (longer.vectors[:-1] == reco.vectors).all()
    assert longer.vectors == pytest.approx(Recommender(longer.catalog, leaning).vectors, abs=1e-6)


@pytest.mark.filterwarnings("error")
def test_a_catalog_of_one_long_text_keeps_its_mean():
    reco = Recommender(catalog_of(1, text=[LONG]), leaning)
    assert reco.vectors == pytest.approx(reco.embed(list(reco.catalog.texts())), abs=1e-6)

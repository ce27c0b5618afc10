import tracemalloc

import numpy as np
import pytest
from embedding_kit import Counting, expected, numbered
from hypothesis import given, settings
from hypothesis import strategies as st

from reco_helpers.data.catalog import Catalog
from reco_helpers.embeddings import (
    EmbeddingError,
    LocalEmbedder,
    OpenAIEmbedder,
    default_embedder,
    embed_texts,
)
from reco_helpers.support import progress

some_texts = st.lists(st.text("ab'é\0 ", min_size=1, max_size=3).filter(str.strip), min_size=1)


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(some_texts, some_texts)
def test_any_mix_of_new_cached_and_repeated_texts_gets_the_right_rows(first, second):
    embedder = Counting()
    for texts in (first, second + first):
        vectors, cut = embed_texts(embedder, texts)
        np.testing.assert_allclose(vectors, expected(texts), atol=1e-6)
        assert vectors.dtype == np.float32 and vectors.flags.writeable and vectors.flags.owndata
        assert cut.tolist() == [False] * len(texts)
    assert len(embedder.seen) == len(set(embedder.seen))


def test_a_bare_function_is_never_cached_and_repeats_are_embedded_once(cache_dir):
    counting, texts = Counting(), numbered(2500) * 2
    for _ in range(2):
        vectors = embed_texts(lambda batch: counting(batch), texts).vectors
    assert counting.seen == texts
    np.testing.assert_allclose(vectors, expected(texts), atol=1e-6)
    assert not cache_dir.exists()


def test_no_texts_need_no_model():
    assert len(LocalEmbedder()([])) == 0


def test_a_catalogs_lazy_texts_are_embedded():
    catalog = Catalog({"id": ["a", "b"], "title": ["Un", "Deux"], "text": ["x", "y"]})
    vectors = embed_texts(Counting(), catalog.texts()).vectors
    np.testing.assert_allclose(vectors, expected(["Un. x", "Deux. y"]), atol=1e-6)


@pytest.mark.parametrize("identity", [None, "test:1"])
def test_memory_stays_near_the_size_of_the_vectors(identity):
    def embedder(batch):
        return np.ones((len(batch), 384), np.float32)

    embedder.identity, texts = identity, numbered(10_000)
    for _ in ("new", "cached"):
        tracemalloc.start()
        size = embed_texts(embedder, texts).vectors.nbytes
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 1.5 * size


@pytest.mark.parametrize(
    "vectors", [[[1, 0], [0, 0]], [[1, 0], [np.nan, 1]], [[1, 0], [1]], [[1, 0]]]
)
def test_a_bad_vector_is_named_and_never_cached(vectors):
    def broken(batch):
        return vectors

    broken.identity, good = "test:1", Counting(dimensions=2)
    embed_texts(good, ["a"])
    with pytest.raises(ValueError, match="article 2"):
        embed_texts(broken, ["a", "b", "c"], "article {}".format)
    embed_texts(good, ["c"])
    assert good.seen == ["a", "c"]


def test_dimensions_may_not_change_between_batches():
    with pytest.raises(EmbeddingError, match="text 256 has 44 dimensions.* 256"):
        embed_texts(lambda batch: np.ones((len(batch), len(batch))), numbered(300))


@pytest.mark.parametrize("texts", [["b"], ["a", "b"]])
def test_dimensions_may_not_differ_from_the_caches(texts):
    embed_texts(Counting(), ["a"])
    with pytest.raises(EmbeddingError, match="4 dimensions.* 8.*new identity"):
        embed_texts(Counting(dimensions=4), texts)
    assert embed_texts(Counting(), ["a", "b"]).vectors.shape == (2, 8)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("un texte", "texts must be a list"),
        (["a", " "], "text 1.*blank"),
        (["a", None], "text 1 is None"),
        (["a", "\ud83d"], "half a character.*text 1"),
    ],
)
def test_bad_texts_are_refused_before_anything_is_embedded(texts, message):
    embedder = Counting()
    with pytest.raises((TypeError, ValueError), match=message):
        embed_texts(embedder, texts)
    assert embedder.seen == []


@pytest.mark.parametrize("embedder", ["openai", LocalEmbedder, Counting(identity=3)])
def test_a_bad_embedder_is_refused(embedder):
    with pytest.raises((TypeError, ValueError), match="embedder"):
        embed_texts(embedder, ["a"])


def test_only_lasting_work_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3600)
    embed_texts(Counting(None), numbered(600))
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    embed_texts(Counting(None), numbered(600))
    assert "600/600 texts, 00:00 left" in capsys.readouterr().err


def test_only_the_variable_chooses_openai(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-unused")
    assert isinstance(default_embedder(), LocalEmbedder)
    monkeypatch.setenv("RECO_EMBEDDER", "openai")
    assert isinstance(default_embedder(), OpenAIEmbedder)
    monkeypatch.setenv("RECO_EMBEDDER", "opnai")
    with pytest.raises(EmbeddingError, match="'opnai'.*local or openai"):
        default_embedder()

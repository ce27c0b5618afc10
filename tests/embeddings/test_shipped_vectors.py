import build_vectors
import numpy as np
import pytest
from embedding_kit import Counting, expected, output_of, start_python

from reco_helpers.embeddings import LocalEmbedder, embed_texts, passages_of, shipped
from reco_helpers.files import load_catalog

REBUILD = "Run: python tools/build_vectors.py"


@pytest.fixture
def arrays():
    assert shipped.FILE.exists(), REBUILD
    with np.load(shipped.FILE) as file:
        return dict(file)


def test_the_shipped_vectors_cover_the_catalog(arrays):
    assert arrays["identity"] == LocalEmbedder().identity, REBUILD
    assert set(load_catalog().texts()) <= set(arrays["texts"].tolist()), REBUILD


def test_the_shipped_vectors_are_the_real_models(arrays, real_model):
    vectors = real_model.embed_some(arrays["texts"][::8].tolist())
    assert arrays["vectors"].dtype == np.float32
    np.testing.assert_allclose(arrays["vectors"][::8], vectors, atol=2e-5, err_msg=REBUILD)


def ship(file, identity):
    vectors = np.eye(2, 8, dtype=np.float32)
    np.savez(file, identity=identity, texts=["a", "b"], vectors=vectors)
    return vectors


def test_shipped_vectors_come_before_the_cache_for_their_own_model_only(tmp_path, monkeypatch):
    embed_texts(Counting(), ["a", "c"])
    monkeypatch.setattr(shipped, "FILE", tmp_path / "vectors.npz")
    a, b = ship(shipped.FILE, "test:1")
    embedder, other = Counting(), Counting("other")
    for _ in range(2):
        vectors, _ = embed_texts(embedder, ["c", "b", "d", "a"])
        c, d = expected(["c", "d"])
        np.testing.assert_allclose(vectors, [c, b, d, a], atol=1e-6)
        vectors[:] = 0  # the caller's own copy
    embed_texts(other, ["a"])
    assert (embedder.seen, other.seen) == (["d"], ["a"])


def test_shipped_vectors_need_no_cache_and_no_heavy_import(tmp_path, cache_dir):
    ship(tmp_path / "vectors.npz", LocalEmbedder().identity)
    cache_dir.write_text("a file, so that no cache can be made here")
    code = f"""
import pathlib, sys
from reco_helpers.embeddings import LocalEmbedder, shipped
shipped.FILE = pathlib.Path({str(tmp_path / "vectors.npz")!r})
heavy = {{"ctranslate2", "filelock", "huggingface_hub", "openai", "tokenizers", "tqdm"}}
print(LocalEmbedder()(["b", "a"]).argmax(axis=1), heavy & set(sys.modules))
"""
    assert output_of(start_python(code, HF_HUB_OFFLINE="1")) == "[1 0] set()"


LESSON = """
# %%
import ipywidgets
from reco_helpers.embeddings import LocalEmbedder, embed_texts

LocalEmbedder()(["dans une cellule"])
embed_texts(LocalEmbedder(), ["sur deux\\nlignes"])
embed_texts(lambda texts: [[1.0]], ["un autre modèle"])

# %%
menu = ipywidgets.Dropdown(options=["déjà choisi", "dans un menu"])
menu.observe(lambda change: LocalEmbedder()([change.new]), "value")
"""


def test_the_builder_finds_what_a_lesson_embeds(real_model, tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")
    lesson = tmp_path / "01_lesson.py"
    lesson.write_text(LESSON, encoding="utf-8")
    texts = sorted(build_vectors.texts_of(lesson))
    assert texts == ["dans un menu", "dans une cellule", "sur deux\nlignes"]


def test_long_texts_are_shipped_too(real_model, tmp_path, monkeypatch):
    texts = ["court", "\n\n".join(f"Le paragraphe {n} parle de jardins." for n in range(70))]
    live, passages = real_model(texts), passages_of(real_model, texts[1])
    monkeypatch.setattr(shipped, "FILE", tmp_path / "vectors.npz")
    build_vectors.save(texts, shipped.FILE)
    monkeypatch.setenv("RECO_CACHE_DIR", str(tmp_path / "empty"))
    monkeypatch.setattr(real_model, "download", lambda: pytest.fail("A text wasn't shipped."))
    np.testing.assert_allclose(real_model(texts), live, atol=1e-5)
    assert passages_of(real_model, "court") == ["court"]
    assert passages_of(real_model, texts[1]) == passages and len(real_model(passages)) > 1

"""Needs PyTorch: uv run --group reference pytest -s tests/embeddings -k against"""

import numpy as np
import pytest

from reco_helpers.embeddings import LocalEmbedder, embed_texts
from reco_helpers.embeddings.local.sources import PINNED
from reco_helpers.files import load_catalog

reference = pytest.importorskip("sentence_transformers", reason="needs the reference group")

AWKWARD = [
    "a",
    "  des espaces   partout \n",
    "tab\tligne\r\nespace\u00a0insécable\u202f! zéro\u200b largeur \u200b",
    "MAJUSCULES, Œuvre, ﬁn, e\u0301te\u0301, ½",
    "日本語 العربية русский 🙂🧪",
    "<s> balises </s> <mask> <unk> ▁",
    "un texte bien trop long pour le modèle. " * 200,
]


@pytest.mark.parametrize("name", PINNED)
def test_the_vectors_are_those_of_sentence_transformers(name, monkeypatch, tmp_path):
    monkeypatch.setattr("reco_helpers.embeddings.shipped.FILE", tmp_path / "absent.npz")
    texts = [*AWKWARD, *load_catalog().texts()[:40]]
    model = reference.SentenceTransformer(
        name, revision=PINNED[name], device="cpu", model_kwargs={"dtype": "float32"}
    )
    theirs = model.encode(texts, batch_size=4, normalize_embeddings=True)
    ours = LocalEmbedder(name).embed_some(texts)  # which reads only a long text's start, as they do
    cut = embed_texts(LocalEmbedder(name), texts).cut
    cosines = np.einsum("ij,ij->i", ours, theirs, dtype=float)
    print(f"{name}: lowest cosine {cosines.min():.7f}")
    assert cosines.min() > 0.99999, texts[cosines.argmin()]
    lengths = map(len, model.tokenizer(texts)["input_ids"])
    assert cut.tolist() == [length > model.max_seq_length for length in lengths]

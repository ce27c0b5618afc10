"""Write the file of vectors that comes with the course."""

import json
from pathlib import Path

import numpy as np

from reco_helpers.embeddings.cache import keys_of
from reco_helpers.embeddings.local.embedder import LocalEmbedder
from reco_helpers.embeddings.passages import cut_at, long_texts_ends
from reco_helpers.support.writing import replacing


def save(texts: list[str], file: Path) -> None:
    """Embed `texts` with the default model itself, never from the old file or a cache."""
    model, by_key = LocalEmbedder(), dict(zip(keys_of(texts), texts, strict=True))
    ends = long_texts_ends(by_key, model.sizes, model.size_limit())
    passages = sorted(
        {each for key, text in by_key.items() for each in cut_at(text, ends.get(key))}
    )
    with replacing(file) as draft, draft.open("wb") as opened:
        np.savez_compressed(
            opened,
            identity=model.identity,
            texts=passages,
            vectors=model.embed_some(passages),
            ends=json.dumps({key.hex(): each for key, each in ends.items()}),
        )

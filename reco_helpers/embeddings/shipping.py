"""Write the file of vectors that comes with the course."""

import json
from pathlib import Path

import numpy as np

from reco_helpers.embeddings.cache import keys_of
from reco_helpers.embeddings.local.embedder import LocalEmbedder
from reco_helpers.embeddings.passages import cut_at, passage_ends
from reco_helpers.support.vectors import unit_rows
from reco_helpers.support.writing import replacing


def save(texts: list[str], file: Path) -> None:
    """Embed `texts` with the default model itself, never from the old file or a cache."""
    model = LocalEmbedder()
    limit, ends, passages = model.size_limit(), {}, set()
    for text, key, size in zip(texts, keys_of(texts), model.sizes(texts), strict=True):
        if size > limit:
            ends[key.hex()] = passage_ends(text, model.sizes, limit)
        passages.update(cut_at(text, ends[key.hex()]) if size > limit else [text])
    fitting = sorted(passages)
    vectors = unit_rows(model.embed_some(fitting), len(fitting), lambda row: repr(fitting[row]))
    with replacing(file) as draft, draft.open("wb") as opened:
        np.savez_compressed(
            opened, identity=model.identity, texts=fitting, vectors=vectors, ends=json.dumps(ends)
        )

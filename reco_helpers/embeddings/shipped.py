"""The vectors that come with the course, so that the lessons need no network and no cache."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import numpy as np

from reco_helpers import paths
from reco_helpers.embeddings.cache import Found, keys_of
from reco_helpers.embeddings.types import Embedded

FILE = paths.DATA / "vectors.npz"  # arrays: identity, texts, vectors, cut


def finder(identity: str | None) -> Callable[[list[bytes]], Found]:
    """A look-up by key, like the cache's. It finds nothing for another embedder."""

    def find(keys: list[bytes]) -> Found:
        if identity is None or (shipped := _read(FILE, identity)) is None:
            return None
        row_of, (vectors, cut) = shipped
        places = [place for place, key in enumerate(keys) if key in row_of]
        rows = [row_of[keys[place]] for place in places]
        return (np.array(places), Embedded(vectors[rows], cut[rows])) if places else None

    return find


@lru_cache(maxsize=8)
def _read(file: Path, identity: str) -> tuple[dict[bytes, int], Embedded] | None:
    if not file.exists():
        return None
    with np.load(file, allow_pickle=False) as arrays:
        if arrays["identity"].item() != identity:
            return None
        row_of = {key: row for row, key in enumerate(keys_of(arrays["texts"].tolist()))}
        return row_of, Embedded(arrays["vectors"], arrays["cut"])

"""The vectors that come with the course, so that the lessons need no network and no cache."""

import json
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reco_helpers import paths
from reco_helpers.embeddings.cache import Found, keys_of
from reco_helpers.embeddings.types import Ends
from reco_helpers.support.vectors import Floats

# Arrays: identity; texts and their vectors; and ends, which says in JSON where long texts are cut.
FILE = paths.DATA / "vectors.npz"


class _Shipped(NamedTuple):
    row_of: dict[bytes, int]
    vectors: Floats
    ends: Ends


def shipped_vectors(identity: str | None, keys: list[bytes]) -> Found:
    """A look-up by key, like the cache's. It finds nothing for another embedder."""
    row_of, vectors, _ = _read(FILE, identity)
    places = [place for place, key in enumerate(keys) if key in row_of]
    return (np.array(places), vectors[[row_of[keys[i]] for i in places]]) if places else None


def shipped_ends(identity: str | None, keys: list[bytes]) -> Ends:
    """Where the passages end, for those of these texts that are long and shipped."""
    ends = _read(FILE, identity).ends
    return {key: ends[key] for key in keys if key in ends}


@lru_cache(maxsize=8)
def _read(file: Path, identity: str | None) -> _Shipped:
    if identity is not None and file.exists():
        with np.load(file, allow_pickle=False) as arrays:
            if arrays["identity"].item() == identity:
                keys = keys_of(arrays["texts"].tolist())
                ends = json.loads(arrays["ends"].item()) if "ends" in arrays else {}
                return _Shipped(
                    {key: row for row, key in enumerate(keys)},
                    arrays["vectors"],
                    {bytes.fromhex(key): each for key, each in ends.items()},
                )
    return _Shipped({}, np.empty((0, 0), np.float32), {})

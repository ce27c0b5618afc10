"""What an embedder is, what comes of it, and how it fails."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from numpy.typing import ArrayLike

from reco_helpers.support.vectors import Floats, Mask

Embedder: TypeAlias = Callable[[list[str]], ArrayLike]
NameOf: TypeAlias = Callable[[int], str]  # how an error speaks of text number i
Ends: TypeAlias = dict[bytes, list[int]]  # for a long text's key, where its passages end


class Embedded(NamedTuple):
    vectors: Floats  # a float32 row of length 1 for each text
    cut: Mask  # True where the text was too long, and was cut into passages
    agreement: Floats  # the length of the passages' mean: 1 if they all point the same way


class EmbeddingError(RuntimeError):
    """The model, the server or the cache failed. The message says what to do."""

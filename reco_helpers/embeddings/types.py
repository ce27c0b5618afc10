"""What an embedder is, what comes of it, and how it fails."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from reco_helpers.support.vectors import Floats, Mask

Embedder: TypeAlias = Callable[[list[str]], ArrayLike]
NameOf: TypeAlias = Callable[[int], str]  # how an error speaks of text number i
Ends: TypeAlias = dict[bytes, list[int]]  # for a long text's key, where its passages end


@dataclass(frozen=True)
class Embedded:
    """Some texts' vectors. It unpacks as `vectors, cut`."""

    vectors: Floats  # a float32 row of length 1 for each text
    cut: Mask  # True where the text was too long, and was cut into passages
    agreement: Floats  # the length of the passages' mean: 1 if they all point the same way

    def __iter__(self) -> Iterator[Any]:
        return iter((self.vectors, self.cut))


class EmbeddingError(RuntimeError):
    """The model, the server or the cache failed. The message says what to do."""

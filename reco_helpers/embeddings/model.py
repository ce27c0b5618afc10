"""What the package needs of any embedder, and a plain function dressed up as one."""

from abc import ABC, abstractmethod

from reco_helpers.embeddings.types import Embedder, NameOf
from reco_helpers.support.arguments import some_text, whole_number
from reco_helpers.support.vectors import Floats, unit_rows

FUNCTION_BYTES = 2000  # about 512 tokens, which is what many models read
FEWEST_BYTES = 16


class Model(ABC):
    batch_size = 256  # the most passages to embed in one go
    batch_bytes = float("inf")  # and the most bytes

    max_bytes: int | None = None  # the longest passage, unless the model counts in tokens

    @property
    @abstractmethod
    def identity(self) -> str | None:
        """All that decides the vectors. They are cached under this name, or not at all."""

    @abstractmethod
    def embed_some(self, texts: list[str], name_of: NameOf = "text {}".format) -> Floats:
        """Unit vectors for the first of these texts, or all, with no cache and no splitting."""

    def sizes(self, texts: list[str]) -> list[int]:
        """How long each text is, in the same unit as `size_limit`."""
        return [len(text.encode()) for text in texts]

    def size_limit(self) -> int:
        """The size of the longest text that the model reads whole."""
        assert self.max_bytes is not None
        return self.max_bytes


class _Function(Model):
    """The user's own function, with the `identity` and `max_bytes` that it may carry."""

    def __init__(self, function: Embedder) -> None:
        self._function = function
        max_bytes = getattr(function, "max_bytes", FUNCTION_BYTES)
        self.max_bytes = whole_number("The embedder's max_bytes", max_bytes, FEWEST_BYTES)

    @property
    def identity(self) -> str | None:
        identity = getattr(self._function, "identity", None)
        return None if identity is None else some_text("The embedder's identity", identity)

    def embed_some(self, texts: list[str], name_of: NameOf = "text {}".format) -> Floats:
        vectors = self._function(list(texts))  # a copy, which it may change
        return unit_rows(vectors, len(texts), name_of)


def as_model(embedder: Embedder) -> Model:
    if not callable(embedder) or isinstance(embedder, type):
        raise TypeError(
            "embedder must be an embedder such as LocalEmbedder(), or a function from a list of "
            f"texts to their vectors, but got a {type(embedder).__name__}."
        )
    return embedder if isinstance(embedder, Model) else _Function(embedder)

"""Text in, unit vectors out: the local model, OpenAI, and the cache that they share."""

import os

from reco_helpers.embeddings.embed import embed_texts, passages_of
from reco_helpers.embeddings.local.embedder import LocalEmbedder
from reco_helpers.embeddings.remote import OpenAIEmbedder
from reco_helpers.embeddings.types import Embedded, Embedder, EmbeddingError

__all__ = [
    "Embedded",
    "Embedder",
    "EmbeddingError",
    "LocalEmbedder",
    "OpenAIEmbedder",
    "default_embedder",
    "embed_texts",
    "passages_of",
]


def default_embedder() -> LocalEmbedder | OpenAIEmbedder:
    """The local model, unless `RECO_EMBEDDER=openai` is set. A key alone chooses nothing."""
    choice = os.environ.get("RECO_EMBEDDER", "")
    match choice.strip().lower():
        case "" | "local":
            return LocalEmbedder()
        case "openai":
            return OpenAIEmbedder()
    raise EmbeddingError(f"RECO_EMBEDDER is {choice!r}. Set it to local or openai, or unset it.")

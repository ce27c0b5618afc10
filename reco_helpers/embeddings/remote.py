"""Embeddings from OpenAI, or from any server that speaks its API."""

import json
import os
from typing import TYPE_CHECKING, Any, final
from urllib.parse import urlsplit

import numpy as np

from reco_helpers.embeddings.embed import BaseEmbedder
from reco_helpers.embeddings.replies import explain, read_vectors
from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.support.arguments import some_text, whole_number
from reco_helpers.support.vectors import Floats

if TYPE_CHECKING:
    from openai import OpenAI

OPENAI_URL = "https://api.openai.com/v1"
# The API's limits are in tokens. A token is at least a byte, so counting bytes is safe.
_TEXT_BYTES = 8192
_REQUEST_BYTES = 300_000
_OPENAI_BATCH, _OTHER_BATCH = 2048, 100


@final
class OpenAIEmbedder(BaseEmbedder):
    """Sends new texts to OpenAI, which charges for them, or to the server at `base_url`.

    `api_key` and `base_url` default to OPENAI_API_KEY and OPENAI_BASE_URL. `dimensions` asks for
    shorter vectors. `batch_size` is the most texts in a request: 2,048 for OpenAI and 100 for
    other servers. `timeout` is in seconds.
    """

    def __init__(
        self,
        model: str = "text-embedding-3-large",
        *,
        dimensions: int | None = None,
        base_url: str | None = None,
        api_key: str | None = None,
        batch_size: int | None = None,
        timeout: float = 60,
        max_retries: int = 2,
    ) -> None:
        self.model = some_text("model", model)
        self.dimensions = None if dimensions is None else whole_number("dimensions", dimensions, 1)
        if base_url is None:
            base_url = os.environ.get("OPENAI_BASE_URL") or OPENAI_URL
        self._base_url, self._server = base_url, _without_secrets(base_url)
        if batch_size is None:
            batch_size = _OPENAI_BATCH if self._server == OPENAI_URL else _OTHER_BATCH
        self.batch_size = min(whole_number("batch_size", batch_size, 1), _OPENAI_BATCH)
        if not isinstance(timeout, int | float) or not timeout > 0:
            raise ValueError(f"timeout must be a number of seconds above 0, but got {timeout!r}.")
        self._timeout, self._max_retries = timeout, whole_number("max_retries", max_retries)
        self._api_key, self.max_bytes = api_key, _TEXT_BYTES
        self._client: OpenAI | None = None

    def __repr__(self) -> str:
        dimensions = f", dimensions={self.dimensions}" if self.dimensions else ""
        server = f", base_url={self._server!r}" if self._server != OPENAI_URL else ""
        return f"OpenAIEmbedder({self.model!r}{dimensions}{server})"

    @property
    def identity(self) -> str:
        """All that decides the vectors: the server, the model and the dimensions."""
        return f"openai:{json.dumps([self._server, self.model, self.dimensions])}"

    def embed_some(self, texts: list[str]) -> Floats:
        """One request, so that what it cost is in the cache before the next is sent."""
        count = int((np.cumsum(self.sizes(texts)) <= _REQUEST_BYTES).sum())
        inputs = texts[:count]
        client = self._connect()
        options: dict[str, Any] = {"dimensions": self.dimensions} if self.dimensions else {}
        from openai import OpenAIError

        try:  # the raw reply, because the SDK's own parsing lets missing and null rows through
            create = client.embeddings.with_raw_response.create
            body = create(model=self.model, input=inputs, **options).content
        except OpenAIError as error:
            raise explain(error, self._server, self.model, client.api_key) from None
        return read_vectors(body, count, self.dimensions, self._server)

    def _connect(self) -> "OpenAI":
        """The key is read at each use, so that setting it after an error is enough."""
        key = os.environ.get("OPENAI_API_KEY", "") if self._api_key is None else self._api_key
        key = key.strip()
        if not key:
            raise EmbeddingError(
                "OpenAIEmbedder has no API key. Set OPENAI_API_KEY or pass api_key= (any word, for "
                "a server that needs none). LocalEmbedder() needs no key."
            )
        if not (key.isascii() and key.isprintable()):
            raise EmbeddingError("The API key holds a character that no key has. Copy it again.")
        if self._client is None or self._client.api_key != key:
            from openai import OpenAI

            self._client = OpenAI(
                api_key=key,
                base_url=self._base_url,
                timeout=self._timeout,
                max_retries=self._max_retries,
            )
        return self._client


def _without_secrets(base_url: str) -> str:
    """The server's address without any user, password or query, fit to show and to store."""
    url = urlsplit(base_url)
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError(
            "base_url (or OPENAI_BASE_URL) must start with http:// or https:// and a host, "
            "like 'http://localhost:11434/v1'."
        )
    return f"{url.scheme}://{url.netloc.rpartition('@')[2].lower()}{url.path.rstrip('/')}"

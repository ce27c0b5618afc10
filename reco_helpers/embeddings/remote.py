"""Embeddings from OpenAI, or from any server that speaks its API."""

import json
from typing import Any, final

from reco_helpers.embeddings.connection import OPENAI_URL, Connection
from reco_helpers.embeddings.embed import BuiltInEmbedder
from reco_helpers.embeddings.model import FEWEST_BYTES
from reco_helpers.embeddings.replies import Refusal, read_vectors
from reco_helpers.embeddings.types import NameOf
from reco_helpers.support.arguments import some_text, whole_number
from reco_helpers.support.vectors import Floats

# The API's limits are in tokens. A token is at least a byte, so counting bytes is safe.
_TEXT_BYTES = 8192
_REQUEST_BYTES = 300_000
_OPENAI_BATCH, _OTHER_BATCH = 2048, 100


@final
class OpenAIEmbedder(BuiltInEmbedder):
    """Sends new texts to OpenAI, which charges for them, or to the server at `base_url`.

    `model` is the model's name on the server, and `dimensions` asks it for shorter vectors.
    `api_key` and `base_url` default to OPENAI_API_KEY and OPENAI_BASE_URL. A text of more than
    `max_bytes` in UTF-8 is cut into passages: lower it for a model that reads fewer than 8,192
    tokens. `batch_size` is the most passages in a request, by default 2,048 for OpenAI and 100 for
    other servers. A request that fails or lasts over `timeout` seconds is sent again up to
    `max_retries` times, and one that is refused for its size is split.

    A pickled embedder holds no key. Once loaded, it takes its key from OPENAI_API_KEY.
    """

    batch_bytes = _REQUEST_BYTES

    def __init__(
        self,
        model: str = "text-embedding-3-large",
        *,
        dimensions: int | None = None,
        base_url: str | None = None,
        api_key: str | None = None,
        max_bytes: int = _TEXT_BYTES,
        batch_size: int | None = None,
        timeout: float = 60,
        max_retries: int = 2,
    ) -> None:
        self.model = some_text("model", model)
        self.dimensions = None if dimensions is None else whole_number("dimensions", dimensions, 1)
        self.max_bytes = whole_number("max_bytes", max_bytes, FEWEST_BYTES)
        if max_bytes > _TEXT_BYTES:
            raise ValueError(f"max_bytes can be {_TEXT_BYTES:,} at most, but got {max_bytes:,}.")
        if not isinstance(timeout, int | float) or not timeout > 0:
            raise ValueError(f"timeout must be a number of seconds above 0, but got {timeout!r}.")
        retries = whole_number("max_retries", max_retries)
        self._connection = Connection(base_url, api_key, timeout, retries)
        self._server = self._connection.server
        if batch_size is None:
            batch_size = _OPENAI_BATCH if self._server == OPENAI_URL else _OTHER_BATCH
        self.batch_size = min(whole_number("batch_size", batch_size, 1), _OPENAI_BATCH)
        self._accepted = self.batch_size  # lowered when the server turns out to take fewer

    def __repr__(self) -> str:
        dimensions = f", dimensions={self.dimensions}" if self.dimensions else ""
        server = f", base_url={self._server!r}" if self._server != OPENAI_URL else ""
        length = f", max_bytes={self.max_bytes}" if self.max_bytes != _TEXT_BYTES else ""
        return f"OpenAIEmbedder({self.model!r}{dimensions}{server}{length})"

    @property
    def identity(self) -> str:
        """All that decides a passage's vector: the server, the model and the dimensions."""
        return f"openai:{json.dumps([self._server, self.model, self.dimensions])}"

    def embed_some(self, texts: list[str], name_of: NameOf = "text {}".format) -> Floats:
        """One paid request, so that what it cost is in the cache before the next is sent."""
        create = self._connection.client().embeddings.with_raw_response.create
        options: dict[str, Any] = {"dimensions": self.dimensions} if self.dimensions else {}
        from openai import OpenAIError

        while True:
            texts = texts[: self._accepted]
            try:  # the raw reply, because the SDK's own parsing lets missing and null rows through
                body = create(model=self.model, input=texts, **options).content
                return read_vectors(body, len(texts), self.dimensions, self._server)
            except OpenAIError as error:
                refusal = Refusal(error, self._connection.hide_secrets)
            if len(texts) == 1 or not refusal.may_be_for_size:
                self._accepted = self.batch_size
                raise refusal.explain(self._server, self.model, texts[0], name_of(0))
            self._accepted = len(texts) // 2

"""What an embeddings server answers: its vectors, checked, or its refusal, explained."""

import base64
import json
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.support.vectors import Floats, unit_rows

_ABOUT_SIZE = re.compile(
    r"too (large|long|big)|context (length|size|window)|(less|fewer) than \d+ tokens", re.IGNORECASE
)


def read_vectors(body: bytes, count: int, dimensions: int | None, server: str) -> Floats:
    """The reply's `count` vectors, in the order of the texts that were sent."""
    try:
        rows = json.loads(body)["data"]
        by_index = {row.get("index") or 0: row["embedding"] for row in rows}  # 0 may be left out
        if len(rows) != count or by_index.keys() != set(range(count)):
            raise _malformed(server, f"not one numbered row for each of the {count} texts")
        vectors = unit_rows([_numbers(by_index[i]) for i in range(count)], count, str)
    except (json.JSONDecodeError, UnicodeDecodeError):
        raise _malformed(server, "not JSON, so perhaps a web page") from None
    except (AttributeError, KeyError, TypeError, ValueError):
        raise _malformed(server, "missing, empty or uneven vectors") from None
    if dimensions and vectors.shape[1] != dimensions:
        raise EmbeddingError(
            f"{server} gave {vectors.shape[1]} dimensions when asked for {dimensions}. "
            "This model or server can't shorten its vectors: leave out dimensions=."
        )
    return vectors


def _numbers(embedding: Any) -> Floats:
    if isinstance(embedding, str):  # the SDK asks for base64, which some servers ignore
        return np.frombuffer(base64.b64decode(embedding, validate=True), "<f4")
    return np.array(embedding, float)


def _malformed(server: str, fault: str) -> EmbeddingError:
    return EmbeddingError(
        f"{server} sent a malformed reply ({fault}). Check that base_url is that of an "
        "embeddings API (it usually ends in /v1), then try again."
    )


class Refusal:
    """A request that failed, with the server's reason, from which the secrets were removed."""

    def __init__(self, error: Exception, hide_secrets: Callable[[str], str]) -> None:
        self._error = error
        self._status: int | None = getattr(error, "status_code", None)
        body = getattr(error, "body", None) or ""
        reason = hide_secrets(str(body.get("message", body) if isinstance(body, dict) else body))
        self._reason = "a web page" if reason.startswith("<") else " ".join(reason.split())
        self._for_size = self._status == 413 or bool(_ABOUT_SIZE.search(self._reason))
        # Servers word their limits in many ways, and a refused request costs nothing.
        self.may_be_for_size = self._for_size or self._status in (400, 422)

    def explain(self, server: str, model: str, text: str, name: str) -> EmbeddingError:
        """A short error that says what to do. `text`, called `name`, was the request's first."""
        from openai import APITimeoutError

        status, said = self._status, f"HTTP {self._status}: {self._reason or 'no reason':.300}"
        codes = (getattr(self._error, "code", None), getattr(self._error, "type", None))
        if isinstance(self._error, APITimeoutError):
            problem = "took too long to answer. Try again, or raise timeout=."
        elif status is None:
            problem = (
                "can't be reached. Check the network, base_url, and that the server is running."
            )
        elif status == 401:
            problem = "refused the API key. Check OPENAI_API_KEY or api_key=."
        elif status == 402 or "insufficient_quota" in codes:
            problem = "says that your quota is spent. Add credit, then run this again to resume."
        elif self._for_size:
            problem = (
                f"refused {name}, a passage of {len(text.encode()):,} bytes ({said}). For shorter "
                "passages, lower OpenAIEmbedder's max_bytes=. 500 is safe for 512 tokens."
            )
        elif status == 429:
            problem = "is limiting your rate. Wait a minute, then run this again to resume."
        elif status in (403, 404):
            problem = f"doesn't offer you the model {model!r}. Check model=, base_url and your key."
        elif status >= 500:
            problem = f"failed ({said}). Once that is mended, run this again to resume."
        else:
            problem = f"refused {name} ({said}). Check model=, dimensions= and max_bytes=."
        return EmbeddingError(f"{server} {problem}")

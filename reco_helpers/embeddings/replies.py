"""What an embeddings server answers: its vectors, checked, or its refusal, explained."""

import base64
import json
from typing import Any

import numpy as np

from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.support.vectors import Floats, unit_rows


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


def explain(error: Exception, server: str, model: str, key: str) -> EmbeddingError:
    """A short error that says what to do, and never shows the key."""
    from openai import APITimeoutError

    status = getattr(error, "status_code", None)
    codes = (getattr(error, "code", None), getattr(error, "type", None))
    if isinstance(error, APITimeoutError):
        problem = "took too long to answer. Try again, or raise timeout=."
    elif status is None:
        problem = "can't be reached. Check the network, base_url, and that the server is running."
    elif status == 401:
        problem = "refused the API key. Check OPENAI_API_KEY or api_key=."
    elif status == 402 or "insufficient_quota" in codes:
        problem = "says that your quota is spent. Add credit, then run this again to resume."
    elif status == 429:
        problem = "is limiting your rate. Wait a minute, then run this again to resume."
    elif status in (403, 404):
        problem = f"doesn't offer you the model {model!r}. Check model=, base_url and your key."
    elif status >= 500:
        problem = f"failed (HTTP {status}). Run this again later to resume."
    else:
        body = getattr(error, "body", None)
        reason = str(body.get("message", body) if isinstance(body, dict) else body)
        problem = (
            f"refused the request (HTTP {status}: {reason.replace(key, '***'):.200}). "
            "Check model= and dimensions=, or lower batch_size=."
        )
    return EmbeddingError(f"{server} {problem}")

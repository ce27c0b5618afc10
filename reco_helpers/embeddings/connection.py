"""The way to an embeddings server, and its secrets, which are never shown or pickled."""

import os
import re
from hashlib import sha256
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from reco_helpers.embeddings.types import EmbeddingError

if TYPE_CHECKING:
    from openai import OpenAI

OPENAI_URL = "https://api.openai.com/v1"


class Connection:
    def __init__(
        self, base_url: str | None, api_key: str | None, timeout: float, max_retries: int
    ) -> None:
        self._url = _environment_url() if base_url is None else base_url
        self.server = _without_secrets(self._url)
        self._api_key, self._timeout, self._max_retries = api_key, timeout, max_retries
        self._dropped_key: str | None = None  # after pickling, the fingerprint of `api_key`
        self._client: tuple[int, OpenAI] | None = None  # with the process that it belongs to

    def __getstate__(self) -> dict[str, Any]:
        """What a pickle holds: no key, and no password or token from the address."""
        version = {name: value for name, value in self._query().items() if name == "api-version"}
        dropped = self._dropped_key if self._api_key is None else _fingerprint(self._api_key)
        url = f"{self.server}?{urlencode(version)}"
        return vars(self) | {
            "_url": url,
            "_api_key": None,
            "_dropped_key": dropped,
            "_client": None,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._is_environments() and "OPENAI_BASE_URL" in os.environ and not self._query():
            self._url = _environment_url()  # which may hold the password that was left out

    def __deepcopy__(self, memo: object) -> "Connection":
        return self  # unlike a pickle, a copy stays in this program, so it keeps the key

    def client(self) -> "OpenAI":
        """The key is read at each use, so that setting it after an error is enough."""
        key = self._key()
        # A forked worker needs a client of its own, or it would read its parent's replies.
        if not self._client or self._client[0] != os.getpid() or self._client[1].api_key != key:
            self._client = os.getpid(), self._new_client(key)
        return self._client[1]

    def hide_secrets(self, message: str) -> str:
        """A server's message, without the key or the password that it may quote."""
        secrets = [self._key(), unquote(urlsplit(self._url).password or "")]
        secrets += [value for name, value in self._query().items() if name != "api-version"]
        for secret in filter(None, secrets):
            edge = r"\b" if len(secret) < 8 else ""  # a key such as "x" is part of many words
            message = re.sub(edge + re.escape(secret) + edge, "***", message)
        return message

    def _new_client(self, key: str) -> "OpenAI":
        from openai import DefaultHttpxClient, OpenAI

        # Azure wants the key in a header of its own, which a redirect would carry to any host.
        azure = "api-version" in self._query()
        return OpenAI(
            api_key=key,
            base_url=_without_query(self._url),
            default_query=self._query(),
            default_headers={"api-key": key} if azure else None,
            http_client=DefaultHttpxClient(follow_redirects=False) if azure else None,
            timeout=self._timeout,
            max_retries=self._max_retries,
        )

    def _key(self) -> str:
        key = os.environ.get("OPENAI_API_KEY", "") if self._api_key is None else self._api_key
        key = key.strip()
        # The environment's key may be meant for another server, which mustn't be given away.
        if self._dropped_key not in (None, _fingerprint(key)) and not (
            key and self._is_environments()
        ):
            raise EmbeddingError(
                f"This OpenAIEmbedder was pickled, which leaves out its API key for {self.server}. "
                "Set OPENAI_API_KEY to that key. For a new key, set OPENAI_BASE_URL too."
            )
        if not key:
            raise EmbeddingError(
                "OpenAIEmbedder has no API key. Set OPENAI_API_KEY or pass api_key= (any word, for "
                "a server that needs none). LocalEmbedder() needs no key."
            )
        if not (key.isascii() and key.isprintable()):
            raise EmbeddingError("The API key holds a character that no key has. Copy it again.")
        return key

    def _query(self) -> dict[str, str]:
        return dict(parse_qsl(urlsplit(self._url).query))

    def _is_environments(self) -> bool:
        """Whether this is the server that the environment's variables are about."""
        return _without_secrets(_environment_url()) == self.server


def _environment_url() -> str:
    return os.environ.get("OPENAI_BASE_URL") or OPENAI_URL


def _fingerprint(key: str) -> str:
    """Enough to tell a key from another, and far too little to work it out."""
    return sha256(key.strip().encode()).hexdigest()[:5]


def _without_query(url: str) -> str:
    """The address to which the client adds /embeddings, which a pasted one may have already."""
    return url.partition("?")[0].rstrip("/").removesuffix("/embeddings")


def _without_secrets(base_url: str) -> str:
    """The server's address without any user, password or query, fit to show and to store."""
    url = urlsplit(_without_query(base_url))
    if url.scheme not in ("http", "https") or not url.hostname:
        raise ValueError(
            "base_url (or OPENAI_BASE_URL) must start with http:// or https:// and a host, "
            "like 'http://localhost:11434/v1'."
        )
    return f"{url.scheme}://{url.netloc.rpartition('@')[2].lower()}{url.path}"

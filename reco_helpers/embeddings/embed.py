"""The one way from texts to vectors: shipped vectors first, then the cache, then the embedder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import numpy as np
from numpy.typing import ArrayLike

from reco_helpers.embeddings.cache import VectorCache, keys_of
from reco_helpers.embeddings.known import NameOf, checked_keys, look_up_or_make
from reco_helpers.embeddings.passages import cut_at, passage_ends, pool
from reco_helpers.embeddings.shipped import shipped_ends
from reco_helpers.embeddings.types import Embedded, Embedder
from reco_helpers.support.arguments import as_list, some_text, whole_number
from reco_helpers.support.vectors import Floats, Rows, unit_rows

FUNCTION_BYTES = 2000  # about 512 tokens, which is what many models read
FEWEST_BYTES = 16


class BaseEmbedder(ABC):
    """What `embed_texts` needs of an embedder. Calling one goes through the cache."""

    batch_size = 256
    max_bytes: int | None = None  # the longest passage, unless the embedder counts tokens

    @property
    @abstractmethod
    def identity(self) -> str | None:
        """All that decides the vectors. They are cached under this name, or not at all."""

    def __call__(self, texts: Sequence[str]) -> Floats:
        """A float32 row of length 1 for each text."""
        return embed_texts(self, texts).vectors

    @abstractmethod
    def embed_some(self, texts: list[str]) -> ArrayLike:
        """The vectors of as many of the first texts as fit in one go, with no cache."""

    def sizes(self, texts: list[str]) -> list[int]:
        """How long each text is, in the same unit as `size_limit`."""
        return [len(text.encode()) for text in texts]

    def size_limit(self) -> int:
        """The size of the longest text that the model reads whole."""
        assert self.max_bytes is not None
        return self.max_bytes


class _Function(BaseEmbedder):
    """The user's own function, with the `identity` and `max_bytes` that it may carry."""

    def __init__(self, function: Embedder) -> None:
        if not callable(function) or isinstance(function, type):
            raise TypeError(
                "embedder must be an embedder such as LocalEmbedder(), or a function from a list "
                f"of texts to their vectors, but got a {type(function).__name__}."
            )
        self._function = function
        max_bytes = getattr(function, "max_bytes", FUNCTION_BYTES)
        self.max_bytes = whole_number("The embedder's max_bytes", max_bytes, FEWEST_BYTES)

    @property
    def identity(self) -> str | None:
        identity = getattr(self._function, "identity", None)
        return None if identity is None else some_text("The embedder's identity", identity)

    def embed_some(self, texts: list[str]) -> ArrayLike:
        return self._function(list(texts))  # a copy, which it may change


def embed_texts(
    embedder: Embedder, texts: Sequence[str], name_of: NameOf | None = None
) -> Embedded:
    """A float32 row of length 1 for each text, in a new array, and which texts were long.

    A text that is too long for the model is cut into passages, and gets the weighted mean of their
    vectors. A repeated text is embedded once. Vectors are cached only if the embedder has an
    `identity` string. `name_of(i)` says in errors which text `i` is.
    """
    model, texts, name = _as_model(embedder), _as_texts(texts), name_of or "text {}".format
    with closing(VectorCache(model.identity)) as cache:

        def make(rows: Rows) -> Iterator[Embedded]:
            return _embed_in_groups(model, cache, texts, rows, name)

        return look_up_or_make(texts, name, cache, make, model.max_bytes)


def passages_of(embedder: Embedder, text: str) -> list[str]:
    """The passages that `embedder` reads for `text`, in order. A text that fits is its own."""
    model = _as_model(embedder)
    checked_keys([some_text("text", text)], lambda _: "the text")
    with closing(VectorCache(model.identity)) as cache:
        return _passages(model, cache, [text])[0]


def _as_model(embedder: Embedder) -> BaseEmbedder:
    return embedder if isinstance(embedder, BaseEmbedder) else _Function(embedder)


def _as_texts(texts: Sequence[str]) -> Sequence[str]:
    if isinstance(texts, str | bytes) or not isinstance(texts, Sequence):
        return as_list("texts", texts)
    return texts  # not copied, since a catalog builds each text only when it is asked for


def _embed_in_groups(
    model: BaseEmbedder, cache: VectorCache, texts: Sequence[str], rows: Rows, name_of: NameOf
) -> Iterator[Embedded]:
    """Embed these rows of `texts`, a few hundred at a time, under a progress bar."""
    from reco_helpers.support.progress import Bar

    with Bar(desc="Embedding", unit=" texts", total=len(rows)) as bar:
        for start in range(0, len(rows), model.batch_size):
            group = rows[start : start + model.batch_size].tolist()
            yield _embed_group(
                model,
                cache,
                [texts[row] for row in group],
                lambda i, start=start: name_of(int(rows[start + i])),  # type: ignore[misc]
                lambda i, start=start: bar.update(start + i - bar.n),  # type: ignore[misc]
            )
        bar.n = len(rows)  # unlike update, this doesn't bring up a bar for work that is over


def _embed_group(
    model: BaseEmbedder,
    cache: VectorCache,
    texts: list[str],
    name_of: NameOf,
    reached: Callable[[int], object],
) -> Embedded:
    """Split the texts, embed the passages that are new, and pool each text's vectors."""
    split = _passages(model, cache, texts)
    passages = [passage for each in split for passage in each]
    counts = [len(each) for each in split]
    owners: list[int] = np.repeat(range(len(texts)), counts).tolist()

    def make(rows: Rows) -> Iterator[Embedded]:
        """Each batch is saved before the next, so that a stopped run resumes."""
        cache.prepare()  # a cache that can't be written should fail before anything is paid for
        while len(rows):
            reached(owners[rows[0]])
            batch = [passages[row] for row in rows[: model.batch_size]]
            vectors = _embed_batch(model, batch, lambda i: name_of(owners[rows[i]]))  # noqa: B023
            yield Embedded(vectors, np.zeros(len(vectors), bool))
            cache.add(keys_of(batch[: len(vectors)]), vectors)
            rows = rows[len(vectors) :]

    found = look_up_or_make(passages, lambda i: name_of(owners[i]), cache, make).vectors
    starts = np.cumsum(counts) - counts
    vectors = found[starts]
    cut = np.array([each != [text] for each, text in zip(split, texts, strict=True)])
    if long := np.flatnonzero(cut).tolist():
        means = [pool(split[i], found[starts[i] : starts[i] + counts[i]]) for i in long]
        vectors[long] = unit_rows(means, len(long), lambda i: name_of(long[i]))
    return Embedded(vectors, cut)


def _embed_batch(model: BaseEmbedder, batch: list[str], name_of: NameOf) -> Floats:
    vectors = model.embed_some(batch)
    count = len(batch) if isinstance(model, _Function) else len(np.asarray(vectors))
    return unit_rows(vectors, count, name_of)


def _passages(model: BaseEmbedder, cache: VectorCache, texts: list[str]) -> list[list[str]]:
    """Each text's passages. Counting tokens takes the model, so those cuts are kept."""
    keys, keep = keys_of(texts), model.max_bytes is None
    ends = shipped_ends(cache.identity, keys) if keep else {}
    if keep:
        ends |= cache.find_ends([key for key in keys if key not in ends])
    if unknown := {key: text for key, text in zip(keys, texts, strict=True) if key not in ends}:
        limit, sizes = model.size_limit(), model.sizes(list(unknown.values()))
        new = {
            key: passage_ends(text, model.sizes, limit)
            for (key, text), size in zip(unknown.items(), sizes, strict=True)
            if size > limit
        }
        if keep and new:
            cache.add_ends(new)
        ends |= new
    return [
        cut_at(text, ends[key]) if key in ends else [text]
        for key, text in zip(keys, texts, strict=True)
    ]

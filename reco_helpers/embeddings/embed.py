"""The one way from texts to vectors: shipped vectors first, then the cache, then the embedder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing

import numpy as np
from numpy.typing import ArrayLike

from reco_helpers.embeddings import shipped
from reco_helpers.embeddings.cache import VectorCache, keys_of
from reco_helpers.embeddings.types import Embedded, Embedder, EmbeddingError
from reco_helpers.support.arguments import as_list, some_text, warn
from reco_helpers.support.vectors import Floats, Rows, unit_rows

NameOf = Callable[[int], str]
_BLOCK = 512  # texts looked up at a time, so that a million vectors need no second copy


class BuiltInEmbedder(ABC):
    """What the local model and OpenAI have in common: calling one goes through the cache."""

    batch_size = 256

    def __call__(self, texts: Sequence[str]) -> Floats:
        """A float32 row of length 1 for each text."""
        return embed_texts(self, texts).vectors

    @abstractmethod
    def prepare(self) -> None:
        """Get ready to embed. Only called when some text is new."""

    @abstractmethod
    def embed_some(self, texts: list[str]) -> tuple[ArrayLike, list[bool]]:
        """Embed as many of the first texts as fit in one go, uncached, and say which were cut."""


def embed_texts(
    embedder: Embedder, texts: Sequence[str], name_of: NameOf | None = None
) -> Embedded:
    """A float32 row of length 1 for each text, in a new array, and which texts were cut.

    A repeated text is embedded once. Vectors are cached only if the embedder has an `identity`
    string. `name_of(i)` says in errors which text `i` is.
    """
    if not callable(embedder) or isinstance(embedder, type):
        raise TypeError(
            f"embedder must be an embedder such as LocalEmbedder(), or a function from a list of "
            f"texts to their vectors, but got a {type(embedder).__name__}."
        )
    if isinstance(texts, str | bytes) or not isinstance(texts, Sequence):
        texts = as_list("texts", texts)
    name_of = name_of or "text {}".format
    table = _Table(len(texts), name_of)
    with closing(VectorCache(_identity(embedder))) as cache:
        first_row: dict[bytes, int] = {}  # for each new text, where it first appears
        repeats: dict[int, int] = {}
        for row, key in _fill_known(table, texts, cache, name_of):
            if first_row.setdefault(key, row) != row:
                repeats[row] = first_row[key]
        new_rows = np.fromiter(first_row.values(), np.intp)
        del first_row
        if len(new_rows):
            _fill_new(table, texts, new_rows, embedder, cache, name_of)
    for row, first in repeats.items():
        table.vectors[row], table.cut[row] = table.vectors[first], table.cut[first]
    if table.cut[new_rows].any():
        _warn_of_cuts(np.flatnonzero(table.cut), len(texts), name_of)
    return Embedded(table.vectors, table.cut)


class _Table:
    """The result, allocated once, as soon as the first vector tells its width."""

    def __init__(self, count: int, name_of: NameOf) -> None:
        self.vectors: Floats = np.empty((count, 0), np.float32)
        self.cut = np.zeros(count, bool)
        self._name_of = name_of

    def put(self, rows: Rows, part: Embedded) -> None:
        width, expected = part.vectors.shape[1], self.vectors.shape[1]
        if not expected:
            self.vectors = np.empty((len(self.cut), width), np.float32)
        elif width != expected:
            raise EmbeddingError(
                f"The vector of {self._name_of(int(rows[0]))} has {width} dimensions, but earlier "
                f"ones have {expected}. If the model has changed, give it a new identity."
            )
        self.vectors[rows], self.cut[rows] = part


def _identity(embedder: Embedder) -> str | None:
    identity = getattr(embedder, "identity", None)
    return None if identity is None else some_text("The embedder's identity", identity)


def _fill_known(
    table: _Table, texts: Sequence[str], cache: VectorCache, name_of: NameOf
) -> Iterator[tuple[int, bytes]]:
    """Fill in the vectors that exist already, and yield the row and key of every other text."""
    for start in range(0, len(texts), _BLOCK):
        block = texts[start : start + _BLOCK]
        keys = _checked_keys(block, start, name_of)
        missing = np.arange(len(block))
        for find in (shipped.finder(cache.identity), cache.find):
            if len(missing) and (found := find([keys[i] for i in missing.tolist()])):
                places, part = found
                table.put(start + missing[places], part)
                missing = np.delete(missing, places)
        for i in missing.tolist():
            some_text(f"The text to embed ({name_of(start + i)})", block[i])
            yield start + i, keys[i]


def _checked_keys(block: Sequence[str], start: int, name_of: NameOf) -> list[bytes]:
    try:
        return keys_of(block)
    except TypeError:
        row, value = next(each for each in enumerate(block, start) if not isinstance(each[1], str))
        raise TypeError(f"Only strings can be embedded, but {name_of(row)} is {value!r}.") from None
    except UnicodeEncodeError as error:
        raise ValueError(
            f"There is half a character, {error.object[error.start]!r}, in "
            f"{name_of(start + block.index(error.object))}. Remove it, or fix the file's encoding."
        ) from None


def _fill_new(
    table: _Table,
    texts: Sequence[str],
    rows: Rows,
    embedder: Embedder,
    cache: VectorCache,
    name_of: NameOf,
) -> None:
    """Embed these rows, and save each batch before the next, so that a stopped run resumes."""
    from reco_helpers.support.progress import Bar

    cache.prepare()  # a cache that can't be written should fail before anything is paid for
    size = BuiltInEmbedder.batch_size
    if isinstance(embedder, BuiltInEmbedder):
        embedder.prepare()
        size = embedder.batch_size
    with Bar(desc="Embedding", unit=" texts", total=len(rows)) as bar:
        done = 0
        while done < len(rows):
            bar.update(done - bar.n)
            batch = [texts[row] for row in rows[done : done + size].tolist()]
            part = _embed_batch(embedder, batch, rows[done:], name_of)
            count = len(part.cut)
            table.put(rows[done : done + count], part)
            cache.add(keys_of(batch[:count]), part)
            done += count
        bar.n = done  # unlike update, this doesn't bring up a bar for work that is over


def _embed_batch(embedder: Embedder, batch: list[str], rows: Rows, name_of: NameOf) -> Embedded:
    if isinstance(embedder, BuiltInEmbedder):
        vectors, cut = embedder.embed_some(batch)
    else:
        vectors, cut = embedder(list(batch)), [False] * len(batch)  # a copy, which it may change
    return Embedded(unit_rows(vectors, len(cut), lambda i: name_of(int(rows[i]))), np.array(cut))


def _warn_of_cuts(rows: Rows, total: int, name_of: NameOf) -> None:
    warn(
        f"{len(rows):,} of {total:,} texts cut to fit the model, such as {name_of(int(rows[0]))}. "
        "Only the start of a long text is embedded, so put what matters first."
    )

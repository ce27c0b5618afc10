"""Find the vectors that exist already, so that each text is embedded only once."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from reco_helpers.embeddings.cache import VectorCache, keys_of
from reco_helpers.embeddings.shipped import shipped_vectors
from reco_helpers.embeddings.types import Embedded, EmbeddingError, NameOf
from reco_helpers.support.arguments import some_text
from reco_helpers.support.vectors import Floats, Mask, Rows

MAX_CHARACTERS = 1_000_000  # of one text: a novel, and far more than any post
_BLOCK = 512  # texts looked up at a time, so that a million vectors need no second copy


def among(rows: Rows, name_of: NameOf) -> NameOf:
    """The names of a selection of texts: its text i is text `rows[i]` of the whole."""
    return lambda i: name_of(int(rows[i]))


def look_up_or_make(
    texts: Sequence[str],
    name_of: NameOf,
    cache: VectorCache,
    make: Callable[[Rows], Iterator[Embedded]],
    max_bytes: int | None = None,
) -> Embedded:
    """Every text's vector. `make(rows)` yields, batch after batch, those that weren't found.

    A text of more than `max_bytes` isn't looked up, since only its passages have vectors.
    """
    table = _Table(len(texts), name_of)
    first_row: dict[bytes, int] = {}  # for each new text, where it first appears
    repeats: dict[int, int] = {}
    for row, key in _fill_known(table, texts, cache, name_of, max_bytes):
        if first_row.setdefault(key, row) != row:
            repeats[row] = first_row[key]
    rows = np.fromiter(first_row.values(), np.intp)
    del first_row
    for batch in make(rows) if len(rows) else ():
        done, rows = rows[: len(batch.cut)], rows[len(batch.cut) :]
        table.put(done, batch.vectors)
        table.cut[done], table.agreement[done] = batch.cut, batch.agreement
    for row, first in repeats.items():
        for column in (table.vectors, table.cut, table.agreement):
            column[row] = column[first]
    return Embedded(table.vectors, table.cut, table.agreement)


class _Table:
    """The result, allocated once, as soon as the first vector tells its width."""

    def __init__(self, count: int, name_of: NameOf) -> None:
        self.vectors: Floats = np.empty((count, 0), np.float32)
        self.cut, self.agreement = np.zeros(count, bool), np.ones(count, np.float32)
        self._name_of = name_of

    def put(self, rows: Rows, vectors: Floats) -> None:
        width, expected = vectors.shape[1], self.vectors.shape[1]
        if not expected:
            self.vectors = np.empty((len(self.cut), width), np.float32)
        elif width != expected:
            raise EmbeddingError(
                f"The vector of {self._name_of(int(rows[0]))} has {width} dimensions, but earlier "
                f"ones have {expected}. If the model has changed, give it a new identity."
            )
        self.vectors[rows] = vectors


def _fill_known(
    table: _Table, texts: Sequence[str], cache: VectorCache, name_of: NameOf, max_bytes: int | None
) -> Iterator[tuple[int, bytes]]:
    """Fill in the vectors that exist already, and yield the row and key of every other text."""
    for start in range(0, len(texts), _BLOCK):
        block = texts[start : start + _BLOCK]
        keys = checked_keys(block, among(np.arange(start, start + len(block)), name_of))
        missing = np.ones(len(block), bool)
        fits = _fit(block, max_bytes)
        for find in (partial(shipped_vectors, cache.identity), cache.find):
            wanted = np.flatnonzero(missing & fits)
            if len(wanted) and (found := find([keys[i] for i in wanted.tolist()])):
                places, vectors = found
                table.put(start + wanted[places], vectors)
                missing[wanted[places]] = False
        for i in np.flatnonzero(missing).tolist():
            some_text(f"The text to embed ({name_of(start + i)})", block[i])
            yield start + i, keys[i]


def _fit(texts: Sequence[str], max_bytes: int | None) -> Mask:
    if max_bytes is None or 4 * max(map(len, texts)) <= max_bytes:  # a character is 1 to 4 bytes
        return np.ones(len(texts), bool)
    return np.array([len(text.encode()) <= max_bytes for text in texts])


def checked_keys(texts: Sequence[str], name_of: NameOf) -> list[bytes]:
    """The texts' keys in the cache, or an error that names a text which can't be embedded."""
    try:
        keys = keys_of(texts)
    except TypeError:
        row, value = next(each for each in enumerate(texts) if not isinstance(each[1], str))
        raise TypeError(f"Only strings can be embedded, but {name_of(row)} is {value!r}.") from None
    except UnicodeEncodeError as error:
        raise ValueError(
            f"There is half a character, {error.object[error.start]!r}, in "
            f"{name_of(texts.index(error.object))}. Remove it, or fix the file's encoding."
        ) from None
    if len(longest := max(texts, key=len)) > MAX_CHARACTERS:
        raise ValueError(
            f"A text may have {MAX_CHARACTERS:,} characters, but {name_of(texts.index(longest))} "
            f"has {len(longest):,}. Shorten it, or make it several articles."
        )
    return keys

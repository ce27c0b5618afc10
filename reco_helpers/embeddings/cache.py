"""The vectors that were already computed or paid for, in one SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256
from typing import Any

import numpy as np

from reco_helpers.embeddings.types import Embedded, EmbeddingError
from reco_helpers.paths import cache_folder
from reco_helpers.support.vectors import Rows

Found = tuple[Rows, Embedded] | None  # the places of the keys that were found, and their vectors

FORMAT = 1
# Vectors (little-endian float32) lie in the order written, and only a small index is sorted by
# key. So a catalog that was embedded in one go is read back from neighbouring pages.
_TABLES = (
    """CREATE TABLE embedders (
        id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, dimensions INTEGER NOT NULL)""",
    """CREATE TABLE vectors (
        embedder INTEGER NOT NULL, key BLOB NOT NULL, cut INTEGER NOT NULL, vector BLOB NOT NULL,
        UNIQUE (embedder, key))""",
)
_WAIT_SECONDS = 60  # for another kernel to finish writing its batch


def keys_of(texts: Sequence[str]) -> list[bytes]:
    """A 16-byte digest of each text. The texts themselves are never stored."""
    return [sha256(utf8).digest()[:16] for utf8 in map(str.encode, texts)]


class VectorCache:
    """One embedder's vectors, for one call in one thread. With no identity, it holds nothing."""

    def __init__(self, identity: str | None) -> None:
        self.identity = identity
        self.path = cache_folder() / "vectors.sqlite"
        self._db: sqlite3.Connection | None = None

    def find(self, keys: list[bytes]) -> Found:
        if self.identity is None:
            return None
        with self._explained():
            if not self.path.exists():
                return None
            db = self._open()
            if not self._has_tables(db) or not (known := self._embedder(db)):
                return None
            embedder, dimensions = known
            hits = _in_one_run(db, embedder, keys) or _one_by_one(db, embedder, keys)
            if not hits:
                return None
            places, cut, blobs = hits
            return np.array(places), Embedded(_decode(blobs, dimensions), np.array(cut, bool))

    def prepare(self) -> None:
        """Create the file if need be, and make sure that it can be written."""
        if self.identity is not None:
            with self._writing() as db:
                if not self._has_tables(db):
                    for table in _TABLES:
                        db.execute(table)
                db.execute(f"PRAGMA user_version = {FORMAT}")

    def add(self, keys: list[bytes], part: Embedded) -> None:
        """Save a batch, whole or not at all."""
        if self.identity is None:
            return
        width = part.vectors.shape[1]
        with self._writing() as db:
            db.execute(
                "INSERT OR IGNORE INTO embedders VALUES (NULL, ?, ?)", (self.identity, width)
            )
            embedder, dimensions = self._embedder(db)
            if width != dimensions:
                raise EmbeddingError(
                    f"{self.identity!r} gave vectors of {width} dimensions, but its cached ones "
                    f"have {dimensions}. If the model has changed, give it a new identity."
                )
            blobs = map(np.ndarray.tobytes, part.vectors.astype("<f4", copy=False))
            db.executemany(
                f"INSERT OR IGNORE INTO vectors VALUES ({embedder:d}, ?, ?, ?)",
                zip(keys, part.cut.tolist(), blobs, strict=True),
            )

    def close(self) -> None:
        if self._db is not None:
            self._db.close()

    def _open(self) -> sqlite3.Connection:
        if self._db is None:
            # The default journal, unlike WAL, also works in a school's network home folders.
            self._db = sqlite3.connect(self.path, timeout=_WAIT_SECONDS, isolation_level=None)
            self._db.execute("PRAGMA page_size = 32768")  # a new file's: whole vectors fit a page
            self._db.execute("PRAGMA cache_size = -16000")  # in kB, mostly for the index
        return self._db

    def _embedder(self, db: sqlite3.Connection) -> tuple[int, ...]:
        query = "SELECT id, dimensions FROM embedders WHERE identity = ?"
        return db.execute(query, (self.identity,)).fetchone() or ()

    def _has_tables(self, db: sqlite3.Connection) -> bool:
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = db.execute(query).fetchone()
        if version > FORMAT:
            raise EmbeddingError(
                f"The vector cache {self.path} has format {version}, and this release reads format "
                f"{FORMAT}. Upgrade reco-helpers, or set RECO_CACHE_DIR to another folder."
            )
        if version < 1 and tables:
            raise sqlite3.DatabaseError("it is some other database")
        return bool(tables)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code.startswith("SQLITE_BUSY"):
                state, advice = "is busy", "Close the program that holds it"
            elif isinstance(error, OSError | sqlite3.OperationalError) and code != "SQLITE_ERROR":
                state, advice = "can't be used", "Check the disk's space and the folder's rights"
            else:
                state, advice = "is damaged", "It was left as it is. Move it away to start afresh"
            raise EmbeddingError(
                f"The vector cache {self.path} {state} ({error}). {advice}, "
                "or set RECO_CACHE_DIR to another folder."
            ) from None


def _in_one_run(db: sqlite3.Connection, embedder: int, keys: list[bytes]) -> list[Any]:
    """Places, cut flags and vectors, if the keys were written in this very order.

    That is so when a catalog is reopened, and reading on is much quicker than looking each one up.
    """
    query = "SELECT rowid FROM vectors WHERE embedder = ? AND key = ?"
    first, last = (db.execute(query, (embedder, key)).fetchone() for key in (keys[0], keys[-1]))
    if not first or last != (first[0] + len(keys) - 1,):
        return []
    # The + keeps SQLite from going through the index instead.
    query = "SELECT key, cut, vector FROM vectors WHERE rowid BETWEEN ? AND ? AND +embedder = ?"
    found, cut, blobs = zip(*db.execute(query, (*first, *last, embedder)), strict=True)
    return [np.arange(len(keys)), cut, blobs] if list(found) == keys else []


def _one_by_one(db: sqlite3.Connection, embedder: int, keys: list[bytes]) -> list[Any]:
    """Places, cut flags and vectors of whichever keys are there."""
    return list(zip(*db.execute(_lookup(len(keys)), (*keys, embedder)), strict=True))


@lru_cache(maxsize=4)
def _lookup(count: int) -> str:
    """The query for `count` keys at once. CROSS JOIN makes SQLite take them in the order given."""
    wanted = ", ".join(f"({place}, ?)" for place in range(count))
    return (
        f"SELECT column1, cut, vector FROM (VALUES {wanted}) "
        "CROSS JOIN vectors ON key = column2 AND embedder = ?"
    )


def _decode(blobs: Sequence[bytes], dimensions: int) -> np.typing.NDArray[np.float32]:
    if set(map(type, blobs)) == {bytes} and set(map(len, blobs)) == {4 * dimensions}:
        vectors = np.frombuffer(b"".join(blobs), "<f4").reshape(-1, dimensions)
        if (abs(np.einsum("ij,ij->i", vectors, vectors) - 1) < 1e-3).all():
            return vectors
    raise sqlite3.DatabaseError("a stored vector isn't of unit length")

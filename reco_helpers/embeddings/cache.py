"""The vectors that were already computed or paid for, in one SQLite file."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from hashlib import sha256

import numpy as np

from reco_helpers.embeddings.types import EmbeddingError, Ends
from reco_helpers.paths import cache_folder
from reco_helpers.support.vectors import Floats, Rows

Found = tuple[Rows, Floats] | None  # the places of the keys that were found, and their vectors

FORMAT = 1
# A vector is little-endian float32. Where `cut` is 1, an earlier release embedded only the start
# of a long text: such a row stays in the file, but is never used.
_TABLES = (
    """CREATE TABLE IF NOT EXISTS embedders (
        id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, dimensions INTEGER NOT NULL)""",
    """CREATE TABLE IF NOT EXISTS vectors (
        embedder INTEGER NOT NULL, key BLOB NOT NULL, cut INTEGER NOT NULL, vector BLOB NOT NULL,
        UNIQUE (embedder, key))""",
    """CREATE TABLE IF NOT EXISTS passages (
        identity TEXT NOT NULL, key BLOB NOT NULL, ends TEXT NOT NULL, UNIQUE (identity, key))""",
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
        """The vectors of whichever of these texts are in the file."""
        with self.explained():
            db = self._reading("embedders")
            if db is None or not (known := self._embedder(db)):
                return None
            embedder, dimensions = known
            if not (hits := db.execute(_lookup(len(keys)), (*keys, embedder)).fetchall()):
                return None
            places, blobs = zip(*hits, strict=True)
            return np.array(places), _decode(blobs, dimensions)

    def find_ends(self, keys: list[bytes]) -> Ends:
        """Where the passages end, for whichever of these texts were found too long before."""
        with self.explained():
            if not keys or (db := self._reading("passages")) is None:
                return {}
            marks = ", ".join("?" * len(keys))
            query = f"SELECT key, ends FROM passages WHERE identity = ? AND key IN ({marks})"
            return {
                key: json.loads(ends) for key, ends in db.execute(query, (self.identity, *keys))
            }

    def prepare(self) -> None:
        """Create the file if need be, and make sure that it can be written."""
        if self.identity is not None:
            with self._writing() as db:
                self._tables(db)
                for table in _TABLES:
                    db.execute(table)
                db.execute(f"PRAGMA user_version = {FORMAT}")

    def add(self, keys: list[bytes], vectors: Floats) -> None:
        """Save a batch, whole or not at all."""
        if self.identity is None:
            return
        width = vectors.shape[1]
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
            blobs = map(np.ndarray.tobytes, vectors.astype("<f4", copy=False))
            db.executemany(
                f"INSERT OR IGNORE INTO vectors VALUES ({embedder:d}, ?, 0, ?)",
                zip(keys, blobs, strict=True),
            )

    def add_ends(self, ends: Ends) -> None:
        """Save where long texts were cut, so that they can be reopened without the tokenizer."""
        self.prepare()
        with self._writing() as db:
            rows = [(self.identity, key, json.dumps(each)) for key, each in ends.items()]
            db.executemany("INSERT OR IGNORE INTO passages VALUES (?, ?, ?)", rows)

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

    def _reading(self, table: str) -> sqlite3.Connection | None:
        """The open file, if there is one and it has this table. Reading creates nothing."""
        if self.identity is None or not self.path.exists():
            return None
        return self._open() if table in self._tables(self._open()) else None

    def _tables(self, db: sqlite3.Connection) -> list[str]:
        """The names of the file's tables, once it is sure that this release can read them."""
        query = "SELECT user_version, group_concat(name) FROM pragma_user_version, sqlite_master"
        version, names = db.execute(query).fetchone()
        if not names:
            return []
        if version > FORMAT:
            raise EmbeddingError(
                f"The vector cache {self.path} has format {version}, and this release reads format "
                f"{FORMAT}. Upgrade reco-helpers, or set RECO_CACHE_DIR to another folder."
            )
        if version < 1:
            raise sqlite3.DatabaseError("it is some other database")
        return str(names).split(",")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with self.explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._open() as db:
                db.execute("BEGIN IMMEDIATE")
                yield db

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn a failure of the disk or of SQLite into an error that says what to do."""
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


@lru_cache(maxsize=4)
def _lookup(count: int) -> str:
    """The query for `count` keys at once. CROSS JOIN makes SQLite take them in the order given."""
    wanted = ", ".join(f"({place}, ?)" for place in range(count))
    return (
        f"SELECT column1, vector FROM (VALUES {wanted}) "
        "CROSS JOIN vectors ON key = column2 AND embedder = ? AND NOT cut"
    )


def _decode(blobs: Sequence[bytes], dimensions: int) -> Floats:
    if set(map(type, blobs)) == {bytes} and set(map(len, blobs)) == {4 * dimensions}:
        vectors = np.frombuffer(b"".join(blobs), "<f4").reshape(-1, dimensions)
        if (abs(np.einsum("ij,ij->i", vectors, vectors) - 1) < 1e-3).all():
            return vectors
    raise sqlite3.DatabaseError("a stored vector isn't of unit length")

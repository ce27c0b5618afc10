import gzip
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from embedding_kit import Counting, expected, numbered, output_of, start_python

from reco_helpers.embeddings import (
    EmbeddingError,
    LocalEmbedder,
    OpenAIEmbedder,
    cache,
    embed_texts,
)

# Users have paid for files like this one. Every later release must read it, so never edit it.
VERSION_1 = """
PRAGMA user_version = 1;
CREATE TABLE embedders (
    id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, dimensions INTEGER NOT NULL);
CREATE TABLE vectors (
    embedder INTEGER NOT NULL, key BLOB NOT NULL, cut INTEGER NOT NULL, vector BLOB NOT NULL,
    UNIQUE (embedder, key));
INSERT INTO embedders VALUES
    (1, 'local:ibm-granite/granite-embedding-107m-multilingual@'
        || 'd6cffd338414d6a1c1f5decfad5fec62eebc90d5', 2),
    (2, 'local:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2@'
        || 'e8f8c211226b894fcb81acc59f3b34ba3efd5f42', 2),
    (3, 'openai:["https://api.openai.com/v1", "text-embedding-3-large", null]', 2),
    (4, 'openai:["http://localhost:11434/v1", "m", 2]', 2);
INSERT INTO vectors VALUES
    (1, x'f50e2f2854d073296cdc3eccfa7a0fd3', 0, x'9a99193fcdcc4c3f'),
    (2, x'f50e2f2854d073296cdc3eccfa7a0fd3', 1, x'cdcc4c3f9a99193f'),
    (3, x'f50e2f2854d073296cdc3eccfa7a0fd3', 0, x'0000803f00000000'),
    (4, x'f50e2f2854d073296cdc3eccfa7a0fd3', 1, x'00000000000080bf');
"""


def run_sql(folder, script):
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / "vectors.sqlite")) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    ("embedder", "vector"), [(LocalEmbedder(), [0.6, 0.8]), (OpenAIEmbedder(), [1, 0])], ids=repr
)
def test_a_version_1_file_is_read(cache_dir, embedder, vector):
    run_sql(cache_dir, VERSION_1)
    np.testing.assert_allclose(embedder(["Un été à Noël"]), [vector], atol=1e-7)


def test_a_file_that_the_first_release_wrote_opens_whole(cache_dir, monkeypatch):
    """It embedded these two texts with the default model, which cut one, and with `Counting`."""
    short, long = "Un chat dort sur le canapé.", "Un texte bien trop long. " * 200
    released = gzip.decompress(Path(__file__).with_name("released_cache.sqlite.gz").read_bytes())
    cache_dir.mkdir()
    (cache_dir / "vectors.sqlite").write_bytes(released)
    local, function = LocalEmbedder(), Counting()
    monkeypatch.setattr(local, "download", lambda: 1 / 0)
    np.testing.assert_allclose(local([short])[0, :2], [0.037985, 0.105632], atol=2e-5)
    assert_all_cached([short])
    assert (cache_dir / "vectors.sqlite").read_bytes() == released
    with pytest.raises(ZeroDivisionError):  # the vector of the long text's start won't do
        local([long])
    assert embed_texts(function, [short, long]).cut.tolist() == [False, True]
    assert function.seen and short not in function.seen


def test_a_version_1_file_is_added_to(cache_dir):
    run_sql(cache_dir, VERSION_1)
    embedder = Counting()
    assert (embed_texts(embedder, ["a"]).vectors == embed_texts(embedder, ["a"]).vectors).all()
    assert embedder.seen == ["a"]


def test_two_identities_never_mix():
    one, other = Counting("one"), Counting("o'ther", dimensions=4)
    for _ in range(2):
        assert embed_texts(one, ["a"]).vectors.shape == (1, 8)
        assert embed_texts(other, ["a"]).vectors.shape == (1, 4)
    assert one.seen == other.seen == ["a"]


def test_an_interrupted_run_resumes():
    texts, first, second = numbered(5000), Counting(fail_after=2500), Counting()
    with pytest.raises(KeyboardInterrupt):
        embed_texts(first, texts)
    np.testing.assert_allclose(embed_texts(second, texts).vectors, expected(texts), atol=1e-6)
    assert first.seen and first.seen + second.seen == texts


def assert_all_cached(texts):
    vectors = embed_texts(Counting(fail_after=0), texts).vectors
    np.testing.assert_allclose(vectors, expected(texts), atol=1e-6)


def test_two_processes_share_the_work(tmp_path):
    code = f"""
import pathlib, time
from embedding_kit import Counting, numbered
from reco_helpers.embeddings import embed_texts
ready = pathlib.Path({str(tmp_path)!r})
(ready / "START").touch()
deadline = time.time() + 60
while len(list(ready.iterdir())) < 2 and time.time() < deadline:
    time.sleep(0.001)
counting = Counting()
slow = lambda texts: time.sleep(0.1) or counting(texts)
slow.identity = counting.identity
embed_texts(slow, numbered(700)[START:][:600])
print(len(counting.seen))
"""
    processes = [start_python(code.replace("START", start)) for start in ("0", "100")]
    assert sum(int(output_of(process)) for process in processes) == 700
    assert_all_cached(numbered(700))


def test_a_kernel_that_died_holds_nobody_up(cache_dir):
    code = """
import os
from reco_helpers.embeddings import embed_texts
dying = lambda texts: os._exit(0)
dying.identity = "test:1"
embed_texts(dying, ["a", "b"])
"""
    output_of(start_python(code))
    assert len(list(cache_dir.glob("claims/*.keys"))) == 1
    assert len(embed_texts(Counting(), ["a", "b"]).vectors) == 2
    assert not list(cache_dir.glob("claims/*.keys"))


def test_other_texts_dont_wait_for_a_busy_kernel():
    def busy(texts):
        with ThreadPoolExecutor(1) as pool:
            pool.submit(embed_texts, Counting(), ["c", "d"]).result(timeout=30)
        return expected(texts)

    busy.identity = "test:1"
    embed_texts(busy, ["a", "b"])
    assert_all_cached(list("abcd"))


def test_threads_share_a_new_cache():
    texts, embedder = numbered(40), Counting()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda text: embed_texts(embedder, [text, "commun"]), texts))
    assert_all_cached(texts)


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        ("PRAGMA user_version = 2", "format 2.*Upgrade"),
        ("PRAGMA user_version = 0", "damaged"),
        ("DROP TABLE vectors", "damaged"),
        ("UPDATE vectors SET vector = x'00'", "damaged"),
        ("UPDATE vectors SET vector = zeroblob(32)", "damaged"),
        (lambda data: b"not a database" * 99, "damaged"),
        (lambda data: data[:40_000], "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_reported_and_left_alone(cache_dir, harm, message):
    embed_texts(Counting(), ["a"])
    file = cache_dir / "vectors.sqlite"
    file.write_bytes(harm(file.read_bytes())) if callable(harm) else run_sql(cache_dir, harm)
    before, embedder = file.read_bytes(), Counting()
    with pytest.raises(EmbeddingError, match=f"vectors.sqlite.*{message}"):
        embed_texts(embedder, ["a", "b"])
    assert file.read_bytes() == before and embedder.seen == []


def test_a_cache_that_cant_be_written_fails_before_anything_is_paid_for(cache_dir):
    cache_dir.write_text("a file, where the folder should be")
    embedder = Counting()
    with pytest.raises(EmbeddingError, match="can't be used.*RECO_CACHE_DIR"):
        embed_texts(embedder, ["a"])
    assert embedder.seen == []


def test_a_locked_cache_is_not_called_damaged(cache_dir, monkeypatch):
    monkeypatch.setattr(cache, "_WAIT_SECONDS", 0)
    embed_texts(Counting(), ["a"])
    with closing(sqlite3.connect(cache_dir / "vectors.sqlite")) as db:
        db.execute("BEGIN EXCLUSIVE")
        with pytest.raises(EmbeddingError, match="is busy"):
            embed_texts(Counting(), ["a"])

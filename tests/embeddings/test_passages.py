import random
import sqlite3
from contextlib import closing
from hashlib import sha256

import numpy as np
import pytest
from embedding_kit import Counting, expected, output_of, start_python, tiny_model
from hypothesis import given, settings
from hypothesis import strategies as st

from reco_helpers.embeddings import LocalEmbedder, embed_texts, passages_of

FITS = "un deux trois quatre cinq un"  # the tiny model's 8 tokens, with the two that mark its ends


def paragraphs(count, seed=0):
    rng = random.Random(seed)
    return [
        " ".join(f"mot{rng.randrange(999)}" for _ in range(rng.randrange(5, 90))) + "."
        for _ in range(count)
    ]


def letters(text):
    return "".join(text.split())


def test_a_long_text_gets_the_weighted_mean_of_its_passages():
    embedder, text = Counting(), "\n\n".join(paragraphs(40))
    vectors, cut = embed_texts(embedder, ["court", text, text])
    passages = passages_of(embedder, text)
    assert embedder.seen == ["court", *passages] and cut.tolist() == [False, True, True]
    assert "\n\n".join(passages) == text
    lengths, each = np.array(list(map(len, passages))), expected(passages)
    mean = each[0] + 2 * (lengths / lengths.sum()) @ each
    np.testing.assert_allclose(vectors[1:], [mean / np.linalg.norm(mean)] * 2, atol=1e-6)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.text("ab é€。.\n🙂", min_size=17, max_size=300).filter(str.strip))
def test_passages_fit_and_lose_nothing(text):
    embedder = Counting(None)
    embedder.max_bytes = 16
    passages = passages_of(embedder, text)
    assert all(0 < len(passage.encode()) <= 16 for passage in passages)
    assert letters("".join(passages)) == letters(text)


def test_the_real_model_reads_every_passage_whole(real_model):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(real_model.folder / "tokenizer.json"))
    noise = random.Random(0).randbytes(1500).hex()
    for text in ["西红柿需要阳光和水" * 200, "x[i]+=f(a,b);" * 200, noise, "ﷺ" * 400, "a " * 511]:
        passages = passages_of(real_model, text)
        assert max(len(tokenizer.encode(passage)) for passage in passages) <= 512
        assert len(passages) > 1 and letters("".join(passages)) == letters(text)
    assert passages_of(real_model, "a " * 510) == ["a " * 510]


@pytest.mark.parametrize("between", ["\n\n", " "])
def test_an_inserted_paragraph_changes_only_its_neighbourhood(between):
    embedder, parts, changed = Counting(None), paragraphs(150), []
    before = set(passages_of(embedder, between.join(parts)))
    for place, new in zip(range(0, 150, 5), paragraphs(30, seed=1), strict=True):
        edited = between.join([*parts[:place], new, *parts[place:]])
        changed.append(len(set(passages_of(embedder, edited)) - before))
    assert len(before) > 25 and np.mean(changed) < 2.5 and max(changed) <= 5


def test_an_edit_embeds_only_the_passage_that_changed():
    text, embedder = "\n\n".join(paragraphs(40)), Counting()
    embed_texts(Counting(), [text])
    embed_texts(embedder, [text[:-1] + "!"])
    assert embedder.seen == [passages_of(embedder, text)[-1][:-1] + "!"]


def test_tokens_decide_what_is_long_and_reopening_needs_no_model(tmp_path):
    folder, texts = tiny_model(tmp_path), [FITS, f"{FITS} deux", f"{FITS} trois " * 50]
    vectors, cut = embed_texts(LocalEmbedder(folder), texts)
    assert cut.tolist() == [False, True, True] and len(np.unique(vectors, axis=0)) == 3
    code = f"""
import sys
from reco_helpers.embeddings import LocalEmbedder
print(LocalEmbedder({str(folder)!r})({texts!r}).tolist(), "tokenizers" in sys.modules)
"""
    assert output_of(start_python(code)) == f"{vectors.tolist()} False"


@pytest.mark.parametrize("local", [True, False])
def test_the_vector_of_a_long_texts_start_is_kept_but_never_used(cache_dir, tmp_path, local):
    embedder, text = LocalEmbedder(tiny_model(tmp_path)) if local else Counting(), f"{FITS} " * 99
    embed_texts(embedder, ["un"])
    old = np.eye(8, dtype="<f4")[0]
    row = (1, sha256(text.encode()).digest()[:16], local, old.tobytes())  # a function's has cut 0
    with closing(sqlite3.connect(cache_dir / "vectors.sqlite", isolation_level=None)) as db:
        db.execute("DROP TABLE passages")
        db.execute("INSERT INTO vectors VALUES (?, ?, ?, ?)", row)
        for _ in ("new", "cached"):
            vectors, cut = embed_texts(embedder, [text])
            assert cut.all() and not np.allclose(vectors[0], old)
        assert row in db.execute("SELECT * FROM vectors").fetchall()


def test_a_text_past_the_limit_is_refused_before_any_work():
    embedder = Counting()
    with pytest.raises(ValueError, match="1,000,000 characters, but text 1 has 1,000,001"):
        embed_texts(embedder, ["a", "b" * 1_000_001])
    assert embedder.seen == []

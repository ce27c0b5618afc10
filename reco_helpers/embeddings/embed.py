"""The one way from texts to vectors: shipped vectors first, then the cache, then the embedder.

A text that isn't found whole is split into passages (just one, if it fits the model). The
passages that are new get embedded and cached, and each text's passages are pooled into one vector.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial

import numpy as np

from reco_helpers.embeddings.cache import VectorCache, keys_of
from reco_helpers.embeddings.claims import claiming
from reco_helpers.embeddings.known import among, checked_keys, look_up_or_make
from reco_helpers.embeddings.model import Model, as_model
from reco_helpers.embeddings.passages import cut_at, long_texts_ends, pool
from reco_helpers.embeddings.shipped import shipped_ends, shipped_vectors
from reco_helpers.embeddings.types import Embedded, Embedder, NameOf
from reco_helpers.support.arguments import as_list, some_text
from reco_helpers.support.vectors import Floats, Rows, unit_rows


class BuiltInEmbedder(Model):
    """What the local model and OpenAI have in common: calling one goes through the cache."""

    def __call__(self, texts: Sequence[str]) -> Floats:
        """A float32 row of length 1 for each text."""
        return embed_texts(self, texts).vectors


def embed_texts(
    embedder: Embedder, texts: Sequence[str], name_of: NameOf | None = None
) -> Embedded:
    """A float32 row of length 1 for each text, in a new array, and which texts were long.

    A text that is too long for the model is cut into passages, and gets the weighted mean of their
    vectors. A repeated text is embedded once. Vectors are cached only if the embedder has an
    `identity` string. `name_of(i)` says in errors which text `i` is.
    """
    model = as_model(embedder)
    if isinstance(texts, str | bytes) or not isinstance(texts, Sequence):
        texts = as_list("texts", texts)
    name_of = name_of or "text {}".format
    with closing(VectorCache(model.identity)) as cache:
        make = partial(_embed_in_groups, model, cache, texts, name_of)
        return look_up_or_make(texts, name_of, cache, make, model.max_bytes)


def passages_of(embedder: Embedder, text: str) -> list[str]:
    """The passages that `embedder` reads for `text`, in order: `[text]` if it fits the model."""
    model = as_model(embedder)
    keys = checked_keys([some_text("text", text)], lambda _: "this one")
    with closing(VectorCache(model.identity)) as cache:
        if model.max_bytes is None and (shipped_vectors(cache.identity, keys) or cache.find(keys)):
            return [text]  # it was embedded whole, which spares loading the model to count tokens
        return _split(model, cache, [text])[0]


def _embed_in_groups(
    model: Model, cache: VectorCache, texts: Sequence[str], name_of: NameOf, rows: Rows
) -> Iterator[Embedded]:
    """Embed these rows of `texts`, a few hundred at a time, under a progress bar."""
    from reco_helpers.support.progress import Bar

    with Bar(desc="Embedding", unit=" texts", total=len(rows)) as bar:

        def show(done: int, share: float) -> None:
            bar.update(done + int(share * min(model.batch_size, len(rows) - done)) - bar.n)

        for done in range(0, len(rows), model.batch_size):
            group = rows[done : done + model.batch_size]
            group_texts = [texts[row] for row in group.tolist()]
            yield _embed_group(
                model, cache, group_texts, among(group, name_of), partial(show, done)
            )
        bar.n = len(rows)  # unlike update, this doesn't bring up a bar for work that is over


def _embed_group(
    model: Model,
    cache: VectorCache,
    texts: list[str],
    name_of: NameOf,
    show: Callable[[float], None],
) -> Embedded:
    """Split the texts, get their passages' vectors, and pool those of each long text."""
    split = _split(model, cache, texts)
    counts = np.array([len(passages) for passages in split])
    name_of_passage = among(np.repeat(np.arange(len(texts)), counts), name_of)
    passages = [passage for each in split for passage in each]
    make = partial(_embed_passages, model, cache, passages, name_of_passage, show)
    found = look_up_or_make(passages, name_of_passage, cache, make).vectors

    starts = np.cumsum(counts) - counts  # the row of each text's first passage
    vectors = found[starts]
    cut = np.array([each != [text] for each, text in zip(split, texts, strict=True)])
    agreement = np.ones(len(texts), np.float32)
    if len(long := np.flatnonzero(cut)):
        means = np.array([pool(split[i], found[starts[i] : starts[i] + counts[i]]) for i in long])
        vectors[long] = unit_rows(means, len(long), among(long, name_of))
        agreement[long] = np.linalg.norm(means, axis=1)
    return Embedded(vectors, cut, agreement)


def _embed_passages(
    model: Model,
    cache: VectorCache,
    passages: list[str],
    name_of: NameOf,
    show: Callable[[float], None],
    rows: Rows,
) -> Iterator[Embedded]:
    """Embed these rows of `passages`. Each batch is saved at once, so a stopped run resumes."""
    new, name_of = [passages[row] for row in rows.tolist()], among(rows, name_of)
    keys = keys_of(new)

    def make(left: Rows) -> Iterator[Embedded]:
        while len(left):
            show(left[0] / len(new))
            batch = _within_limits(model, [new[row] for row in left[: model.batch_size].tolist()])
            vectors = model.embed_some(batch, among(left, name_of))
            done, left = left[: len(vectors)], left[len(vectors) :]
            cache.add([keys[row] for row in done.tolist()], vectors)
            yield Embedded(vectors, np.zeros(len(vectors), bool), np.ones(len(vectors)))

    cache.prepare()  # a cache that can't be written should fail before anything is paid for
    with claiming(model, cache, keys):
        # Look again, since another kernel may just have embedded the same passages.
        embedded = look_up_or_make(new, name_of, cache, make)
    yield embedded


def _within_limits(model: Model, texts: list[str]) -> list[str]:
    total_bytes = np.cumsum([len(text.encode()) for text in texts])
    return texts[: max(1, int((total_bytes <= model.batch_bytes).sum()))]


def _split(model: Model, cache: VectorCache, texts: list[str]) -> list[list[str]]:
    """Each text's passages. Counting tokens takes loading the model, so those cuts are kept."""
    keys, in_tokens = keys_of(texts), model.max_bytes is None
    ends = shipped_ends(cache.identity, keys) if in_tokens else {}
    if in_tokens:
        ends |= cache.find_ends([key for key in keys if key not in ends])
    if unknown := {key: text for key, text in zip(keys, texts, strict=True) if key not in ends}:
        new_ends = long_texts_ends(unknown, model.sizes, model.size_limit())
        if in_tokens and new_ends:
            cache.add_ends(new_ends)
        ends |= new_ends
    return [cut_at(text, ends.get(key)) for key, text in zip(keys, texts, strict=True)]

"""Run a converted model: texts to tokens, tokens to vectors, vectors pooled into one."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from reco_helpers.embeddings.local.settings import Settings
from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.support.vectors import Floats

_BATCH_TOKENS = 1024  # small batches stay in the processor's cache, and need little padding
_MAX_WORKERS = 16


class Encoder:
    """A model in memory, in `precision`, from a `folder` whose files were verified."""

    def __init__(self, folder: Path, precision: str) -> None:
        settings = Settings.load(folder)
        assert settings is not None
        self._settings = settings
        usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
        self._workers = min(usable or os.cpu_count() or 1, _MAX_WORKERS)
        try:
            with ThreadPoolExecutor(1) as pool:  # the weights load while the tokenizer does
                model = pool.submit(_load_weights, folder, precision, self._workers)
                self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
                self._model = model.result()
        except Exception as error:  # tokenizers raises nothing more precise
            raise EmbeddingError(
                f"The model in {folder} can't be loaded ({error}). Copy that folder again, or "
                "delete it so that the model is fetched afresh."
            ) from None
        # One token more than fits, to tell a text that is too long from one that just fits.
        self._tokenizer.enable_truncation(self._settings.max_tokens + 1)
        # The tokens that mark a text's two ends take up some of the room.
        self.token_limit = self._settings.max_tokens - len(self._tokenizer.encode("").ids)

    def count_tokens(self, texts: list[str]) -> list[int]:
        """Each text's number of tokens. The count stops a little above `token_limit`."""
        return list(map(len, self._tokenizer.encode_batch_fast(texts, add_special_tokens=False)))

    def encode(self, texts: list[str]) -> Floats:
        """A vector for each text, not yet of unit length. Only the start of a long one is read."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch_fast(texts)]
        for ids in tokens:
            del ids[self._settings.max_tokens - 1 : -1]  # the last token marks the end, and stays
        order = sorted(range(len(texts)), key=lambda row: -len(tokens[row]))
        batches = _batches([tokens[row] for row in order], self._workers)
        with ThreadPoolExecutor(self._workers) as pool:
            vectors = np.concatenate(list(pool.map(self._pooled, batches)))
        return vectors[np.argsort(order)]

    def _pooled(self, batch: list[list[int]]) -> Floats:
        output = self._model.forward_batch(batch)
        states = np.asarray(output.last_hidden_state)  # texts x tokens x dimensions
        if self._settings.pooling == "cls":
            return states[:, 0].copy()
        return np.array([states[row, : len(ids)].mean(axis=0) for row, ids in enumerate(batch)])


def _load_weights(folder: Path, precision: str, workers: int) -> Any:
    # One batch on each core is quicker than all cores on each batch, and the workers share the
    # weights. A query is too small to gain much from a second core.
    return ctranslate2.Encoder(
        str(folder), compute_type=precision, inter_threads=workers, intra_threads=1
    )


def _batches(longest_first: list[list[int]], workers: int) -> Iterator[list[list[int]]]:
    """Texts of like length, in batches small enough that every worker gets one."""
    budget = min(_BATCH_TOKENS, sum(map(len, longest_first)) // workers)
    start = 0
    while start < len(longest_first):
        count = max(1, budget // len(longest_first[start]))
        yield longest_first[start : start + count]
        start += count

import re
from collections import Counter

import numpy as np
import pandas as pd
from exercise_kit import Answers, suite

from reco_helpers.paths import NOTEBOOKS


def rate_from_ranks(lists, held_out, k):
    ranks = [s.index(a) + 1 if a in s else np.inf for s, a in zip(lists, held_out, strict=True)]
    return np.mean(np.array(ranks) <= k)


def hold_out_in_a_loop(reads):
    firsts = [read for place, read in enumerate(reads) if reads.index(read) == place]
    last = firsts.pop()
    return firsts, last


def split_off(reads):
    *history, last = reads
    return history, last


def baseline(counted=slice(-1), excluded=slice(-1), alphabetical=True):
    def most_read_hits(histories, k):
        reads = [article for history in histories for article in history[counted]]
        ranked = Counter(sorted(reads) if alphabetical else reads).most_common()
        for history in histories:
            top = [article for article, _ in ranked if article not in history[excluded]][:k]
            yield history[-1] in top

    return most_read_hits


ANSWERS = {
    "hit_rate": Answers(
        right=[rate_from_ranks],
        wrong=[
            (lambda ls, h, k: np.mean([h[i] in s for i, s in enumerate(ls)]), "whole list"),
            (lambda ls, h, k: sum(h[i] in s[:k] for i, s in enumerate(ls)), "number of hits"),
            (lambda ls, h, k: rate_from_ranks(ls, h, k + 1), "k + 1 places"),
            (lambda ls, h, k: rate_from_ranks(ls, h, k) / k, "precision@k"),
            (lambda ls, h, k: np.mean([any(a in s[:k] for s in ls) for a in h]), "anybody's"),
            (lambda ls, h, k: np.mean([s.index(h[i]) < k for i, s in enumerate(ls)]), "a miss"),
        ],
        equivalent={
            "zip(lists, held_out, strict=True) -> zip(lists, held_out)": "The lengths are equal.",
            "True -> False": "The lengths are equal.",
            "hits -> held_out'": "Only the length is used.",
            "hits -> lists'": "Only the length is used.",
        },
    ),
    "hold_out_last": Answers(
        right=[hold_out_in_a_loop],
        wrong=[
            (split_off, "keep the re-reads"),
            (lambda reads: split_off(np.unique(reads)), "loses the reading order"),
            (lambda reads: split_off(pd.Series(reads).drop_duplicates(keep="last")), "latest"),
        ],
    ),
    "most_read_hits": Answers(
        right=[baseline()],
        wrong=[
            (baseline(counted=slice(None)), "A leak"),
            (baseline(excluded=slice(0)), "already read"),
            (baseline(excluded=slice(None)), "never get a hit"),
            (baseline(alphabetical=False), "alphabetical"),
            (baseline(counted=slice(None), excluded=slice(0)), "A leak", "already read"),
        ],
    ),
}

TestAnswers = suite(ANSWERS)


def test_the_lesson_quotes_the_quality_page():
    lesson = (NOTEBOOKS / "source" / "07_evaluation.py").read_text(encoding="utf-8")
    section = lesson.split("## What real logs showed")[1].split("## Where it fails")[0]
    page = (NOTEBOOKS.parent / "docs" / "quality.md").read_text(encoding="utf-8")
    quoted = re.findall(r"\b0\.\d+|uv run .*", section)
    assert quoted
    assert [each for each in quoted if each not in page] == []

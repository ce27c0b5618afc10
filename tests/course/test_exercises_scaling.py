import heapq
import math

import numpy as np
from exercise_kit import Answers, suite


def merged_lazily(answers, k):
    return [name for name, _ in heapq.merge(*answers, key=lambda pair: -pair[1])][:k]


def ranked_ids(pairs, k):
    scores = dict(pairs)
    return sorted(scores, key=scores.get, reverse=True)[:k]


def rescored_in_python(rough, vectors, target, shortlist, k):
    rows = heapq.nlargest(shortlist, range(len(rough)), key=lambda row: rough[row])
    return heapq.nlargest(k, rows, key=lambda row: sum(vectors[row] * target))


def forgets_the_rows(rough, vectors, target, shortlist, k):
    return np.argsort(-vectors[np.argsort(-rough)[:shortlist]].dot(target))[:k]


ANSWERS = {
    "articles_that_fit": Answers(
        right=[lambda mb, d, size: math.floor(mb * 1e6 / d / size)],
        wrong=[
            (lambda mb, d, size: mb * 1e6 / (d * size), "part of an article"),
            (lambda mb, d, size: round(mb * 1e6 / d / size), "nearly fits"),
            (lambda mb, d, size: mb * 10**6 // d * size, "brackets"),
            (lambda mb, d, size: mb * 1024 * 1024 // d, "1,024", "one byte"),
        ],
    ),
    "merge_shards": Answers(
        right=[merged_lazily],
        wrong=[
            (lambda a, k: ranked_ids([shard[0] for shard in a if shard], k), "first article"),
            (lambda a, k: [name for name, _ in sorted(sum(a, []))[::-1][:k]], "sort by id"),
            (lambda a, k: list(dict(sum(a, [])))[:k], "end to end"),
            (lambda a, k: sorted(sum(a, []), key=lambda p: p[1])[:k], "upwards", "the pairs"),
        ],
    ),
    "rescore_shortlist": Answers(
        right=[rescored_in_python],
        wrong=[
            (forgets_the_rows, "places in the shortlist"),
            (lambda r, v, t, n, k: rescored_in_python(r, v, t, k, k), "only k rows"),
            (lambda r, v, t, n, k: rescored_in_python(r, v, t, n, n), "whole shortlist"),
            (lambda r, v, t, n, k: np.argsort(-v @ t)[:k], "every row"),
            (lambda r, v, t, n, k: np.argsort(-r)[:n][:k], "rough order"),
            (lambda r, v, t, n, k: rescored_in_python(-r, v, t, n, k), "lowest rough"),
        ],
    ),
}

TestAnswers = suite(ANSWERS)

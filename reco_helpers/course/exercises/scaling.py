"""Lesson 11: memory, shards, and a rough search followed by an exact one."""

from itertools import zip_longest
from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, Rows, slips
from reco_helpers.course.checker.ties import OneOf

ShardAnswers = list[list[tuple[str, float]]]


def articles_that_fit(megabytes: int, dimensions: int, bytes_per_number: int) -> int:
    """How many whole articles' vectors fit in that much memory."""
    return megabytes * 1_000_000 // (dimensions * bytes_per_number)


def _flawed_fit(made: set[str], megabytes: int, dimensions: int, bytes_per_number: int) -> float:
    memory = megabytes * (2**20 if "binary" in made else 1_000_000)
    article = dimensions * (1 if "one_byte" in made else bytes_per_number)
    return memory / article if "fraction" in made else memory // article


def _draw_sizes(draw: Draw) -> Arguments | None:
    dimensions = draw.randint(1, 40) * (100 if draw.small else 128)
    sizes = draw.count(1, 12), dimensions, draw.choice([1, 2, 4, 8])
    fitting = _flawed_fit({"fraction"}, *sizes)
    # Few enough to count one by one, and never so near a whole number that rounding decides.
    return sizes if fitting < 1000 and 0.01 < fitting % 1 < 0.99 else None


ARTICLES_THAT_FIT = Exercise(
    articles_that_fit,
    examples=[(1, 3000, 1), (1, 1500, 1), (1, 384, 4), (1, 125_000, 4), (1, 1_000_001, 1)],
    generator=_draw_sizes,
    hints=[
        "One article takes `dimensions * bytes_per_number` bytes.",
        "Turn the megabytes into bytes, then divide with `//`, which rounds down.",
    ],
    mistakes=[
        *slips(
            _flawed_fit,
            binary="You count 1,024 × 1,024 bytes in a megabyte. Here it is 1,000,000.",
            one_byte="You count one byte for each number. Each takes `bytes_per_number`.",
            fraction="You count part of an article. Divide with `//` to keep whole ones.",
        ),
        Mistake(
            "You round to the nearest, but an article that nearly fits doesn't. Round down.",
            lambda *sizes: round(_flawed_fit({"fraction"}, *sizes)),
        ),
        Mistake(
            "You multiply by `bytes_per_number` where you should divide. Put brackets round "
            "`dimensions * bytes_per_number`.",
            lambda megabytes, dimensions, size: megabytes * 1_000_000 // dimensions * size,
        ),
    ],
)


def merge_shards(answers: ShardAnswers, k: int) -> list[str]:
    """The ids of the k best articles in all the shards' answers, best first."""
    # Every shard scores against the same target, so their scores can be compared directly.
    pairs = [pair for answer in answers for pair in answer]
    pairs.sort(key=lambda pair: pair[1], reverse=True)
    return [article_id for article_id, _ in pairs[:k]]


def _flawed_merge(made: set[str], answers: ShardAnswers, k: int) -> Any:
    pairs = [pair for answer in answers for pair in answer[: 1 if "winners" in made else None]]
    pairs.sort(key=lambda pair: pair[0 if "by_id" in made else 1], reverse="lowest" not in made)
    return [pair if "pairs" in made else pair[0] for pair in pairs[:k]]


def _in_turn(answers: ShardAnswers, k: int) -> list[str]:
    return [pair[0] for place in zip_longest(*answers) for pair in place if pair][:k]


def _distinct_scores(draw: Draw, count: int) -> list[float]:
    return [tenths / 10 for tenths in draw.sample(range(-10, 11), count)]


def _draw_shards(draw: Draw) -> Arguments:
    answers: ShardAnswers = [[] for _ in range(draw.count(1, 4))]
    ids = draw.sample("abcdefghi", draw.count(1, 9))
    for pair in zip(ids, sorted(_distinct_scores(draw, len(ids)), reverse=True), strict=True):
        draw.choice(answers).append(pair)
    return answers, draw.count(1, len(ids) + 1)


MERGE_SHARDS = Exercise(
    merge_shards,
    examples=[
        ([[("a", 0.2)], [("b", 0.9)]], 1),
        ([[("a", 0.9), ("b", 0.8)], [("c", 0.7), ("d", 0.1)]], 2),
        ([[("d", 0.6), ("a", 0.3)], [], [("b", 0.8), ("c", -0.4)]], 3),
        ([[("b", 0.5)], [("a", 0.7)]], 5),
    ],
    generator=_draw_shards,
    hints=[
        "Put the pairs of all the shards in one list.",
        "Sort it by score: `sorted(pairs, key=lambda pair: pair[1], reverse=True)`.",
        "Keep the first k, and only their ids.",
    ],
    mistakes=[
        *slips(
            _flawed_merge,
            winners="You keep only each shard's first article. One shard may hold all the best.",
            by_id="You sort by id, which comes first in each pair. Sort by `pair[1]`, the score.",
            lowest="You sort upwards. The highest must come first: use `reverse=True`.",
            pairs="You return the pairs. Return only their ids.",
        ),
        Mistake(
            "You take from each shard in turn, but one shard's second may beat another's first. "
            "Compare their scores.",
            _in_turn,
        ),
        Mistake(
            "You join the answers end to end. Each is sorted, but the whole is not: sort it.",
            lambda answers, k: [pair[0] for answer in answers for pair in answer][:k],
        ),
    ],
)


def best_rows(scores: Floats, k: int) -> Rows:
    """What the helper's `top_k` does."""
    return np.argsort(-scores)[:k]


def rescore_shortlist(
    rough_scores: Floats, vectors: Floats, target: Floats, shortlist: int, k: int
) -> Rows:
    """The k best rows by exact score, among the `shortlist` best by rough score."""
    rows = best_rows(rough_scores, shortlist)
    places = best_rows(vectors[rows] @ target, k)
    return rows[places]  # from places in the shortlist back to rows of the catalog


def _flawed_rescoring(
    made: set[str], rough_scores: Floats, vectors: Floats, target: Floats, shortlist: int, k: int
) -> Rows:
    rows = best_rows(
        -rough_scores if "lowest" in made else rough_scores, k if "short" in made else shortlist
    )
    places = best_rows(vectors[rows] @ target, len(rows) if "no_cut" in made else k)
    return places if "places" in made else rows[places]


_THREE = np.array([[1.0, 0.0], [0.6, 0.8], [0.8, 0.6]])
_FIVE = np.array([[0.0, 1.0], [1.0, 0.0], [0.6, 0.8], [-0.6, 0.8], [0.8, 0.6]])


def _draw_shortlist(draw: Draw) -> Arguments | None:
    dimensions = draw.count(2, 4)
    vectors, [target] = draw.vectors(draw.count(2, 8), dimensions), draw.unit_vectors(1, dimensions)
    if np.diff(np.sort(vectors @ target)).min() < 1e-3:  # the lesson promises no ties
        return None
    shortlist = draw.count(1, len(vectors) + 1)
    rough_scores = np.array(_distinct_scores(draw, len(vectors)))
    return rough_scores, vectors, target, shortlist, draw.count(1, shortlist + 1)


RESCORE_SHORTLIST = Exercise(
    rescore_shortlist,
    examples=[
        (np.array([0.1, 0.9, 0.8]), _THREE, np.array([1.0, 0.0]), 2, 1),
        (np.array([0.1, 0.9, 0.8]), _THREE, np.array([1.0, 0.0]), 2, 2),
        (np.array([0.7, 0.5, 0.2, 0.9, 0.6]), _FIVE, np.array([0.6, 0.8]), 4, 2),
        (np.array([0.5, 0.1, 0.8]), _THREE, np.array([0.0, 1.0]), 10, 5),
    ],
    generator=_draw_shortlist,
    hints=[
        "`rows = top_k(rough_scores, shortlist)` is the shortlist.",
        "`vectors[rows] @ target` gives one exact score for each place in the shortlist.",
        "`top_k` of those scores gives places in the shortlist. `rows[places]` gives their rows.",
    ],
    mistakes=[
        *slips(
            _flawed_rescoring,
            lowest="You shortlist the lowest rough scores. Sorting goes upwards, so use "
            "`top_k`, or sort `-rough_scores`.",
            short="You shortlist only k rows, so the exact scores can't bring in another. "
            "Keep `shortlist` rows.",
            no_cut="You return the whole shortlist. Keep its best k.",
            places="You return places in the shortlist. Turn them back into rows of `vectors`: "
            "`rows[places]`.",
        ),
        Mistake(
            "You rank every row by its exact score, which is the work that we wanted to save. "
            "Score only the shortlist.",
            lambda rough_scores, vectors, target, shortlist, k: best_rows(vectors @ target, k),
        ),
        Mistake(
            "You keep the rough order. Rank the shortlist again, by its exact scores.",
            lambda rough_scores, vectors, target, shortlist, k: OneOf(
                best_rows(rough_scores, count) for count in [k, min(k, shortlist)]
            ),
        ),
    ],
)

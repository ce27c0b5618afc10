"""Lesson 10: two checks to make on a real log and a real catalog."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips


def lost_share(reads: list[str], catalog_ids: list[str]) -> float:
    """The share of the reads, from 0 to 1, whose article isn't in the catalog."""
    known = set(catalog_ids)  # looking in a set takes the same time, however large the catalog
    return sum(read not in known for read in reads) / len(reads)


def _flawed_share(made: set[str], reads: list[str], catalog_ids: list[str]) -> float:
    counted = set(reads) if "distinct" in made else reads
    lost = sum((read in catalog_ids) == ("kept" in made) for read in counted)
    share = lost / len(catalog_ids if "of_catalog" in made else counted)
    return 100 * share if "percent" in made else share


def _draw_log(draw: Draw) -> Arguments:
    ids = ["a", "b", "c", "x", "ab", "7", "007"][: draw.count(3, 7)]
    return draw.rereads(ids, 10), draw.some(ids, least=1)


LOST_SHARE = Exercise(
    lost_share,
    examples=[
        (["a", "b", "c", "x"], ["a", "b", "c"]),
        (["a", "x", "x", "x", "b"], ["a", "b", "c"]),
        (["a", "a"], ["a", "b"]),
        (["007", "7", "7"], ["007", "008"]),
    ],
    generator=_draw_log,
    hints=[
        "`read not in catalog_ids` is True for a lost read, and `sum` counts the True values.",
        "Count every read, repeats included, then divide by `len(reads)`.",
    ],
    mistakes=[
        *slips(
            _flawed_share,
            distinct="You count articles, not reads. An article read three times loses three "
            "reads, so don't turn `reads` into a set.",
            kept="You count the reads that are kept. Count those that are `not in` the catalog.",
            of_catalog="You divide by the size of the catalog. Divide by the number of reads.",
            percent="You return a percentage. Return a share, from 0 to 1.",
        ),
        Mistake(
            "You return the number of lost reads. Divide it by the number of reads.",
            lambda reads, ids: sum(read not in ids for read in reads),
        ),
        Mistake(
            "You count each missing article once, however often it was read. Count its reads.",
            lambda reads, ids: len(set(reads) - set(ids)) / len(reads),
        ),
    ],
)


def without_twins(vectors: Floats, threshold: float) -> list[int]:
    """The rows to keep, in order: each one unless it is a near-duplicate of a row already kept."""
    kept: list[int] = []
    for row, vector in enumerate(vectors):
        # Against the kept rows only: a dropped article can't stand in for another.
        if not (vectors[kept] @ vector >= threshold).any():
            kept.append(row)
    return kept


def _flawed_twins(made: set[str], vectors: Floats, threshold: float) -> list[int]:
    kept: list[int] = []
    for row, vector in enumerate(vectors):
        rivals = list(range(row)) if "all_earlier" in made else kept
        cosines = vectors[rivals[-1:] if "last_only" in made else rivals] @ vector
        cosines = abs(cosines) if "unsigned" in made else cosines
        if not (cosines > threshold if "strict" in made else cosines >= threshold).any():
            kept.append(row)
    return kept


def _with_no_twin(vectors: Floats, threshold: float) -> Any:
    return np.flatnonzero((vectors @ vectors.T >= threshold).sum(axis=1) == 1)


def _draw_twins(draw: Draw) -> Arguments | None:
    if draw.random() < 0.1:  # halves are never rounded, so a cosine can be the threshold exactly
        rows = [[1.0, 0, 0, 0], [0, 1.0, 0, 0], [0.5, 0.5, 0.5, 0.5], [0.5, -0.5, 0.5, 0.5]]
        return np.array(draw.rereads(rows, 5)), draw.choice([0.5, 1.0])
    vectors, threshold = draw.unit_vectors(draw.count(1, 8), draw.count(2, 3)), draw.number(0, 1)
    return None if (abs(vectors @ vectors.T - threshold) < 1e-3).any() else (vectors, threshold)


WITHOUT_TWINS = Exercise(
    without_twins,
    examples=[
        (np.array([[1.0, 0.0], [0.0, 1.0]]), 0.9),
        (np.array([[1.0, 0.0], [1.0, 0.0]]), 0.9),
        (np.array([[1.0, 0.0], [0.0, 1.0], [0.96, 0.28]]), 0.9),
        (np.array([[1.0, 0.0], [0.96, 0.28], [0.8, 0.6]]), 0.9),
        (np.array([[1.0, 0.0], [1.0, 0.0]]), 1.0),
        (np.array([[1.0, 0.0], [0.8, 0.6], [0.0, 1.0], [0.6, 0.8], [-1.0, 0.0]]), 0.7),
    ],
    generator=_draw_twins,
    hints=[
        "Start with an empty list `kept`, and go through the rows in order.",
        "`vectors[kept] @ vectors[row]` gives a row's cosine with each row kept so far.",
        "Keep the row if none of those cosines is `>= threshold`.",
    ],
    mistakes=[
        *slips(
            _flawed_twins,
            all_earlier="You compare with rows that you have already dropped, so an article can "
            "go with no twin left to stand for it. Compare with the kept rows only.",
            last_only="You compare with one earlier row only. Twins needn't be neighbours: "
            "compare with every row kept so far.",
            unsigned="You ignore the sign. A cosine near -1 means opposite, not alike.",
            strict="You keep a row whose cosine equals the threshold. That is a near-duplicate "
            "too: use `>=`.",
        ),
        Mistake("You drop both articles of a pair. Keep the first of them.", _with_no_twin),
        Mistake(
            "You keep no row. One common cause is that each is compared with itself, and that "
            "cosine is always 1.",
            lambda vectors, threshold: [],
        ),
    ],
)

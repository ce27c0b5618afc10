"""Lesson 2: score every article, keep the best, leave some out."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, Rows, slips


def cosine_scores(vectors: Floats, target: Floats) -> Floats:
    """The cosine of each row of `vectors` with `target`, whatever their lengths."""
    row_lengths = np.linalg.norm(vectors, axis=1)
    scores: Floats = vectors @ target / (row_lengths * np.linalg.norm(target))
    return scores


def _flawed_cosines(made: set[str], vectors: Floats, target: Floats) -> Any:
    lengths = np.linalg.norm(vectors, axis=None if "whole_table" in made else 1)
    scores = vectors @ target / (1 if "long_rows" in made else lengths)
    return scores / (1 if "long_target" in made else np.linalg.norm(target))


def _draw_target(draw: Draw) -> Arguments:
    target, *rows = draw.vectors(draw.count(2, 7), draw.count(2, 5))
    return np.array(rows), target


COSINE_SCORES = Exercise(
    cosine_scores,
    examples=[
        (np.array([[1.0, 0.0]]), np.array([0.6, 0.8])),
        (np.array([[3.0, 4.0]]), np.array([1.0, 0.0])),
        (np.array([[1.0, 0.0]]), np.array([3.0, 4.0])),
        (np.array([[3.0, 4.0], [0.0, 2.0], [-1.0, 0.0]]), np.array([4.0, 3.0])),
    ],
    generator=_draw_target,
    hints=[
        "A cosine is a dot product divided by the lengths of both vectors.",
        "`vectors @ target` gives every row's dot product at once.",
        "`np.linalg.norm(vectors, axis=1)` gives one length for each row.",
    ],
    mistakes=[
        *slips(
            _flawed_cosines,
            long_rows="You don't divide by each row's length, so a longer row gets a larger score.",
            long_target="You don't divide by the target's length, so every score grows with it.",
            whole_table="You divide by one length for the whole table. Each row has its own: "
            "give `np.linalg.norm` the argument `axis=1`.",
        ),
        Mistake(
            "You return the cosine distance, 1 minus the cosine. Here higher must mean closer.",
            lambda vectors, target: 1 - cosine_scores(vectors, target),
        ),
        Mistake(
            "You lose the sign. Vectors that point away from each other have a negative cosine.",
            lambda vectors, target: abs(cosine_scores(vectors, target)),
        ),
        Mistake(
            "You multiply by the target's length where you should divide. Put brackets round "
            "the product of the two lengths.",
            lambda vectors, target: cosine_scores(vectors, target) * (target @ target),
        ),
        Mistake(
            "Your lengths stand in a column, so NumPy divides every dot product by every "
            "length, and makes a table. Leave out `keepdims` here.",
            lambda vectors, target: (
                vectors
                @ target
                / np.linalg.norm(vectors, axis=1, keepdims=True)
                / np.linalg.norm(target)
            ),
        ),
    ],
)


def best_rows(scores: Floats, k: int) -> Rows:
    """The row numbers of the k highest scores, best first, with ties in catalog order."""
    # Sorting the negated scores puts the highest first; a stable sort leaves ties in order.
    return np.argsort(-scores, kind="stable")[:k]


_RANKING_SLIPS = {
    "lowest_first": "You rank the lowest scores first. Sorting goes upwards, so sort `-scores`.",
    "reversed_ties": "Equal scores come out of catalog order: reversing a sorted list reverses "
    "its ties too. Sort `-scores` instead.",
    "unstable": "NumPy's default sort may shuffle equal scores. Ask it for "
    '`kind="stable"` to keep them in catalog order.',
}


def _flawed_order(made: set[str], scores: Floats) -> Rows:
    kind: Any = None if "unstable" in made else "stable"
    if "lowest_first" in made:
        return np.argsort(scores, kind=kind)
    if "reversed_ties" in made:
        return np.argsort(scores, kind=kind)[::-1]
    return np.argsort(-scores, kind=kind)


def _flawed_rows(made: set[str], scores: Floats, k: int) -> Any:
    rows = _flawed_order(made, scores)[: None if "no_cut" in made else k]
    if "best_last" in made:
        rows = _flawed_order(made | {"lowest_first"}, scores)[-k:]
    if "zero_k" in made and k == 0:
        rows = _flawed_order(made, scores)
    return scores[rows] if "scores" in made else rows


def _draw_scores(draw: Draw) -> Arguments:
    # On some machines, an unstable sort only shows on more than 16 scores.
    count = draw.count(1, draw.choice([6, 6, 20]))
    return draw.scores(count), draw.count(1, count + 2)


BEST_ROWS = Exercise(
    best_rows,
    examples=[
        (np.array([0.2, 0.9]), 1),
        (np.array([0.2, 0.9, 0.5]), 2),
        (np.array([0.5, 0.9, 0.5]), 3),
        (np.array([0.2, 0.9]), 5),
        (np.array([0.2, 0.9]), 0),
    ],
    generator=_draw_scores,
    hints=[
        "`np.argsort` gives the row numbers that would sort an array, from lowest to highest.",
        "The highest of `scores` is the lowest of `-scores`. Then `[:k]` keeps the first k.",
        '`np.argsort(..., kind="stable")` leaves equal values in the order they came in.',
    ],
    mistakes=[
        *slips(
            _flawed_rows,
            **_RANKING_SLIPS,
            best_last="You take the end of a list sorted upwards, so the best comes last. "
            "Sort `-scores`, and take the first k.",
            zero_k="With k = 0, you return every row instead of none. `[-k:]` does that, "
            "since `-0` is `0`.",
            no_cut="You return every row. Keep only the first k.",
            scores="You return the scores themselves. Return their row numbers, which say which "
            "articles they belong to.",
        ),
        Mistake(
            "Equal scores all give the same row, the first, as `index` does. Sort the row "
            "numbers instead of the scores.",
            lambda scores, k: [list(scores).index(score) for score in scores[best_rows(scores, k)]],
        ),
    ],
)


def best_except(scores: Floats, k: int, excluded: list[int]) -> list[int]:
    """The k best row numbers, as in `best_rows`, but never one of the `excluded` rows."""
    ranked = np.argsort(-scores, kind="stable")
    # Remove first and cut afterwards, so that k rows are left whenever there are enough.
    return [int(row) for row in ranked if row not in excluded][:k]


def _flawed_except(made: set[str], scores: Floats, k: int, excluded: list[int]) -> Any:
    for slip, low_score in {"minus_one": -1, "zero": 0, "minus_infinity": -np.inf}.items():
        if slip in made:
            scores[excluded] = low_score
            return _flawed_order(made, scores)[:k]
    if "renumbered" in made:
        return _flawed_order(made, np.delete(scores, excluded))[:k]
    ranked = _flawed_order(made, scores)[: k if "cut_first" in made else None]
    return [row for row in ranked if row not in excluded][:k]


_EXCLUSION_SLIPS = {
    "minus_one": "A score of -1 doesn't exclude: the article only moves down the list, and "
    "comes back when k is large enough. Remove its row from the ranking.",
    "zero": "A score of 0 doesn't exclude: the article still beats those with a negative "
    "cosine, and comes back when k is large enough. Remove its row from the ranking.",
    "minus_infinity": "A very low score doesn't exclude by itself, not even minus infinity: "
    "sorting only puts the article last, and it comes back when k is large enough. Remove its "
    "row from the ranking.",
    "renumbered": "Deleting scores renumbers the rows after them, so your numbers point to the "
    "wrong articles. Rank all the rows, then drop the excluded ones.",
    "cut_first": "You keep k rows and then exclude, which leaves fewer than k. Exclude first.",
}


def _draw_exclusions(draw: Draw) -> Arguments:
    scores, k = _draw_scores(draw)
    excluded = draw.some(list(range(len(scores))))[:5]
    if len(excluded) < len(scores) and draw.random() < 0.2:
        excluded += excluded[:1]  # an article read twice
    return scores, k, excluded


BEST_EXCEPT = Exercise(
    best_except,
    examples=[
        (np.array([1.0, 0.3]), 1, [0]),
        (np.array([0.4, 1.0, 0.7]), 2, [1]),
        (np.array([1.0, 0.3, 0.6]), 5, [0]),
        (np.array([0.5, 0.9, 0.5]), 3, []),
        (np.array([0.9, -0.2, 0.1, 1.0]), 2, [3, 0]),
        (np.array([-1.0, 1.0, -1.0]), 3, [1]),
    ],
    generator=_draw_exclusions,
    hints=[
        "Rank all the rows first, as in `best_rows`, but don't cut the list yet.",
        "Leave the scores alone. Drop row numbers from the ranking: `if row not in excluded`.",
        "Cut to k last of all.",
    ],
    mistakes=[
        *slips(_flawed_except, **_EXCLUSION_SLIPS, **_RANKING_SLIPS),
        Mistake(
            "You never leave out the `excluded` rows.",
            lambda scores, k, excluded: best_rows(scores, k),
        ),
        Mistake(
            "You skip the best row, whatever it is. Skip the rows in `excluded` instead.",
            lambda scores, k, excluded: best_rows(scores, k + 1)[1:],
        ),
        Mistake(
            "You skip as many of the best rows as `excluded` has, whichever they are. An "
            "excluded row may be anywhere in the ranking.",
            lambda scores, k, excluded: best_rows(scores, len(scores))[len(excluded) :][:k],
        ),
        Mistake(
            "You take `len(excluded)` for the number of rows to leave out, but a row may be "
            "listed twice, as when an article is read again.",
            lambda scores, k, excluded: best_except(scores, k, excluded)[
                : len(scores) - len(excluded)
            ],
        ),
    ],
)

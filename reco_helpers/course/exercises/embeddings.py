"""Lesson 1: lengths, cosines, and the table of every pair."""

from functools import partial
from typing import Any

import numpy as np

from reco_helpers.course.checker.exercise import Exercise, Floats, Mistake, slips


def scale_rows(vectors: Floats) -> Floats:
    """The same vectors, one in each row, each scaled to length 1."""
    # keepdims makes the lengths a column, so that each row is divided by its own.
    lengths: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / lengths


SCALE_ROWS = Exercise(
    scale_rows,
    # Square tables: lengths that are lined up the wrong way give a wrong answer, not a crash.
    cases=[
        (np.array([[3.0, 4.0], [0.0, 2.0]]),),
        (np.array([[-4.0, 3.0], [0.6, 0.8]]),),
        (np.array([[1.0, 2.0, 2.0], [0.0, 5.0, 0.0], [2.0, -3.0, 6.0]]),),
    ],
    hints=[
        "Each row has its own length. A loop over the rows is a fine first answer.",
        "`np.linalg.norm(vectors, axis=1)` gives every row's length at once.",
        "To divide rows, the lengths must stand in a column: add `keepdims=True`.",
    ],
    mistakes=[
        Mistake(
            "You divide by one length for the whole table. Each row has its own: give "
            "`np.linalg.norm` the argument `axis=1`.",
            lambda vectors: vectors / np.linalg.norm(vectors),
        ),
        Mistake(
            "You scale the columns. A vector is a row, so its length is along `axis=1`.",
            lambda vectors: vectors / np.linalg.norm(vectors, axis=0),
        ),
        Mistake(
            "Your lengths are right, but NumPy lines a flat array up with the columns, so the "
            "first column is divided by the first row's length. Add `keepdims=True`.",
            lambda vectors: vectors / np.linalg.norm(vectors, axis=1),
        ),
        Mistake(
            "You divide by the sum of the squares. The length is its square root.",
            lambda vectors: vectors / (vectors**2).sum(axis=1, keepdims=True),
        ),
        Mistake(
            "You divide each row by its sum. Its length is the square root of the sum of its "
            "squares: 5 for `[3, 4]`, not 7.",
            lambda vectors: vectors / vectors.sum(axis=1, keepdims=True),
        ),
    ],
)


def odd_one_out(vectors: Floats) -> int:
    """The number of the row whose mean cosine with the other rows is the lowest."""
    unit = scale_rows(vectors)
    cosines = unit @ unit.T
    # Every row's sum holds the same 1, its cosine with itself, so the lowest stays the lowest.
    return int(cosines.sum(axis=1).argmin())


def _flawed_odd_one(made: set[str], vectors: Floats, itself: bool = True) -> int:
    rows = vectors if "unscaled" in made else scale_rows(vectors)
    products = rows @ rows.T
    totals = products.sum(axis=1) - (0 if itself else products.diagonal())
    return int(totals.argmax() if "highest" in made else totals.argmin())


_ODD_SLIPS = {
    "unscaled": "You compare dot products, which grow with length. Scale the rows to length 1 "
    "first, and they become cosines.",
    "highest": "You pick the row that is most like the others. The odd one has the lowest mean.",
}

ODD_ONE_OUT = Exercise(
    odd_one_out,
    cases=[
        (np.array([[1.0, 0.0], [0.8, 0.6], [0.0, 1.0]]),),
        (np.array([[1.0, 0.0], [0.0, 9.0], [4.0, 3.0]]),),
        (np.array([[-3.0, 4.0], [0.0, 1.0], [6.0, 8.0], [1.0, 0.0], [4.0, 3.0]]),),
    ],
    hints=[
        "Scale the rows to length 1 first. Then `unit @ unit.T` is the table of all the cosines.",
        "`cosines.mean(axis=1)` gives each row's mean. Its cosine with itself adds the same 1 "
        "to every row, so you may leave it in.",
        "`argmin` gives the place of the lowest value.",
    ],
    # Without scaling, it matters whether a row's product with itself is counted.
    mistakes=[
        *slips(_flawed_odd_one, **_ODD_SLIPS),
        *slips(partial(_flawed_odd_one, itself=False), **_ODD_SLIPS),
    ],
)


def closest_pair(cosines: Floats) -> tuple[int, int]:
    """The row numbers of the two different articles with the highest cosine."""
    count = len(cosines)
    pairs = [(i, j) for i in range(count) for j in range(i + 1, count)]
    return max(pairs, key=lambda pair: cosines[pair])


def _best_cell(table: Floats, diagonal: float) -> Any:
    np.fill_diagonal(table, diagonal)
    return np.unravel_index(table.argmax(), table.shape)


CLOSEST_PAIR = Exercise(
    closest_pair,
    cases=[
        (np.array([[1.0, 0.2, 0.7], [0.2, 1.0, 0.4], [0.7, 0.4, 1.0]]),),
        (np.array([[1.0, 0.5, 0.3], [0.5, 1.0, 0.9], [0.3, 0.9, 1.0]]),),
        (np.array([[1.0, -0.6, -0.4], [-0.6, 1.0, -0.2], [-0.4, -0.2, 1.0]]),),
    ],
    hints=[
        "The highest values of the table are on its diagonal, and those aren't pairs.",
        "List every pair `(i, j)` with `i < j`: two loops, the second from `i + 1`.",
        "`max(pairs, key=...)` returns the pair for which the key is the highest.",
    ],
    mistakes=[
        Mistake(
            "You pair an article with itself: the diagonal's 1 beats every real pair.",
            lambda cosines: _best_cell(cosines, 1),
        ),
        Mistake(
            "You treat 0 as the lowest cosine, but cosines go down to -1. When all are negative, "
            "your 0 wins.",
            lambda cosines: _best_cell(cosines, 0),
        ),
        Mistake(
            "You find the pair that is least alike. A higher cosine means closer.",
            lambda cosines: closest_pair(-cosines),
        ),
        Mistake(
            "You return the cosine itself. Return the two row numbers.",
            lambda cosines: cosines[closest_pair(cosines)],
        ),
    ],
    any_order=True,
)

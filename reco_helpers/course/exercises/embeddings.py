"""Lesson 1: lengths, cosines, and the table of every pair."""

from functools import partial
from itertools import combinations

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips
from reco_helpers.course.checker.ties import OneOf, tied_for_best


def scale_rows(vectors: Floats) -> Floats:
    """The same vectors, one in each row, each scaled to length 1."""
    # keepdims makes the lengths a column, so that each row is divided by its own.
    lengths: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / lengths


def _draw_table(draw: Draw) -> Arguments:
    return (draw.vectors(draw.count(1, 6), draw.count(2, 5)),)


SCALE_ROWS = Exercise(
    scale_rows,
    # Square tables: lengths that are lined up the wrong way give a wrong answer, not a crash.
    examples=[
        (np.array([[3.0, 4.0], [0.0, 2.0]]),),
        (np.array([[-4.0, 3.0], [0.6, 0.8]]),),
        (np.array([[1.0, 2.0, 2.0], [0.0, 5.0, 0.0], [2.0, -3.0, 6.0]]),),
    ],
    generator=_draw_table,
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
        Mistake(
            "You divide each row by the sum of its absolute values. Its length is the square root "
            "of the sum of its squares: 5 for `[3, 4]`, not 7.",
            lambda vectors: vectors / abs(vectors).sum(axis=1, keepdims=True),
        ),
    ],
)


def odd_one_out(vectors: Floats) -> int:
    """The number of the row whose mean cosine with the other rows is the lowest."""
    unit = scale_rows(vectors)
    cosines = unit @ unit.T
    # Every row's sum holds the same 1, its cosine with itself, so the lowest stays the lowest.
    return int(cosines.sum(axis=1).argmin())


def _flawed_odd_one(made: set[str], vectors: Floats, itself: bool = True) -> OneOf:
    rows = vectors if "unscaled" in made else scale_rows(vectors)
    products = rows @ rows.T
    totals = products.sum(axis=1) - (0 if itself else products.diagonal())
    totals = products.min(axis=1) if "one_cosine" in made else totals
    return OneOf(tied_for_best(totals if "highest" in made else -totals))


_ODD_SLIPS = {
    "unscaled": "You compare dot products, which grow with length. Scale the rows to length 1 "
    "first, and they become cosines.",
    "one_cosine": "You judge a row by its single lowest cosine. Take the mean of its cosines.",
    "highest": "You pick the row that is most like the others. The odd one has the lowest mean.",
}


def _lowest_mean(vectors: Floats) -> OneOf:
    unit, count = scale_rows(vectors), len(vectors)
    total = (unit @ unit.T).sum(axis=1).min()
    return OneOf([total / count, (total - 1) / count, (total - 1) / (count - 1)])


def _draw_group(draw: Draw) -> Arguments:
    return (draw.vectors(draw.count(3, 7), draw.count(2, 4)),)


ODD_ONE_OUT = Exercise(
    odd_one_out,
    examples=[
        (np.array([[1.0, 0.0], [0.8, 0.6], [0.0, 1.0]]),),
        (np.array([[1.0, 0.0], [0.0, 9.0], [4.0, 3.0]]),),
        (np.array([[-3.0, 4.0], [0.0, 1.0], [6.0, 8.0], [1.0, 0.0], [4.0, 3.0]]),),
    ],
    generator=_draw_group,
    every_answer=partial(_flawed_odd_one, set()),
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
        Mistake(
            "You return the lowest mean itself. `argmin` gives the number of its row.", _lowest_mean
        ),
        Mistake(
            "You always return row 0. One common cause is `-np.inf` or NaN on the diagonal, "
            "which spoils every mean. The diagonal can stay as it is.",
            lambda vectors: 0,
        ),
    ],
)


def closest_pair(cosines: Floats) -> tuple[int, int]:
    """The row numbers of the two different articles with the highest cosine."""
    count = len(cosines)
    pairs = [(i, j) for i in range(count) for j in range(i + 1, count)]
    return max(pairs, key=lambda pair: cosines[pair])


def _closest_pairs(cosines: Floats) -> OneOf:
    pairs = list(combinations(range(len(cosines)), 2))
    return OneOf(pairs[best] for best in tied_for_best(np.array([cosines[p] for p in pairs])))


def _closest_above(floor: float, cosines: Floats) -> OneOf:
    """A search that takes `floor` as the score to beat. If no pair does, its first guess stays."""
    guesses = [(0, 0), (0, 1), (-1, -1), None, (None, None), UnboundLocalError]
    return _closest_pairs(cosines) if cosines[closest_pair(cosines)] > floor else OneOf(guesses)


def _draw_cosines(draw: Draw) -> Arguments:
    vectors = draw.unit_vectors(draw.count(2, 6), draw.count(2, 4))
    return (np.round(vectors @ vectors.T, 4),)


CLOSEST_PAIR = Exercise(
    closest_pair,
    examples=[
        (np.array([[1.0, 0.2, 0.7], [0.2, 1.0, 0.4], [0.7, 0.4, 1.0]]),),
        (np.array([[1.0, 0.5, 0.3], [0.5, 1.0, 0.9], [0.3, 0.9, 1.0]]),),
        (np.array([[1.0, -0.6, -0.4], [-0.6, 1.0, -0.2], [-0.4, -0.2, 1.0]]),),
        (np.array([[1.0, 0.6, 0.6], [0.6, 1.0, 1.0], [0.6, 1.0, 1.0]]),),
        (np.array([[1.0, -1.0], [-1.0, 1.0]]),),
    ],
    generator=_draw_cosines,
    every_answer=_closest_pairs,
    hints=[
        "The highest values of the table are on its diagonal, and those aren't pairs.",
        "List every pair `(i, j)` with `i < j`: two loops, the second from `i + 1`.",
        "`max(pairs, key=...)` returns the pair for which the key is the highest.",
    ],
    mistakes=[
        Mistake(
            "You pair an article with itself: the diagonal's 1 beats every real pair.",
            lambda cosines: OneOf((row, row) for row in range(len(cosines))),
        ),
        Mistake(
            "You treat 0 as the lowest cosine, but cosines go down to -1. When all are negative, "
            "your 0 wins.",
            partial(_closest_above, 0),
        ),
        Mistake(
            "A cosine can be exactly -1, and then it doesn't beat the -1 that you use for "
            "'no pair'. Use `-np.inf` instead.",
            partial(_closest_above, -1),
        ),
        Mistake(
            "You skip every cosine of 1, but an article written twice has a cosine of 1 with its "
            "copy. Skip the diagonal by its place, not by its value.",
            lambda cosines: _closest_above(-2, np.where(cosines < 1, cosines, -2)),
        ),
        Mistake(
            "You ignore the sign. A cosine near -1 means opposite, not alike.",
            lambda cosines: _closest_pairs(abs(cosines)),
        ),
        Mistake(
            "You find the pair that is least alike. A higher cosine means closer.",
            lambda cosines: _closest_above(-1, -cosines),
        ),
        Mistake(
            "You return the cosine itself. Return the two row numbers.",
            lambda cosines: cosines[closest_pair(cosines)],
        ),
        Mistake(
            "You return a place in the flattened table. `divmod(place, len(cosines))` turns it "
            "into a row and a column.",
            lambda cosines: OneOf(i * len(cosines) + j for i, j in _closest_pairs(cosines)),
        ),
    ],
    any_order=True,
)

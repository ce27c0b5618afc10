"""Which reads their reader disliked: those rated below the middle of the scale."""

import re
from numbers import Real
from typing import Any

import numpy as np

from reco_helpers.data.column import NO_VALUE
from reco_helpers.files.grid import Grid
from reco_helpers.files.roles import Role, words

_USUAL_TOPS = (1, 5, 10, 20, 100)
_THUMBS = dict.fromkeys(["true", "vrai", "yes", "oui", "like", "up"], 1.0)
_THUMBS |= dict.fromkeys(["false", "faux", "no", "non", "dislike", "down"], 0.0)
_IGNORE = "or rating=False to count every row as a read"
_UNSURE = re.compile(
    r"(my |user |review )?score|overall|grade|liked?|vote|thumbs?|feedback|evaluation"
)


def opinions_in(grid: Grid, role: Role, scale: Any, taken: list[str]) -> Any:
    """Each row's rating minus the middle of the scale, or NaN. None if there are no ratings."""
    if scale is not None and not _is_scale(scale):
        raise ValueError(f"rating_scale must be (lowest, highest), such as (1, 5), not {scale!r}.")
    found = role.find(grid.names, taken)
    if role.choice is None:
        found = found or [n for n in grid.names if n not in taken and _UNSURE.fullmatch(words(n))]
    if not found:
        if scale is not None and role.choice is None:
            raise ValueError("Found no column of ratings for rating_scale. Pass rating=....")
        return None
    name = found[0]
    codes, cells = grid.distinct(name)
    values = list(map(_rating, cells))
    unsure = role.choice is None and _UNSURE.fullmatch(words(name))
    if None in values:
        if unsure or (role.choice is None and words(name) == "note" and not _mostly_read(values)):
            return None  # the column holds remarks
        odd = values.index(None)
        raise ValueError(
            f"Can't read the rating in {grid.places(codes == odd)} ({cells[odd][:40]!r} in column "
            f"{name!r}). Write it as a number, or pass another column as rating=..., {_IGNORE}."
        )
    ratings = np.array(values, float)[codes]
    if np.isnan(ratings).all():
        return None
    if words(name) == "disliked":  # as `Log.to_frame` writes it
        return 0.5 - ratings
    if unsure:
        raise ValueError(
            f"Column {name!r} could hold the readers' ratings. Pass rating={name!r} if a low one "
            f"means that they disliked the article, {_IGNORE}."
        )
    lowest, highest = scale or _scale(ratings[~np.isnan(ratings)], name)
    if lowest > 0:
        ratings[ratings == 0] = np.nan  # many sites write 0 for "not rated"
    if (outside := (ratings < lowest) | (ratings > highest)).any():
        raise ValueError(
            f"The rating in {grid.places(outside)} isn't from {lowest:g} to {highest:g}. Correct "
            "it, or change rating_scale."
        )
    return ratings - (lowest + highest) / 2


def _is_scale(scale: Any) -> bool:
    pair = isinstance(scale, tuple | list) and len(scale) == 2
    return pair and all(isinstance(end, Real) for end in scale) and scale[0] < scale[1]


def _mostly_read(values: list[float | None]) -> bool:
    return bool(np.isfinite(np.array(values, float)).sum() > values.count(None))


def _rating(cell: str) -> float | None:
    """NaN for a blank, and None for what isn't a rating."""
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return np.nan if cell.lower() in NO_VALUE else _THUMBS.get(cell.lower())


def _scale(ratings: Any, name: str) -> tuple[float, float]:
    """The usual scale that the ratings fit, reaching at least four fifths of the way up."""
    low, high = ratings.min(), ratings.max()
    top = next((top for top in _USUAL_TOPS if 0.8 * top <= high <= top), None)
    if low < 0 < high and 0.8 <= -low / high <= 1.25:  # such as -1 and 1
        return -max(high, -low), max(high, -low)
    if top is None or low < 0:
        raise ValueError(
            f"The ratings in column {name!r} run from {low:g} to {high:g}, which doesn't show "
            f"their scale. Pass it, as in rating_scale=(1, 5), {_IGNORE}."
        )
    if top > 1 and np.sum(ratings == 0) > np.sum((ratings > 0) & (ratings < top / 2)):
        raise ValueError(
            f"A 0 in column {name!r} could be the worst rating, or mean 'not rated'. Pass "
            f"rating_scale=(0, {top}) for the first, rating_scale=(1, {top}) for the second, "
            f"{_IGNORE}."
        )
    bottom = min(low, 1) if top in (5, 10) else 0  # stars start at 1, unless some are lower
    return bottom, top

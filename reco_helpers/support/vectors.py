"""Vectors as the rest of the package expects them: float32 rows of length 1."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]  # row numbers in the catalog
Mask = NDArray[np.bool_]  # True or False for each row
Times = NDArray[np.datetime64]

NO_ROWS: Rows = np.empty(0, np.intp)

_Array = TypeVar("_Array", bound=NDArray[Any])
_BLOCK = 2048  # rows scaled at a time, so that a million rows need no second copy


class UnitVectors(NamedTuple):
    """Rows already known to have length 1. Checking them again would cost as much as a search."""

    rows: Floats


def as_unit_vectors(values: ArrayLike | UnitVectors, count: int) -> Floats:
    """The argument `unit_vectors`, with every one of its `count` rows checked and of length 1."""
    if isinstance(values, UnitVectors):
        return values.rows
    vectors = np.asarray(values)
    if vectors.ndim != 2 or len(vectors) != count:
        raise ValueError(
            f"unit_vectors must have one row for each of the {count} relevance scores, "
            f"but has shape {vectors.shape}."
        )
    if (
        vectors.dtype.char in "fd"
        and (abs(np.einsum("ij,ij->i", vectors, vectors) - 1) < 1e-5).all()
    ):
        return vectors
    return unit_rows(vectors, count, lambda row: f"row {row} of unit_vectors")


def as_scores(name: str, values: ArrayLike) -> Floats:
    """An argument that holds one score for each row, of which none is NaN or plus infinity."""
    scores = np.asarray(values)
    if scores.ndim != 1:
        raise ValueError(f"{name} must be one number for each row, but has shape {scores.shape}.")
    if scores.dtype.kind != "f":
        scores = scores.astype(np.float64)
    if len(scores) and not scores.max() < np.inf:
        raise ValueError(f"{name} holds NaN or +inf, at row {np.argmin(scores < np.inf)}.")
    return scores


def as_mask(values: Any, count: int) -> Mask:
    """What the function `available` returned: True or False for each of `count` articles."""
    mask = np.asarray(values)
    if mask.dtype != bool or mask.shape != (count,):
        raise ValueError(f"available must give True or False for each of the {count:,} articles.")
    return mask


def unit_rows(vectors: Any, count: int, name_of: Callable[[int], str]) -> Floats:
    """A float32 copy of `vectors`, with each of its `count` rows scaled to length 1.

    A row with no direction (zero, NaN, infinite) or of another size is refused, and
    `name_of(row)` says in the error whose vector it is.
    """
    table = _as_table(vectors, count, name_of)
    unit = np.empty(table.shape, np.float32)
    for start in range(0, count, _BLOCK):
        block = table[start : start + _BLOCK].astype(np.float64)
        lengths = np.sqrt(np.einsum("ij,ij->i", block, block))
        for row in np.flatnonzero(~np.isfinite(lengths) | (lengths == 0)):
            fault = "is all zeros" if lengths[row] == 0 else "holds NaN or infinity"
            raise ValueError(
                f"The vector of {name_of(start + int(row))} {fault}, so it has no direction."
            )
        np.divide(block, lengths[:, None], out=unit[start : start + _BLOCK], casting="same_kind")
    return unit


def _as_table(vectors: Any, count: int, name_of: Callable[[int], str]) -> NDArray[Any]:
    if isinstance(vectors, list | tuple) and len(vectors) == count:
        for row, vector in enumerate(vectors):
            if np.shape(vector) != np.shape(vectors[0]):
                raise ValueError(
                    f"The vector of {name_of(row)} has shape {np.shape(vector)}, but that of "
                    f"{name_of(0)} has shape {np.shape(vectors[0])}. They must all be one size."
                )
    table = np.asarray(vectors)
    if table.ndim != 2 or len(table) != count:
        lacking = len(table) if table.ndim == 2 else 0
        detail = f": there is none for {name_of(lacking)}" if lacking < count else ""
        raise ValueError(
            f"Expected {count} vectors, as an array of shape ({count}, dimensions), "
            f"but got shape {table.shape}{detail}."
        )
    return table


def read_only(array: _Array) -> _Array:
    """Lock an array, so that a slip in a notebook cell can't change a recommender."""
    array.flags.writeable = False
    return array

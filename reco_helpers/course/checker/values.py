"""Comparing and showing results, whichever container or number type they came in."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from functools import partial
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

_MOST_ITEMS = 1000  # a generator may never end


def as_builtins(value: Any) -> Any:
    """The value as Python's own numbers, strings, lists, sets and dicts."""
    if hasattr(value, "__array__"):  # NumPy's arrays and numbers, and those of pandas
        array = np.asarray(value)
        return as_builtins(array.tolist()) if array.dtype == object else array.tolist()
    if isinstance(value, int) and value.bit_length() > 1000:  # too large to compare with a float
        return math.inf
    if isinstance(value, str | bytes | int | float) or not isinstance(value, Iterable):
        return value
    if isinstance(value, Mapping):
        return {key: as_builtins(item) for key, item in value.items()}
    if isinstance(value, Set) and not hasattr(value, "mapping"):  # a dict's keys have an order
        return set(value)
    return [as_builtins(item) for item in islice(value, _MOST_ITEMS)]


def same(got: Any, expected: Any, any_order: bool = False, within: float = 5e-5) -> bool:
    """Whether two results of `as_builtins` are equal. The default allows for float32 rounding."""
    unordered = any_order or isinstance(expected, set)
    if unordered and isinstance(got, list | set) and isinstance(expected, list | set):
        got, expected = (sorted(map(as_builtins, each), key=shown) for each in (got, expected))
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(map(partial(same, within=within), got, expected))
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(same(got[key], expected[key]) for key in got)
    if got is expected or (got == expected) is True:
        return True
    if isinstance(got, Real) and isinstance(expected, Real):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=1e-6, abs_tol=within)
    return False


def leaves(value: Any) -> Iterator[Any]:
    """Every number or string inside a result of `as_builtins`."""
    if isinstance(value, list | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def shown(value: Any) -> str:
    """The value as one would type it, with enough decimals to see any difference that counts."""
    if isinstance(value, np.ndarray):
        return f"np.array({shown(value.tolist())})"
    if isinstance(value, np.generic):
        return shown(value.item())
    if isinstance(value, float):
        decimals = 5 if abs(value) > 1e-4 else 9  # a tiny number isn't 0, but rounding dust is
        return repr(round(value, decimals) + 0.0)  # adding zero turns -0.0 into 0.0
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(key)}: {shown(value[key])}" for key in value) + "}"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(shown, value))) + "}"
    return repr(value)

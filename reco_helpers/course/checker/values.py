"""Comparing and showing results, whichever container or number type they came in."""

import math
from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

_MOST_ITEMS = 10_000  # a generator may never end


def as_builtins(value: Any) -> Any:
    """The value as Python's own numbers, strings, lists, sets and dicts."""
    if isinstance(value, np.ndarray | np.generic):
        return as_builtins(value.tolist())
    if isinstance(value, Mapping):
        return {key: as_builtins(item) for key, item in value.items()}
    if isinstance(value, Set):
        return set(value)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return [as_builtins(item) for item in islice(value, _MOST_ITEMS)]
    return value


def same(got: Any, expected: Any, any_order: bool = False) -> bool:
    """Whether two plain values are equal, give or take float32 rounding."""
    unordered = any_order or isinstance(expected, set)
    if unordered and isinstance(got, list | set) and isinstance(expected, list | set):
        return same(
            sorted(as_builtins(list(got)), key=shown),
            sorted(as_builtins(list(expected)), key=shown),
        )
    if isinstance(got, list) and isinstance(expected, list):
        return len(got) == len(expected) and all(map(same, got, expected))
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(same(got[key], expected[key]) for key in got)
    if isinstance(got, int) and isinstance(expected, int):
        return got == expected
    if isinstance(got, Real) and isinstance(expected, Real):
        both_nan = math.isnan(got) and math.isnan(expected)
        return both_nan or math.isclose(got, expected, rel_tol=1e-5, abs_tol=1e-5)
    return got is expected or (got == expected) is True


def leaves(value: Any) -> Iterator[Any]:
    """Every number or string inside a plain value."""
    if isinstance(value, list | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def all_finite(value: Any) -> bool:
    return all(math.isfinite(leaf) for leaf in leaves(value) if isinstance(leaf, float))


def depth(value: Any) -> int:
    """0 for a single value, 1 for a list of them, 2 for a table, and so on."""
    return 1 + max(map(depth, value), default=0) if isinstance(value, list | set) else 0


def form(value: Any) -> str:
    """A plain value's shape, in words."""
    if isinstance(value, dict):
        return "a dict"
    if depth(value) == 0:
        return "a single number" if isinstance(value, Real) else f"a {type(value).__name__}"
    if depth(value) == 1:
        return f"a flat sequence of length {len(value)}"
    return f"a nested sequence of shape {np.array(list(value), dtype=object).shape}"


def shown(value: Any) -> str:
    """The value as one would type it, with enough decimals to see any difference that counts."""
    if isinstance(value, np.ndarray):
        return f"np.array({shown(value.tolist())})"
    if isinstance(value, np.generic):
        return shown(value.item())
    if isinstance(value, float):
        return repr(round(value, 5) + 0.0)  # adding zero turns -0.0 into 0.0
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{shown(key)}: {shown(value[key])}" for key in value) + "}"
    if isinstance(value, set) and value:
        return "{" + ", ".join(sorted(map(shown, value))) + "}"
    return repr(value)

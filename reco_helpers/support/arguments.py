"""Checks on what callers pass in. Each error names the argument and says what it takes."""

import difflib
import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any


def whole_number(name: str, value: Any, minimum: int = 0) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < minimum:
        raise ValueError(f"{name} must be a whole number, {minimum} or more, but got {value!r}.")
    return int(value)


def fraction(name: str, value: Any) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:  # NaN fails both comparisons
        raise ValueError(f"{name} must be a number from 0 to 1, but got {value!r}.")
    return float(value)


def number(name: str, value: Any, above: float = -math.inf) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not float(value) > above:
        limit = "" if above == -math.inf else f" above {above:g}"
        raise ValueError(f"{name} must be a number{limit}, but got {value!r}.")
    return float(value)


def some_text(name: str, value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(f"{name} must be some text that isn't blank, but got {value!r}.")
    return value


def as_id(value: Any) -> str:
    """Ids are strings, and an integer stands for its digits."""
    if not isinstance(value, str) and (isinstance(value, bool) or not isinstance(value, Integral)):
        raise TypeError(f"An id must be a string or an integer, but got {value!r}.")
    return str(value)


def as_list(name: str, values: Any) -> list[Any]:
    """Refuse a lone string, which Python would otherwise take letter by letter."""
    if isinstance(values, Mapping) or hasattr(values, "columns"):  # a dict or a DataFrame
        raise TypeError(f"{name} must be a list, but got a {type(values).__name__}.")
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, but got {values!r}. Try [{values!r}].")
    return list(values)


def warn(message: str) -> None:
    """Tell the user something about their data."""
    # A plain `warn` would stay silent the second time, and print a path of no use to the reader.
    warnings.warn_explicit(message, UserWarning, filename="reco_helpers", lineno=1)


def did_you_mean(wrong: str, known: Sequence[str]) -> str:
    """A sentence that suggests the known names nearest to a wrong one."""
    if len(known) > 2000:  # difflib is slow: give it only names that start or end alike
        head, tail = wrong[: len(wrong) // 2], wrong[len(wrong) // 2 :]
        known = [name for name in known if name.startswith(head) or name.endswith(tail)][:2000]
    by_folded = {name.casefold(): name for name in known}
    nearest = difflib.get_close_matches(wrong.strip().casefold(), by_folded, n=3, cutoff=0.3)
    options = " or ".join(repr(by_folded[name]) for name in nearest)
    return f" Did you mean {options}?" if nearest else ""

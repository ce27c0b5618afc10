"""What can truthfully be said of a wrong result without knowing its cause."""

import math
from numbers import Real
from typing import Any

from reco_helpers.course.checker.attempt import Attempt
from reco_helpers.course.checker.exercise import Exercise
from reco_helpers.course.checker.values import leaves, same, shown


def failure(exercise: Exercise, got: Attempt) -> str:
    """Why the call gave no usable result, or nothing if it gave one."""
    if got.endless:
        return (
            "Your function ran on and on for this small case, so it was stopped. Look for a "
            "loop that never ends, or a function that keeps calling itself."
        )
    if got.result is TypeError and not got.line:
        parameters = ", ".join(exercise.parameters)
        return f"The call itself failed. Your function should take `{parameters}`."
    if got.error:
        return "Your code stopped with an error."
    if got.result is None and got.printed:
        return "Your function prints, but returns nothing. Hand the result back with `return`."
    if got.result is None:
        return "Your function returns `None` here. Is a `return` missing?"
    if any(leaf is ... for leaf in leaves(got.result)):
        return "There is still a `...` to replace with your code."
    return ""


def difference(exercise: Exercise, got: Attempt) -> str:
    """How the result differs from the expected one, in this case alone."""
    result, expected = got.result, got.case.right[0]
    if _all_finite(expected) and not _all_finite(result):
        return "Your result holds NaN or infinity here. Is something divided by zero?"
    if isinstance(result, set) and isinstance(expected, list) and not exercise.any_order:
        return "A set has no order, and order matters here. Return a list or an array."
    if _kind(result) != _kind(expected) and not (result == [] and isinstance(expected, list)):
        return f"Your function returns {_kind(result)} here, where {_kind(expected)} is expected."
    if isinstance(result, list | set | dict) and len(result) != len(expected):
        items = "item" if len(result) == 1 else "items"
        return f"Your result has {len(result)} {items} here, and should have {len(expected)}."
    if _is_list_of_names(expected) and not isinstance(result, dict):
        allowed = list(leaves(got.case.right))
        for item in result:
            if isinstance(item, int | str) and item not in allowed:
                return f"Your result holds `{shown(item)}` here, which shouldn't be in it."
    if same(result, expected, within=0.006):
        return "Your result is close here, but not exact. If you round it, leave it unrounded."
    return "The result differs from the expected one. Try working through this case by hand."


def _all_finite(value: Any) -> bool:
    return all(math.isfinite(leaf) for leaf in leaves(value) if isinstance(leaf, float))


def _is_list_of_names(value: Any) -> bool:
    """Whether it lists ids or row numbers, as opposed to scores or True and False."""
    return isinstance(value, list) and all(type(item) in (int, str) for item in value)


def _kind(value: Any) -> str:
    if isinstance(value, list | set):
        nested = any(isinstance(item, list | set) for item in value)
        return "a nested sequence" if nested else "a flat sequence"
    if isinstance(value, bool):
        return "a single True or False"
    return "a single number" if isinstance(value, Real) else f"a `{type(value).__name__}`"

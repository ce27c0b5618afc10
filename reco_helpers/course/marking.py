"""Running a learner's function on an exercise's cases, and saying what is wrong with it."""

import dis
import inspect
from typing import Any

from reco_helpers.course.attempt import Attempt, attempt
from reco_helpers.course.exercise import Exercise, Function
from reco_helpers.course.message import Message
from reco_helpers.course.values import all_finite, depth, form, leaves, plain, same, shown

_EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def mark(exercise: Exercise, function: Function) -> Message:
    name, cases = exercise.name, exercise.cases
    ask = f'Stuck? Run `hint("{name}")` in a new cell or, as a last resort, `solution("{name}")`.'
    attempts = [attempt(function, case) for case in cases]
    if _is_untouched(function, attempts[0]):
        advice = "Replace the `...` with your code, then run this cell again."
        return Message("waiting", f"`{name}` is waiting for your code", [advice], footer=ask)

    expected = [attempt(exercise.solution, case) for case in cases]
    failures = [
        (case, got, right)
        for case, got, right in zip(cases, attempts, expected, strict=True)
        if not got.matches(right, exercise.any_order) or _changes(exercise, case, got)
    ]
    if not failures:
        return Message("passed", f"Correct: `{name}` passes all {len(cases)} cases")

    case, got, right = failures[0]
    findings = _diagnoses(exercise, attempts) or _symptoms(exercise, got, right)
    if changes := _changes(exercise, case, got):
        findings.append(
            "Your function changes its input in place, so its caller's data is no longer the "
            "same afterwards. Work on a copy, or build a new value."
        )
    title = f"Not yet: `{name}` passes {len(cases) - len(failures)} of {len(cases)} cases"
    return Message("failed", title, findings, _evidence(exercise, case, got, right) | changes, ask)


def _is_untouched(function: Function, first: Attempt) -> bool:
    code = getattr(function, "__code__", None)
    is_empty = code is not None and {op.opname for op in dis.get_instructions(code)} <= _EMPTY_BODY
    return first.result is ... or (is_empty and first.result is None)


def _diagnoses(exercise: Exercise, attempts: list[Attempt]) -> list[str]:
    """What is sure: the diagnoses shared by all the mistakes that match on every case.

    A match on only some cases could be chance, and no diagnosis is better than a wrong one.
    """
    matching = [
        mistake.diagnoses
        for mistake in exercise.mistakes
        if all(
            got.matches(attempt(mistake.function, case), exercise.any_order)
            for case, got in zip(exercise.cases, attempts, strict=True)
        )
    ]
    if not matching:
        return []
    return [diagnosis for diagnosis in matching[0] if all(diagnosis in each for each in matching)]


def _symptoms(exercise: Exercise, got: Attempt, right: Attempt) -> list[str]:
    """What can be said of a wrong result without knowing its cause."""
    result, expected = got.result, right.result
    if got.matches(right, exercise.any_order):
        return []
    if got.error and not got.line:
        return [f"The call itself failed. Your function should take `{_parameters(exercise)}`."]
    if got.error:
        return ["Your code stopped with an error."]
    if result is None and got.printed:
        return ["Your function prints, but returns nothing. Hand the result back with `return`."]
    if result is None:
        return ["Your function returns `None` here. Is a `return` missing?"]
    if any(leaf is ... for leaf in leaves(result)):
        return ["There is still a `...` to replace with your code."]
    if all_finite(expected) and not all_finite(result):
        return ["Your result holds NaN or infinity. A division by zero is the usual cause."]
    if isinstance(result, set) and isinstance(expected, list) and not exercise.any_order:
        return ["A set has no order, and order matters here. Return a list or an array."]
    if expected is not None and _other_shape(result, expected):
        return [f"The shape is wrong: expected {form(expected)}, but got {form(result)}."]
    if same(result, expected, any_order=True):
        return ["The values are right here, but their order is not."]
    return ["The result differs from the expected one. Try working through this case by hand."]


def _other_shape(result: Any, expected: Any) -> bool:
    if isinstance(result, dict) != isinstance(expected, dict):
        return True
    return max(depth(result), depth(expected)) > 0 and form(result) != form(expected)


def _changes(exercise: Exercise, case: tuple[Any, ...], got: Attempt) -> dict[str, str]:
    """The arguments that the call altered, as rows of evidence."""
    names = inspect.signature(exercise.solution).parameters
    return {
        f"{name} afterwards": shown(after)
        for name, before, after in zip(names, case, got.arguments, strict=False)
        if not same(plain(after), plain(before))
    }


def _evidence(
    exercise: Exercise, case: tuple[Any, ...], got: Attempt, right: Attempt
) -> dict[str, str]:
    names = inspect.signature(exercise.solution).parameters
    given = ", ".join(f"{name}={shown(value)}" for name, value in zip(names, case, strict=False))
    rows = {
        "Call": f"{exercise.name}({given})",
        "Expected": shown(right.result),
        "Got": _short(got.error or shown(got.result)),
        "Your line": got.line,
        "Printed": _short(got.printed),
    }
    return {label: text for label, text in rows.items() if text}


def _parameters(exercise: Exercise) -> str:
    return ", ".join(inspect.signature(exercise.solution).parameters)


def _short(text: str, most: int = 600) -> str:
    return text if len(text) <= most else text[:most] + " …"

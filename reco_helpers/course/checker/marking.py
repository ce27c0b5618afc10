"""Running a learner's function on an exercise's cases, and saying what is wrong with it."""

import dis
import inspect
from dataclasses import dataclass
from typing import Any

from reco_helpers.course.checker.attempt import Attempt, attempt
from reco_helpers.course.checker.exercise import Exercise, Function
from reco_helpers.course.checker.message import Message
from reco_helpers.course.checker.values import (
    all_finite,
    as_builtins,
    depth,
    form,
    leaves,
    same,
    shown,
)

_EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
_IN_PLACE = (
    "Your function changes its input in place, so its caller's data is no longer the same "
    "afterwards. Work on a copy, or build a new value."
)


@dataclass(eq=False)
class Trial:
    case: tuple[Any, ...]
    got: Attempt
    right: Attempt


def verdict(exercise: Exercise, function: Function) -> Message:
    name, cases = exercise.name, exercise.cases
    attempts = [attempt(function, case) for case in cases]
    if _is_untouched(function, attempts[0]):
        advice = "Replace the `...` with your code, then run this cell again."
        return Message("waiting", f"`{name}` is waiting for your code", [advice])

    trials = [
        Trial(case, got, attempt(exercise.solution, case))
        for case, got in zip(cases, attempts, strict=True)
    ]
    wrong = [trial for trial in trials if not trial.got.matches(trial.right, exercise.any_order)]
    altered = [trial for trial in trials if _changes(exercise, trial)]
    if not wrong and not altered:
        return Message("passed", f"Correct: `{name}` passes all {len(cases)} cases")

    findings = {text: _exposing(exercise, text, wrong) for text in _diagnoses(exercise, attempts)}
    if wrong and not findings:
        findings[_symptom(exercise, wrong[0])] = wrong[0]
    if altered:
        findings[_IN_PLACE] = altered[0]
    evidence = {text: _evidence(exercise, trial) for text, trial in findings.items()}
    if altered:
        evidence[_IN_PLACE] = {"Call": evidence[_IN_PLACE]["Call"]} | _changes(exercise, altered[0])
    passed = len(cases) - len({*wrong, *altered})
    title = f"Not yet: `{name}` passes {passed} of {len(cases)} cases"
    return Message("failed", title, list(findings), evidence)


def _is_untouched(function: Function, first: Attempt) -> bool:
    code = getattr(function, "__code__", None)
    is_empty = code is not None and {op.opname for op in dis.get_instructions(code)} <= _EMPTY_BODY
    return first.result is ... or (is_empty and first.result is None and not first.error)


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


def _exposing(exercise: Exercise, diagnosis: str, wrong: list[Trial]) -> Trial:
    """The smallest failed case that this mistake would fail even if it were the only one."""
    alone = [each.function for each in exercise.mistakes if each.diagnoses == (diagnosis,)]
    for trial in wrong:
        if not any(attempt(f, trial.case).matches(trial.right, exercise.any_order) for f in alone):
            return trial
    return wrong[0]


def _symptom(exercise: Exercise, trial: Trial) -> str:
    """What can be said of a wrong result without knowing its cause."""
    got, result, expected = trial.got, trial.got.result, trial.right.result
    if got.error and not got.line:
        parameters = ", ".join(_parameters(exercise))
        return f"The call itself failed. Your function should take `{parameters}`."
    if got.error:
        return "Your code stopped with an error."
    if result is None and got.printed:
        return "Your function prints, but returns nothing. Hand the result back with `return`."
    if result is None:
        return "Your function returns `None` here. Is a `return` missing?"
    if any(leaf is ... for leaf in leaves(result)):
        return "There is still a `...` to replace with your code."
    if all_finite(expected) and not all_finite(result):
        return "Your result holds NaN or infinity. A division by zero is the usual cause."
    if isinstance(result, set) and isinstance(expected, list) and not exercise.any_order:
        return "A set has no order, and order matters here. Return a list or an array."
    if expected is not None and _other_shape(result, expected):
        return f"The shape is wrong: expected {form(expected)}, but got {form(result)}."
    if same(result, expected, any_order=True):
        return "The values are right here, but their order is not."
    return "The result differs from the expected one. Try working through this case by hand."


def _other_shape(result: Any, expected: Any) -> bool:
    if isinstance(result, dict) != isinstance(expected, dict):
        return True
    return max(depth(result), depth(expected)) > 0 and form(result) != form(expected)


def _changes(exercise: Exercise, trial: Trial) -> dict[str, str]:
    """The arguments that the call altered, as a row of evidence."""
    arguments = zip(_parameters(exercise), trial.case, trial.got.arguments, strict=False)
    changed = [f"{name}={shown(new)}" for name, old, new in arguments if not _intact(old, new)]
    return {"Afterwards": ", ".join(changed)} if changed else {}


def _intact(before: Any, after: Any) -> bool:
    return same(as_builtins(after), as_builtins(before))


def _evidence(exercise: Exercise, trial: Trial) -> dict[str, str]:
    arguments = zip(_parameters(exercise), trial.case, strict=False)
    given = ", ".join(f"{name}={shown(value)}" for name, value in arguments)
    rows = {
        "Call": f"{exercise.name}({given})",
        "Expected": shown(trial.right.result),
        "Got": _short(trial.got.error or shown(trial.got.result)),
        "Your line": trial.got.line,
        "Printed": _short(trial.got.printed),
    }
    return {label: text for label, text in rows.items() if text}


def _parameters(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.solution).parameters)


def _short(text: str, most: int = 600) -> str:
    return text if len(text) <= most else text[:most] + " …"

"""Running a learner's function on an exercise's cases, and saying what is wrong with it."""

import dis
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from reco_helpers.course.checker.attempt import Attempt, attempt
from reco_helpers.course.checker.cases import Case, cases_of, possible_results
from reco_helpers.course.checker.exercise import Exercise, Function
from reco_helpers.course.checker.message import Message
from reco_helpers.course.checker.symptoms import difference, failure
from reco_helpers.course.checker.values import shown

Answer = Callable[[Case], Attempt]  # what the learner's function does with a case

_EMPTY_BODY = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
_ORDER = "Your result always has the right items, but not always in the right order."
_IN_PLACE = (
    "Your function changes its input in place, so its caller's data is no longer the same "
    "afterwards. Work on a copy, or build a new value."
)


def verdict(exercise: Exercise, function: Function) -> Message:
    name, cases = exercise.name, cases_of(exercise)
    answer = cache(partial(attempt, function))  # a case is run once, and only when it is needed
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a division by zero shows as NaN, which has its message
        if _is_untouched(function, answer(cases[0])):
            advice = "Replace the `...` with your code, then run this cell again."
            return Message("waiting", f"`{name}` is waiting for your code", [advice])
        evidence = _findings(exercise, answer)
    if not evidence:
        return Message("passed", f"Correct: `{name}` passes all {len(cases)} cases")
    return Message("failed", f"Not yet: `{name}` doesn't pass every case", list(evidence), evidence)


def _is_untouched(function: Function, first: Attempt) -> bool:
    code = getattr(function, "__code__", None)
    is_empty = code is not None and {op.opname for op in dis.get_instructions(code)} <= _EMPTY_BODY
    return first.result is ... or (is_empty and first.result is None)


def _findings(exercise: Exercise, answer: Answer) -> dict[str, dict[str, str]]:
    """Each thing to tell the learner, with the case that shows it. Nothing, for a right answer."""
    in_place: dict[str, dict[str, str]] = {}
    for got in map(answer, cases_of(exercise)):
        if not in_place and not got.endless and got.changes():
            in_place[_IN_PLACE] = _changes(exercise, got)
        if not got.is_right:
            causes = _causes(exercise, answer, got)
            return {text: _evidence(exercise, causes[text]) for text in causes} | in_place
    return in_place


def _causes(exercise: Exercise, answer: Answer, wrong: Attempt) -> dict[str, Attempt]:
    """The mistakes behind a first wrong result or, if none is sure, what can be seen of it."""
    if diagnoses := _diagnoses(exercise, answer, wrong.case):
        return {text: _exposing(exercise, answer, text) or wrong for text in diagnoses}
    if text := failure(exercise, wrong):
        return {text: wrong}
    if isinstance(wrong.result, list) and all(
        replace(case, any_order=True).accepts(answer(case).result) for case in cases_of(exercise)
    ):
        return {_ORDER: wrong}
    return {difference(exercise, wrong): wrong}


def _diagnoses(exercise: Exercise, answer: Answer, failed: Case) -> list[str]:
    """What is sure: the diagnoses shared by all the mistakes that agree on every case.

    Agreeing on only some cases could be chance, and no diagnosis is better than a wrong one.
    """
    cases = [failed, *reversed(cases_of(exercise))]  # large cases rule a mistake out soonest
    sure: list[str] | None = None
    for mistake in exercise.mistakes:
        if sure is not None and set(sure) <= set(mistake.diagnoses):
            continue  # whether it agrees or not, it would change nothing
        if all(answer(case).agrees_with(mistake.function) for case in cases):
            sure = [text for text in mistake.diagnoses if sure is None or text in sure]
    return sure or []


def _exposing(exercise: Exercise, answer: Answer, diagnosis: str) -> Attempt | None:
    """The first failed case that this mistake would fail even if it were the only one."""
    alone = [each.function for each in exercise.mistakes if each.diagnoses == (diagnosis,)]
    for got in map(answer, cases_of(exercise)):
        if not got.is_right and any(
            not got.case.accepts(possible_results(function, got.case.arguments)[0])
            for function in alone
        ):
            return got
    return None


def _evidence(exercise: Exercise, got: Attempt) -> dict[str, str]:
    expected, *others = dict.fromkeys(map(shown, got.case.right))
    rows = {
        "Call": _call(exercise, got.case),
        "Expected": expected + (", or the same with a tie settled another way" if others else ""),
        "Got": "" if got.endless else _short(got.error or shown(got.result)),
        "Your line": got.line,
        "Printed": _short(got.printed),
    }
    return {label: text for label, text in rows.items() if text}


def _changes(exercise: Exercise, got: Attempt) -> dict[str, str]:
    changed = [f"{exercise.parameters[at]}={shown(new)}" for at, new in got.changes().items()]
    return {"Call": _call(exercise, got.case), "Afterwards": _short(", ".join(changed))}


def _call(exercise: Exercise, case: Case) -> str:
    arguments = zip(exercise.parameters, case.arguments, strict=False)
    return f"{exercise.name}({', '.join(f'{name}={shown(value)}' for name, value in arguments)})"


def _short(text: str, most: int = 600) -> str:
    return text if len(text) <= most else text[:most] + " …"

"""The three calls that a learner makes. Each shows a message, and none stops Run All."""

from collections import Counter

from reco_helpers.course.checker.exercise import Exercise, Function
from reco_helpers.course.checker.listing import listing
from reco_helpers.course.checker.marking import mark
from reco_helpers.course.checker.message import Message
from reco_helpers.course.exercises import by_name
from reco_helpers.support.arguments import did_you_mean

_hints_asked: Counter[str] = Counter()


def check(function: Function) -> None:
    """Try your function on small cases. Its name says which exercise it answers."""
    if not callable(function):
        advice = (
            "Give it the function's name alone, with no quotes and no call: `check(my_answer)`."
        )
        _show(Message("help", "`check` needs your function itself", [advice]))
    elif exercise := _find(function):
        _show(mark(exercise, function))


def hint(name: str | Function) -> None:
    """Show one more hint for an exercise each time you ask."""
    if exercise := _find(name):
        _hints_asked[exercise.name] += 1
        hints = exercise.hints[: _hints_asked[exercise.name]]
        title = f"Hint {len(hints)} of {len(exercise.hints)} for `{exercise.name}`"
        footer = "Run this again for the next hint."
        if len(hints) == len(exercise.hints):
            footer = f'That was the last hint. `solution("{exercise.name}")` shows an answer.'
        numbered = [f"{number}. {text}" for number, text in enumerate(hints, 1)]
        _show(Message("help", title, numbered, footer=footer))


def solution(name: str | Function) -> None:
    """Show one way to solve an exercise."""
    if exercise := _find(name):
        title = f"One way to write `{exercise.name}`"
        _show(Message("help", title, code=listing(exercise.solution)))


def _find(asked: str | Function) -> Exercise | None:
    name = str(getattr(asked, "__name__", asked))
    if name not in by_name():
        advice = "An exercise goes by the name that the lesson gave its function."
        suggestion = did_you_mean(name, list(by_name()))
        _show(Message("help", f"There is no exercise called `{name}`", [advice + suggestion]))
    return by_name().get(name)


def _show(message: Message) -> None:
    from IPython.display import display

    display(message)

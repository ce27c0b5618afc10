"""The three calls that a learner makes. Each shows a message, and none stops Run All."""

import sys
from collections import Counter
from dataclasses import replace
from difflib import get_close_matches

from reco_helpers.course.checker.exercise import Function
from reco_helpers.course.checker.message import Message
from reco_helpers.course.checker.replies import hints, mark, solution_source
from reco_helpers.course.exercises import by_name

_hints_asked: Counter[str] = Counter()


def check(function: Function) -> None:
    """Try your function on hundreds of cases. Its name says which exercise it answers."""
    if not callable(function):
        advice = (
            "Give it the function's name alone, with no quotes and no call: `check(my_answer)`."
        )
        _show(Message("help", "`check` needs your function itself", [advice]))
    elif name := _find(function):
        message = mark(name, function)
        ask = f'Stuck? Run `hint("{name}")` in a new cell or, as a last resort, '
        ask += f'`solution("{name}")`.'
        _show(message if message.passed else replace(message, footer=ask))


def hint(name: str | Function) -> None:
    """Show one more hint for an exercise each time you ask."""
    if name := _find(name):
        _hints_asked[name] += 1
        given = hints(name)[: _hints_asked[name]]
        title = f"Hint {len(given)} of {len(hints(name))} for `{name}`"
        footer = "Run this again for the next hint."
        if given == hints(name):
            footer = f'That was the last hint. `solution("{name}")` shows an answer.'
        numbered = [f"{number}. {text}" for number, text in enumerate(given, 1)]
        _show(Message("help", title, numbered, footer=footer))


def solution(name: str | Function) -> None:
    """Show one way to solve an exercise."""
    if name := _find(name):
        _show(Message("help", f"One way to write `{name}`", code=solution_source(name)))


def _find(asked: str | Function) -> str:
    """The exercise's name. If there is no such exercise, say so and return an empty one."""
    name = str(getattr(asked, "__name__", asked))
    if name in by_name():
        return name
    advice = "An exercise goes by the name that the lesson gave its function."
    for nearest in get_close_matches(name.lower(), by_name(), n=1):
        advice += f" Did you mean {nearest!r}?"
    _show(Message("help", f"There is no exercise called `{name}`", [advice]))
    return ""


def _show(message: Message) -> None:
    from IPython.display import display

    try:
        display(message)
    except UnicodeEncodeError:  # a Windows console may have no ✓ or λ
        text = message.text.lstrip("✓✗✎ ").replace("λ", "lambda")
        print(text.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))

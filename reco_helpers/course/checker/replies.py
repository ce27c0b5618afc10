"""What the checker has to say about an exercise. It needs only NumPy, so it runs in a browser."""

from reco_helpers.course.checker.exercise import Function
from reco_helpers.course.checker.listing import listing
from reco_helpers.course.checker.marking import verdict
from reco_helpers.course.checker.message import Message
from reco_helpers.course.exercises import by_name


def mark(name: str, function: Function) -> Message:
    """The verdict on an answer to the exercise called `name`: see its `passed`, `html`, `text`."""
    return verdict(by_name()[name], function)


def hints(name: str) -> list[str]:
    """The exercise's hints, gentlest first. Backticks mark code."""
    return list(by_name()[name].hints)


def solution_source(name: str) -> str:
    """The code of the exercise's solution, with all that it needs to run alone."""
    return listing(by_name()[name].solution)

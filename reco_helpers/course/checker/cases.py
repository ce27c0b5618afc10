"""The cases that an answer is tried on: an exercise's examples, then hundreds drawn at random."""

from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Function
from reco_helpers.course.checker.ties import OneOf
from reco_helpers.course.checker.values import as_builtins, same, shown


@dataclass(frozen=True, eq=False)
class Case:
    arguments: Arguments
    right: list[Any]  # the right result, or several if the text leaves a tie open
    any_order: bool

    def accepts(self, result: Any) -> bool:
        return any(same(result, each, self.any_order) for each in self.right)


@cache
def cases_of(exercise: Exercise, count: int = 300, seed: int = 0) -> list[Case]:
    """`count` different cases, the same every time, with the easiest to follow first."""
    draw = Draw(seed)
    found = {shown(list(example)): example for example in exercise.examples}
    for number in range(10 * count):  # a generator may repeat itself, or discard a draw
        draw.small = number % 3 == 0
        if len(found) < count and (arguments := exercise.generator(draw)):
            found.setdefault(shown(list(arguments)), arguments)
    texts, chosen = list(found), len(exercise.examples)
    ordered = [found[text] for text in texts[:chosen] + sorted(texts[chosen:], key=len)]
    reference = exercise.every_answer or exercise.solution
    return [Case(each, possible_results(reference, each), exercise.any_order) for each in ordered]


def possible_results(function: Function, arguments: Arguments) -> list[Any]:
    """What one of the exercise's own functions gives. A crash gives the type of its error."""
    try:
        result = function(*deepcopy(arguments))
    except Exception as error:
        return [type(error)]
    return [as_builtins(each) for each in (result if isinstance(result, OneOf) else [result])]

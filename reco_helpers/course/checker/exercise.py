"""What an exercise is made of. The exercises themselves are in the `exercises` folder."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Function = Callable[..., Any]
Arguments = tuple[Any, ...]
Floats = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]


class Mistake:
    """A wrong implementation, and what to tell a learner whose results are the same as its own."""

    def __init__(self, diagnosis: str | Sequence[str], function: Function) -> None:
        self.diagnoses = (diagnosis,) if isinstance(diagnosis, str) else tuple(diagnosis)
        self.function = function


def slips(flawed: Function, **diagnoses: str) -> list[Mistake]:
    """Mistakes that can be made together, in every combination of up to three.

    `flawed` takes a first argument more than the solution: the set of the slips to make,
    named as the keywords here are.
    """
    return [
        Mistake(list(dict.fromkeys(map(diagnoses.__getitem__, made))), partial(flawed, set(made)))
        for count in (1, 2, 3)
        for made in combinations(diagnoses, count)
    ]


@dataclass(frozen=True, eq=False)
class Exercise:
    """An exercise, which goes by the name of its solution. See docs/writing-lessons.md."""

    solution: Function
    examples: Sequence[Arguments]  # chosen by hand, and the first to be shown
    generator: Callable[..., Arguments | None]  # takes a `Draw`; None discards an invalid draw
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    any_order: bool = False  # whether the items of the result may come in any order
    every_answer: Function | None = None  # where ties are left open: `OneOf` the right results

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

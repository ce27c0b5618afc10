"""What an exercise is made of. The exercises themselves are in the `exercises` folder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Function = Callable[..., Any]
Floats = NDArray[np.floating[Any]]
Rows = NDArray[np.intp]


class Mistake:
    """A wrong implementation, and what to tell a learner whose results are the same as its own."""

    def __init__(self, diagnosis: str | Sequence[str], function: Function) -> None:
        self.diagnoses = (diagnosis,) if isinstance(diagnosis, str) else tuple(diagnosis)
        self.function = function


def slips(flawed: Function, **diagnoses: str) -> list[Mistake]:
    """Mistakes that can be made together, in every combination.

    `flawed` takes a first argument more than the solution: the set of the slips to make,
    named as the keywords here are.
    """
    return [
        Mistake([diagnoses[name] for name in made], partial(flawed, set(made)))
        for count in range(1, len(diagnoses) + 1)
        for made in combinations(diagnoses, count)
    ]


@dataclass(frozen=True)
class Exercise:
    """An exercise, which goes by the name of its solution."""

    solution: Function
    cases: Sequence[tuple[Any, ...]]  # the arguments of each call, smallest first
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    any_order: bool = False  # whether the items of the result may come in any order

    @property
    def name(self) -> str:
        return self.solution.__name__

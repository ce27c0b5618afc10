"""Random inputs for the exercises. All are round numbers, since any case may be shown."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

import numpy as np

from reco_helpers.course.checker.exercise import Floats

Item = TypeVar("Item")

# The squares of each add up to 1, and still do with other signs, another order or more zeros.
_UNIT_LENGTH = [
    (1.0,),
    (0.6, 0.8),
    (0.28, 0.96),
    (0.36, 0.48, 0.8),
    (0.48, 0.6, 0.64),
    (0.5, 0.5, 0.5, 0.5),
    (0.2, 0.4, 0.4, 0.8),
    (0.1, 0.3, 0.3, 0.9),
]


class Draw(Random):
    """A seeded source of inputs. While `small` is set, they are fewer and rounder."""

    small = False

    def count(self, least: int, most: int) -> int:
        return self.randint(least, min(most, least + 2) if self.small else most)

    def number(self, low: float = -1, high: float = 1) -> float:
        """A number with one or two decimals. The two ends come up often, as bugs hide there."""
        if self.random() < 0.15:
            return float(self.choice([low, high]))
        return round(self.uniform(low, high), 1 if self.small else 2) + 0.0  # never -0.0

    def several(self, make: Callable[[], Item], count: int) -> list[Item]:
        """`count` results of `make`, about one in five being a copy of an earlier one."""
        items: list[Item] = []
        for _ in range(count):
            items.append(self.choice(items) if items and self.random() < 0.2 else make())
        return items

    def scores(self, count: int) -> Floats:
        """Scores from -1 to 1, with ties."""
        return np.array(self.several(self.number, count))

    def unit_vectors(self, count: int, dimensions: int) -> Floats:
        """Rows of length 1, with negative numbers and exact duplicates."""
        known = _UNIT_LENGTH[:2] if self.small else _UNIT_LENGTH
        fitting = [numbers for numbers in known if len(numbers) <= dimensions]

        def one() -> list[float]:
            numbers = [self.choice([1, 1, -1]) * number for number in self.choice(fitting)]
            return self.sample(numbers + [0.0] * (dimensions - len(numbers)), dimensions)

        return np.array(self.several(one, count))

    def vectors(self, count: int, dimensions: int) -> Floats:
        """Rows of any length but 0. Some point the same way."""
        lengths = self.choices([1, 5, 10] if self.small else [0.5, 1, 2, 5, 25], k=count)
        rows: Floats = self.unit_vectors(count, dimensions) * np.array(lengths)[:, None]
        return rows.round(3)

    def ids(self, count: int) -> list[str]:
        """Up to nine different ids, from "a1" on, in any order."""
        return self.sample([f"a{number + 1}" for number in range(count)], count)

    def some(self, items: list[Item], least: int = 0) -> list[Item]:
        """At least `least` of the items, and perhaps all, in any order and with no repeats."""
        return self.sample(items, self.randint(least, len(items)))

    def rereads(self, items: list[Item], most: int) -> list[Item]:
        """From one to `most` of the items, with repeats."""
        return self.choices(items, k=self.count(1, most))

"""Which articles may be recommended: the `where=` option."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.arguments import did_you_mean
from reco_helpers.support.vectors import Mask

Where = Mapping[str, Any]


def matching(catalog: Catalog, where: Where) -> tuple[Mask, str]:
    """The articles that pass every condition, and a note on values that no article has.

    A condition is a value, a list of values, or a function from a cell's text to True or False.
    """
    if not isinstance(where, Mapping):
        raise TypeError(f"where must be a dict, such as {{'level': 'débutant'}}, not {where!r}.")
    passes, notes = np.ones(len(catalog), bool), []
    for column, condition in where.items():
        # Each distinct value is tested once, however many articles share it.
        codes, values = catalog.distinct(column)
        accepts: Callable[[str], object] = condition
        if not callable(condition):
            wanted = _as_texts(condition)
            accepts = wanted.__contains__
            for absent in sorted(wanted.difference(values))[:3]:
                notes.append(f"No article has {column} {absent!r}.{did_you_mean(absent, values)}")
        passes &= np.array([bool(accepts(value)) for value in values]).take(codes)
    return passes, " ".join(notes)


def _as_texts(condition: Any) -> set[str]:
    """Columns hold text, so `2024` stands for "2024" here."""
    several = isinstance(condition, Iterable) and not isinstance(condition, str)
    return {str(value) for value in (condition if several else [condition])}

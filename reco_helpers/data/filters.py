"""Which articles may be recommended: the `where=` option."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import numpy as np

from reco_helpers.data.catalog import MAIN_COLUMNS, Catalog
from reco_helpers.data.cells import as_text
from reco_helpers.data.column import Column
from reco_helpers.support.arguments import did_you_mean
from reco_helpers.support.vectors import Mask

Where = Mapping[str, Any]


def matching(catalog: Catalog, where: Where) -> tuple[Mask, str]:
    """The articles that pass every condition, and a note on values that no article has.

    A condition is a value, a list of values, or a function that answers True or False. A value
    matches a cell that equals it or lists it. A function gets a number from a column of numbers,
    ISO text such as "2026-06-30" from a column of dates, and otherwise the cell's text. Blank
    numbers and dates don't pass.
    """
    if not isinstance(where, Mapping):
        raise TypeError(f"where must be a dict, such as {{'level': 'débutant'}}, not {where!r}.")
    passes, notes = np.ones(len(catalog), bool), []
    for name, condition in where.items():
        # Each distinct value is tested once, however many articles share it.
        column = catalog.parsed(name)
        accepted = np.zeros(len(column.values), bool)
        if callable(condition):
            accepted[:] = _answers(column, condition)
        else:
            several = isinstance(condition, Iterable) and not isinstance(condition, str)
            found = {as_text(v): _codes(column, v) for v in (condition if several else [condition])}
            accepted[[code for codes in found.values() for code in codes]] = True
            for absent in sorted(text for text, codes in found.items() if not codes)[:3]:
                hint = did_you_mean(absent, [*column.codes_with])
                notes.append(f"No article has {name} {absent!r}.{hint}")
        passes &= accepted.take(column.codes)
    return passes, " ".join(notes)


def _codes(column: Column, value: Any) -> list[int]:
    """The codes of the values that match. 12 matches "12.0", and True matches "TRUE"."""
    text = as_text(value)
    spellings = [text, text.lower(), text.upper()] if isinstance(value, bool) else [text]
    codes = [code for each in spellings for code in column.codes_with.get(each, ())]
    if column.kind == "text" or (codes and isinstance(value, str)):
        return codes
    return codes + column.codes_as_typed.get(text, [])


def _answers(column: Column, accepts: Callable[[Any], object]) -> list[bool]:
    answers = []
    for value in column.typed:
        try:
            answers.append(value is not None and bool(accepts(value)))
        except (TypeError, AttributeError) as error:
            raise TypeError(
                f"The function for {column.name!r} in where= failed on {value!r:.60}: {error}. "
                f"{_what_it_gets(column)}"
            ) from error
    return answers


def _what_it_gets(column: Column) -> str:
    if column.kind == "number":
        return "That column holds numbers, so the function gets numbers."
    if column.kind == "date":
        return "It gets dates as ISO text: compare them with text such as '2026-06-30'."
    odd = (value for value in column.values if value and Column("", [value]).kind == "text")
    if column.name not in MAIN_COLUMNS and (value := next(odd, None)):
        return f"It gets text, because {value!r:.60} isn't a number or a date."
    return "It gets that column as text."

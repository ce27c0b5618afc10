"""What a column of text holds: numbers, dates, or lists of items such as tags."""

import ast
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from reco_helpers.data.cells import as_text
from reco_helpers.data.dates import ISO_DAY, holds_dates, to_times
from reco_helpers.support.text import fold
from reco_helpers.support.vectors import Times, read_only

Items = tuple[str, ...]
Kind = Literal["number", "date", "text"]
NO_VALUE = {
    "",
    "-",
    "na",
    "n/a",
    "nan",
    "null",
    "none",
    "\\n",
    "#n/a",
    "#div/0!",
    "#value!",
    "#ref!",
}

_LIST_NAME = re.compile(r"(?<![a-z])(tags?|links|liens|ids)\b|keyword|mots?.cle|genre|categories")
_TEXT_NAME = re.compile(r"^(id|text)$|(title|titre|description|summary|resume|excerpt|version)$")
_DATE_NAME = re.compile(r"date|time|publi|creat|modifi")
_NUMBER = r"[-+]?(0|[1-9]\d*|[1-9]\d{0,2}(%s\d{3})+|(?=\.))(%s\d+)?([eE][-+]\d{1,3})?"
_ENGLISH_NUMBER = re.compile(_NUMBER % (r"[,\s]", r"\."))  # 1,234.5
_FRENCH_NUMBER = re.compile(_NUMBER % (r"[.\s]", ","))  # 1 234,5 or 1.234,5


class Column:
    """Cell `i` is `values[codes[i]]`, so each distinct value is examined once, and when needed."""

    def __init__(self, name: str, cells: Sequence[str], date_order: str | None = None) -> None:
        codes, values = pd.factorize(np.array(cells, dtype=object))
        self.name, self.codes, self._date_order = name, read_only(codes), date_order
        self.values: tuple[str, ...] = tuple(values)

    @cached_property
    def kind(self) -> Kind:
        if _TEXT_NAME.search(fold(self.name)):
            return "text"
        if self._number_styles and not _DATE_NAME.search(fold(self.name)):
            return "number"  # even if they could be Unix times
        return "date" if holds_dates(self.values) else "number" if self._number_styles else "text"

    @cached_property
    def typed(self) -> Sequence[Any]:
        """Each value as a number or an ISO date, with None for a blank; or else as it is."""
        if self.kind == "text":
            return self.values
        if self.kind == "number":
            return self._numbers()
        return [
            None if time is None else value if ISO_DAY.match(value) else as_text(time)
            for value, time in zip(self.values, self.times.tolist(), strict=True)
        ]

    @cached_property
    def times(self) -> Times:
        return to_times(
            self.values, self._date_order, lambda n: f"{self.values[n]!r} (column {self.name!r})"
        )

    @cached_property
    def items(self) -> list[Items]:
        """The items in each value: "php, symfony" has two, and a sentence has one."""
        if _TEXT_NAME.search(fold(self.name)) or self.kind == "date":
            return [(value,) if value else () for value in self.values]
        lists = {value: _in_brackets(value) for value in self.values if value.startswith("[")}
        marks = self._separators([value for value in self.values if lists.get(value) is None])
        found = (_split(v, marks) if (its := lists.get(v)) is None else its for v in self.values)
        return [tuple(dict.fromkeys(filter(None, map(str.strip, items)))) for items in found]

    @cached_property
    def listed(self) -> tuple[Items, ...]:
        """The items in each cell."""
        return tuple(map(self.items.__getitem__, self.codes.tolist()))

    @cached_property
    def codes_with(self) -> dict[str, list[int]]:
        """For each text, the codes of the values that equal it or list it."""
        found = defaultdict(list)
        for code, (value, items) in enumerate(zip(self.values, self.items, strict=True)):
            for text in (value, *items) if items else (value, ""):
                found[text].append(code)
        return dict(found)

    @cached_property
    def codes_as_typed(self) -> dict[str, list[int]]:
        """The same by number or ISO date: "12" for "12.0", and "2026-03-31" for "31/03/2026"."""
        found = defaultdict(list)
        for code, value in enumerate(self.typed):
            found[as_text(value)].append(code)
        return dict(found)

    @cached_property
    def _number_styles(self) -> list[re.Pattern[str]]:
        """The ways of writing numbers that fit every value. Codes such as 007 fit none."""
        filled = [value for value in self.values if value.lower() not in NO_VALUE]
        styles = (_ENGLISH_NUMBER, _FRENCH_NUMBER) if filled else ()
        return [style for style in styles if all(map(style.fullmatch, filled))]

    def _numbers(self) -> list[float | None]:
        if len(self._number_styles) > 1:
            for value in (value for value in self.values if "," in value):
                raise ValueError(
                    f"The comma of {value!r} in column {self.name!r} could mark thousands or "
                    "decimals. Write that column with no commas, and with a point for decimals."
                )
        marks = {",": ""} if _ENGLISH_NUMBER in self._number_styles else {".": "", ",": "."}
        table = str.maketrans(marks)
        plain = ("".join(value.lower().translate(table).split()) for value in self.values)
        return [
            None if text in NO_VALUE else int(text) if text.isdecimal() else float(text)
            for text in plain
        ]

    def _separators(self, values: list[str]) -> str:
        """Which of "|", ";" and "," set items apart in this column."""
        together = "".join(values)
        marks = "".join(mark for mark in "|;," if mark in together)
        if len(marks) > 1 and np.mean(["," in v for v in values if marks[0] in v]) > 0.5:
            marks = marks.replace(",", "")  # as in "Doe, Jo; Roe, Al"
        if not marks or _LIST_NAME.search(fold(self.name).replace("_", " ")):
            return marks
        lists = [value for value in values if any(mark in value for mark in marks)][:1000]
        wordy = np.mean([len(item.split()) for v in lists for item in _split(v, marks)]) > 3
        sentences = np.mean([value[-1] in ".!?…" for value in lists]) > 0.5
        return "" if wordy or sentences or self.kind == "number" else marks


def _split(value: str, marks: str) -> list[str]:
    return re.split(f"[{marks}]", value) if marks else [value]


def _in_brackets(value: str) -> list[str] | None:
    """The items of a list as JSON or Python writes it. A tag may be {"name": "php", ...}."""
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(items := read(value), list):
                return [as_text(i.get("name", i) if isinstance(i, dict) else i) for i in items]
    return None

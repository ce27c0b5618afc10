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
_EXCEL_ERRORS = {"#n/a", "#div/0!", "#value!", "#ref!"}
NO_VALUE = {"", "-", "na", "n/a", "nan", "null", "none", "\\n"} | _EXCEL_ERRORS

_LIST_NAME = re.compile(
    r"((?<![a-z])(tags?|links|liens|ids)\b|keyword|mots?.cle|genre|categories)(?!s? count)"
)
_TEXT_NAME = re.compile(r"^(id|text)$|(title|titre|description|summary|resume|excerpt|version)$")
_DATE_NAME = re.compile(r"date|time|publi|creat|modifi")
_AMOUNT = re.compile(r"[$€£][\d\s.,]+|[\d\s.,]+([$€£%]|[a-zA-Z]{1,3})")  # 12,50 € or 1,5 kg
_MONTH_ALONE = re.compile(r"[^\W\d]{3,9}\.? \d{4}")  # mars 2026
_NUMBER = r"[-+]?(0|[1-9]\d*|[1-9]\d{0,2}(%s\d{3})+|(?=\.))(%s\d+)?([eE][-+]\d{1,3})?"
_ENGLISH_NUMBER = re.compile(_NUMBER % (r"[,\s]", r"\."))  # 1,234.5
_FRENCH_NUMBER = re.compile(_NUMBER % (r"[.\s]", ","))  # 1 234,5 or 1.234,5


class Column:
    """Cell `i` is `values[codes[i]]`, so each distinct value is examined once, and when needed."""

    def __init__(self, name: str, cells: Sequence[str], date_order: str | None = None) -> None:
        codes, values = pd.factorize(np.array(cells, dtype=object))
        self.name, self.codes, self._date_order = name, read_only(codes), date_order
        self.values: tuple[str, ...] = tuple(values)
        self._named_as_list = bool(_LIST_NAME.search(fold(name).replace("_", " ")))

    @cached_property
    def kind(self) -> Kind:
        if _TEXT_NAME.search(fold(self.name)):
            return "text"
        if self._named_as_list and any("," in value for value in self.values):
            return "text"  # "27,7" is two tags
        if self._number_styles and not _DATE_NAME.search(fold(self.name)):
            return "number"  # even if they could be Unix times
        if holds_dates(map(_with_day, self.values)):
            return "date"
        return "number" if self._number_styles else "text"

    @cached_property
    def typed(self) -> Sequence[Any]:
        """Each value as a number or an ISO date, with None for a blank; or else as it is."""
        if self.kind == "text":
            return self.values
        if self.kind == "number":
            return self._numbers()
        return list(map(_as_iso, self.values, self.times.tolist()))

    @cached_property
    def times(self) -> Times:
        days = list(map(_with_day, self.values))
        return to_times(days, self._date_order, lambda n: f"{days[n]!r} (column {self.name!r})")

    @cached_property
    def items(self) -> list[Items]:
        """The items in each value: "php, symfony" has two, and a sentence has one."""
        if _TEXT_NAME.search(fold(self.name)) or self.kind == "date":
            return [(value,) if value else () for value in self.values]
        lists = {value: _in_brackets(value, self._named_as_list) for value in self.values}
        plain = [value for value, items in lists.items() if items is None]
        marks = self._separators(plain)
        found = (_split(value, marks) if items is None else items for value, items in lists.items())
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
        with_comma = [value for value in self.values if "," in value]
        if with_comma and len(self._number_styles) > 1:
            raise ValueError(
                f"The comma of {with_comma[0]!r} in column {self.name!r} could mark thousands or "
                "decimals. Write that column with no commas, and with a point for decimals."
            )
        english = _ENGLISH_NUMBER in self._number_styles
        marks = str.maketrans({",": ""} if english else {".": "", ",": "."})
        return [_number(value.translate(marks)) for value in self.values]

    def _separators(self, values: list[str]) -> str:
        """Which of "|", ";" and "," set items apart in this column."""
        together = "".join(values)
        marks = "".join(mark for mark in "|;," if mark in together)
        if len(marks) > 1 and np.mean(["," in v for v in values if marks[0] in v]) > 0.5:
            marks = marks.replace(",", "")  # as in "Doe, Jo; Roe, Al"
        if self._named_as_list:
            return marks + "\n"
        lists = [value for value in values if any(mark in value for mark in marks)][:1000]
        if not lists or self.kind == "number" or all(map(_AMOUNT.fullmatch, lists)):
            return ""
        wordy = np.mean([len(item.split()) for v in lists for item in _split(v, marks)]) > 3
        sentences = np.mean([value[-1] in ".!?…" for value in lists]) > 0.5
        return "" if wordy or sentences else marks


def _number(text: str) -> float | None:
    if text.lower() in NO_VALUE:
        return None
    digits = "".join(text.split())
    return int(digits) if digits.isdecimal() else float(digits)


def _as_iso(value: str, time: Any) -> str | None:
    if time is None:
        return None
    return value if ISO_DAY.match(value) else as_text(time)


def _with_day(value: str) -> str:
    return f"1 {value}" if _MONTH_ALONE.fullmatch(value) else value


def _split(value: str, marks: str) -> list[str]:
    return re.split(f"[{marks}]", value) if marks else [value]


def _in_brackets(value: str, surely_list: bool) -> list[str] | None:
    """The items of a list as a program writes it, or None. A tag may be {"name": "php", ...}."""
    if not value.startswith(("[", "{", "<", '"', "(") if surely_list else "["):
        return None
    for read in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            if isinstance(items := read(value), list | tuple):
                return [as_text(i.get("name", i) if isinstance(i, dict) else i) for i in items]
    if surely_list and value[0] + value[-1] in ("[]", "{}", "<>", '""'):
        # [php, web] as in YAML, {php,"web design"} as in PostgreSQL, or <php><web>
        inside = value[1:-1].replace("><", ",") if value[0] != '"' else value
        return re.findall(r'(?<=")[^",][^"]*(?=")|[^",]+', inside)
    return None

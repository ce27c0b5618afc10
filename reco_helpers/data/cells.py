"""Any value -> the text that a catalog stores; and that text -> the items or numbers in it."""

import ast
import json
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from reco_helpers.support.text import fold

Items = tuple[str, ...]
NO_VALUE = frozenset(["", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n"])

_LIST_NAME = re.compile(
    r"tag(?!line)|keyword|mots?.cle|etiquette|genre|categories|topics|themes|links|liens|related|ids$"
)
_PLAIN_ITEM = re.compile(r"[^\s,;|\[\]]+( [^\s,;|]+){0,2}(?<![.!?…])")
_THOUSANDS = r"[1-9]\d{0,2}(?:%s\d{3})+"
_NUMBER = r"[-+]?(?:0|[1-9]\d*|%s)(?:%s\d+)?(?:[eE][-+]\d{1,3})?"
_ENGLISH_NUMBER = re.compile(_NUMBER % (_THOUSANDS % r"[,\s]", r"\."))
_FRENCH_NUMBER = re.compile(_NUMBER % (_THOUSANDS % r"\s", ","))


def as_text(value: Any) -> str:
    """A cell as text, the same whatever format it came in."""
    if isinstance(value, str):
        return normalize("NFC", value).replace("\r\n", "\n").replace("\r", "\n").strip()
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating):  # Excel and pandas both keep the id 12 as 12.0
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, np.datetime64):
        return as_text(pd.Timestamp(value))
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, set | frozenset):
        return as_text(sorted(value, key=str))
    if isinstance(value, list | tuple | np.ndarray):
        items = list(filter(None, map(as_text, value)))
        plain = all(map(_PLAIN_ITEM.fullmatch, items))  # if not, commas wouldn't tell them apart
        return ", ".join(items) if plain else json.dumps(items, ensure_ascii=False)
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return as_text(value.decode()) if isinstance(value, bytes) else str(value)


def items_in(name: str, cells: Sequence[str]) -> list[Items]:
    """The items in each cell of a column: "php, symfony" has two, and a sentence has one."""
    bracketed = [_in_brackets(cell) if cell.startswith("[") else None for cell in cells]
    plain = [cell for cell, items in zip(cells, bracketed, strict=True) if cell and items is None]
    marks = _separators(name, plain)
    return [
        tuple(
            dict.fromkeys(
                filter(None, map(str.strip, _split(cell, marks) if items is None else items))
            )
        )
        for cell, items in zip(cells, bracketed, strict=True)
    ]


def _split(cell: str, marks: str) -> list[str]:
    return re.split(f"[{marks}]", cell) if marks else [cell]


def _in_brackets(cell: str) -> list[str] | None:
    """The items of a list as JSON or Python writes it."""
    for read in (json.loads, ast.literal_eval):
        try:
            items = read(cell)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
        return list(map(as_text, items)) if isinstance(items, list) else None
    return None


def _separators(name: str, cells: list[str]) -> str:
    """Which of "|", ";" and "," set items apart in this column."""
    together = "".join(cells)
    marks = "".join(mark for mark in "|;," if mark in together)
    # In "Doe, Jo; Roe, Al", the commas are part of the items.
    if len(marks) > 1 and 2 * sum("," in c and marks[0] in c for c in cells) > sum(
        marks[0] in c for c in cells
    ):
        marks = marks.replace(",", "")
    if not marks or _LIST_NAME.search(fold(name)):
        return marks
    several = [cell for cell in cells if any(mark in cell for mark in marks)][:1000]
    items = [item for cell in several for item in _split(cell, marks)]
    wordy = sum(len(item.split()) for item in items) > 3 * len(items)
    sentences = 2 * sum(cell.endswith(tuple(".!?…")) for cell in several) > len(several)
    amounts = all(_ENGLISH_NUMBER.fullmatch(c) or _FRENCH_NUMBER.fullmatch(c) for c in several)
    return "" if wordy or sentences or amounts else marks


def numbers_in(name: str, cells: Sequence[str]) -> list[float | None] | None:
    """A column's numbers, with None for its blanks. Codes such as 007 aren't numbers."""
    filled = [cell for cell in cells if cell.lower() not in NO_VALUE]
    english, french = (all(map(n.fullmatch, filled)) for n in (_ENGLISH_NUMBER, _FRENCH_NUMBER))
    if not filled or not (english or french):
        return None
    if english and french and (unclear := next((c for c in filled if "," in c), None)):
        raise ValueError(
            f"The comma of {unclear!r} in column {name!r} could mark thousands or decimals. "
            "Write that column with no thousands separator, and with a point for decimals."
        )
    plain = str.maketrans({",": "" if english else "."} | dict.fromkeys(" \xa0\u202f\u2009", ""))
    number = {cell: _number(cell.translate(plain)) for cell in filled}
    return list(map(number.get, cells))


def _number(text: str) -> float:
    return int(text) if text.lstrip("+-").isdecimal() and len(text) < 100 else float(text)

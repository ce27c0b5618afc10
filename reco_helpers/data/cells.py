"""Any value -> the text that a catalog stores, the same whatever format it came in."""

import json
import re
from datetime import datetime
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

_PLAIN_ITEM = re.compile(r"[^\s,;|\[\]]+( [^\s,;|]+){0,2}(?<![.!?…])")


def as_text(value: Any) -> str:
    """Text has composed accents, no spaces at its ends, and "\\n" for each line break."""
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
        return _list_as_text([*value])
    if isinstance(value, dict):
        return _json(value)
    return as_text(value.decode()) if isinstance(value, bytes) else str(value)


def _list_as_text(values: list[Any]) -> str:
    """Such as "php, symfony". Where commas wouldn't tell the items apart, it is a JSON list."""
    if any(isinstance(value, dict) for value in values):
        return _json(values)
    items = list(filter(None, map(as_text, values)))
    return ", ".join(items) if all(map(_PLAIN_ITEM.fullmatch, items)) else _json(items)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)

"""Any cell -> text, the same whatever format it came in."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

Cells = tuple[str, ...]


def as_text(value: Any) -> str:
    if isinstance(value, str | int):
        return str(value)
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, float | np.floating):  # Excel and pandas both keep the id 12 as 12.0
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(as_text, value))
    if isinstance(value, dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode() if isinstance(value, bytes) else str(value)


def whole_ids(ids: Cells) -> Cells:
    """pandas saves the id 12 as "12.0". Beside "12.1" or "12", though, "12.0" is an id as it is."""
    if all(re.fullmatch(r"\d+\.0", each) for each in ids):
        return tuple(each.removesuffix(".0") for each in ids)
    return ids


def tidy(cells: Sequence[str]) -> Cells:
    """Composed accents, no spaces at the ends, and "\\n" for each line break."""
    together = "".join(cells)  # one look at it all usually spares a look at each cell
    if "\r" in together:
        cells = [cell.replace("\r\n", "\n").replace("\r", "\n") for cell in cells]
    if not together.isascii():
        cells = list(map(partial(normalize, "NFC"), cells))
    return tuple(map(str.strip, cells))

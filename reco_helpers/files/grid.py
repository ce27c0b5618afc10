"""What every format is read into: named columns, whose rows have the numbers the user sees."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd

from reco_helpers.data.cells import as_text
from reco_helpers.support.vectors import Mask, Rows

# A spreadsheet keeps 15 digits of a number, and may save it as 1,23457E+17.
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+\d\d")
_ZEROED = re.compile(r"\d{15}00+")


class Grid:
    """`numbers` counts each row in `unit`s. `index` is the column made from the rows' labels."""

    def __init__(
        self,
        header: Iterable[Any],
        columns: Iterable[Any],
        numbers: Rows,
        unit: str = "row",
        index: str | None = None,
    ) -> None:
        self.columns = dict(zip(column_names(header), columns, strict=True))
        self.names, self.numbers, self.unit, self.index = [*self.columns], numbers, unit, index
        empty = np.arange(len(numbers))
        # Numbers and times first: their blanks are the quickest to find.
        for values in sorted(self.columns.values(), key=lambda values: values.dtype == object):
            empty = empty[_is_blank(values[empty])]
            if not len(empty):
                break
        if len(empty):  # rows with nothing at all in them
            kept = np.delete(np.arange(len(numbers)), empty)
            self.columns = {name: values[kept] for name, values in self.columns.items()}
            self.numbers = numbers[kept]

    def texts(self, name: str, rows: int | None = None) -> list[str]:
        """A column as text, or its first rows."""
        return texts(self.columns[name][:rows])

    def distinct(self, name: str) -> tuple[Rows, list[str]]:
        """For each row, the number of its value; and those distinct values, as text."""
        values = self.columns[name]
        if values.dtype == object and not _all_strings(values):
            values = np.array(texts(values), dtype=object)
        codes, raw = pd.factorize(values, use_na_sentinel=values.dtype == object)
        merged, tidy = pd.factorize(np.array(texts(raw), dtype=object))  # "a" and "a " are one
        return merged[codes], tidy.tolist()

    def ids(self, name: str, role: str) -> Any:
        """A column of ids, which may repeat, as a pandas Categorical."""
        codes, ids = self.distinct(name)
        if "" in ids:
            raise ValueError(
                f"There is no {role} in {self.places(codes == ids.index(''))} (column {name!r}). "
                "Fill it in, or delete the row."
            )
        return pd.Categorical.from_codes(codes, pd.Index(whole_ids(ids, name), dtype=object))

    def places(self, rows: Mask | Sequence[int]) -> str:
        """Such as "row 3", or "rows 3, 8, 9"."""
        numbers = self.numbers[rows]
        more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
        unit = self.unit if len(numbers) == 1 else f"{self.unit}s"
        return f"{unit} {', '.join(map(str, numbers[:10]))}{more}"


def array_of(column: Any) -> Any:
    """A pandas column's values. NumPy's arrays are quicker, but have no time zones or blanks."""
    if isinstance(column.dtype, pd.StringDtype):
        return column.to_numpy(object, na_value="")
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def texts(values: Any) -> list[str]:
    """`as_text` of each value in an array, with a short cut for the usual strings."""
    if _all_strings(values):
        return [as_text(v) if "\r" in v else normalize("NFC", v).strip() for v in values.tolist()]
    if values.dtype.kind == "M":
        values = pd.DatetimeIndex(values).to_pydatetime()
    # As a Python float, a float32 would gain false digits.
    return list(map(as_text, values if values.dtype.kind == "f" else values.tolist()))


def _all_strings(values: Any) -> bool:
    return values.dtype == object and pd.api.types.infer_dtype(values, skipna=False) == "string"


def _is_blank(values: Any) -> Mask:
    if values.dtype.kind in "biufM":
        return np.asarray(pd.isna(values))
    cells = map(str.strip, values.tolist()) if _all_strings(values) else texts(values)
    return ~np.fromiter(cells, bool, len(values))


def whole_ids(ids: list[str], column: str) -> list[str]:
    """pandas saves the id 12 as "12.0". Beside "12.1" or "12", though, "12.0" is an id as it is."""
    rounded = list(filter(_ROUNDED.fullmatch, ids)) if "+" in "".join(ids) else []
    if rounded or (len(ids) > 1 and all(map(_ZEROED.fullmatch, ids))):
        raise ValueError(
            f"Ids such as {(rounded or ids)[0]!r} in column {column!r} have lost their last "
            "digits, so different ones may have become the same. A spreadsheet does that to long "
            "numbers. Use the original export, or import that column as text."
        )
    if all(re.fullmatch(r"\d+\.0", each) for each in ids):
        return [each.removesuffix(".0") for each in ids]
    return ids


def column_names(header: Iterable[Any]) -> list[str]:
    """Names that all differ: a second "tag" is "tag (2)", and a blank one such as "column 4"."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = as_text(cell) or f"column {place}"
        options = (f"{name} ({n})" if n > 1 else name for n in count(1))
        names[next(option for option in options if option not in names)] = None
    return list(names)

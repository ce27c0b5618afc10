"""A column of dates -> times in UTC, with day and month never swapped on a guess."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.log import Times
from reco_helpers.files.cells import Cells
from reco_helpers.files.date_spellings import as_iso
from reco_helpers.files.grid import RowNumbers, places
from reco_helpers.support.vectors import Mask

_ISO = re.compile(r"\d{4}-\d\d-\d\d(?!.*[mM])|(19|20)\d{6}(T\d{6}Z?)?$")  # no "PM" in it
_ALL_PLAIN = re.compile(r"(?a)(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?\0)*+")
_PACKED = re.compile(r"20\d{10}(\d\d)?")  # 20260331140500, which is no Unix time
_NUMBER = re.compile(r"\d{1,19}(\.\d+)?")
_EARLIEST = np.datetime64(10**8, "s")  # 1973: a smaller number is more likely a count or a length
_LATEST = np.datetime64("2200-01-01")


def holds_dates(cells: Cells) -> bool:
    """Whether most of a column's first values are dates."""
    filled = [cell for cell in cells if cell][:200]
    times = np.fmax(*parse(filled))
    likely = (times > np.datetime64("1995")) & (times < np.datetime64("2050"))
    return bool(2 * likely.sum() > len(filled))


def parse(cells: Sequence[str]) -> tuple[Times, Times]:
    """Each cell read day first, and read month first. NaT where it can't be read that way."""
    if _ALL_PLAIN.fullmatch("\0".join([*cells, ""])):  # as most programs write them
        with suppress(ValueError):  # such as 30 February, which the way below reports
            return (np.array(cells, "datetime64[us]"),) * 2
    codes, values = pd.factorize(np.array(cells, dtype=object))
    packed = _matching(_PACKED.fullmatch, values)
    values[packed] = [f"{value[:8]}T{value[8:]}" for value in values[packed]]
    times = np.full(len(values), "NaT", "datetime64[us]")
    iso = _matching(_ISO.match, values)
    times[iso] = _from_iso(values[iso])
    unix = np.flatnonzero(~iso)[_matching(_NUMBER.fullmatch, values[~iso])]
    times[unix] = _from_unix(values[unix].astype(float))
    if not (spelled := np.isnat(times)).any():
        return (times[codes],) * 2
    swapped = times.copy()
    both = zip(*map(as_iso, values[spelled]), strict=True)
    times[spelled], swapped[spelled] = map(_from_iso, both)
    return times[codes], swapped[codes]


def _matching(test: Any, values: Any) -> Mask:
    return np.fromiter(map(bool, map(test, values)), bool)


def _from_iso(values: Any) -> Times:
    index = pd.Index(values, dtype=object)
    times = pd.to_datetime(index, format="ISO8601", utc=True, errors="coerce", cache=False)
    return np.asarray(times.tz_localize(None), "datetime64[us]")


def _from_unix(numbers: Any) -> Times:
    """Seconds, milliseconds, microseconds or nanoseconds: their size tells them apart."""
    per_second = 1000.0 ** np.searchsorted([1e11, 1e14, 1e17], numbers)
    times: Times = np.rint(numbers * (1e6 / per_second)).astype(np.int64).view("datetime64[us]")
    return times


class DateColumn:
    """Reads a column both ways, block by block: its last date may be the one that settles it."""

    def __init__(self, name: str, unit: str) -> None:
        self.name, self._unit = name, unit
        self._cells: list[str] = []
        self._numbers: list[RowNumbers] = []
        self._parts: list[tuple[Times, Times]] = []
        self._examples: dict[int, str] = {}  # by row number: the few cells an error may quote

    def add(self, cells: Cells, numbers: RowNumbers) -> None:
        if len(self._cells) > 2**16:  # pandas is quick only on many dates at once
            self._parse_waiting()
        self._cells += cells
        self._numbers.append(numbers)

    def _parse_waiting(self) -> None:
        cells, numbers = self._cells, np.concatenate(self._numbers)
        self._cells, self._numbers = [], []
        day, month = parse(cells)
        self._parts.append((day, month))
        no_day, no_month = np.isnat(day), np.isnat(month)
        for odd in (
            no_day,
            no_month,
            no_day & no_month,
            day != month,
            *map(_unlikely, (day, month)),
        ):
            first = int(odd.argmax())
            self._examples[int(numbers[first])] = cells[first]

    def finish(self, numbers: RowNumbers, day_first: bool | None, any_number: bool) -> Times:
        """The times. `any_number` lets a column of small numbers count as Unix seconds."""
        self._parse_waiting()
        day, month = map(np.concatenate, zip(*self._parts, strict=True))
        self._parts = []
        no_day, no_month = np.isnat(day), np.isnat(month)
        if (unreadable := no_day & no_month).any():
            raise ValueError(
                f"Can't read the date in {self._at(numbers[unreadable])}. Write dates as "
                "2026-03-31 14:05, 31/03/2026 or Unix seconds, or pass another column as time=..., "
                "or time=False to take row order as reading order."
            )
        if day_first is None:
            if no_day.any() and no_month.any():
                raise ValueError(
                    f"The day comes first in {self._at(numbers[no_month])}, but the month in "
                    f"{self._at(numbers[no_day])}. Write all the dates the same way."
                )
            if not no_day.any() and not no_month.any() and (day != month).any():
                raise ValueError(
                    f"The day or the month could come first in {self._at(numbers[day != month])}. "
                    "Pass day_first=True for day/month/year, or day_first=False for month/day/year."
                )
            day_first = not no_day.any()
        times: Times = day if day_first else month
        if (wrong := np.isnat(times)).any():
            raise ValueError(
                f"day_first={day_first} doesn't fit the date in {self._at(numbers[wrong])}. "
                "Correct the date, or change day_first."
            )
        self._check_range(times, numbers, any_number)
        return times

    def _check_range(self, times: Times, numbers: RowNumbers, any_number: bool) -> None:
        first, last = (time.astype(np.int64) / 1e6 for time in (times.min(), times.max()))
        if first > 30_000 and last < 60_000:
            advice = "Those look like Excel's day numbers: format the column as dates, and save."
        elif any_number and 0 <= first < 1e6 and times.max() < _EARLIEST:
            return  # steps, which start low, unlike a date written as 31032026
        else:
            advice = (
                f"Write it as 2026-03-31. If the column counts steps from 0 or 1, pass "
                f"time={self.name!r}; if it isn't when the reads took place, pass time=False."
            )
        if (odd := _unlikely(times)).any():
            raise ValueError(f"The date in {self._at(numbers[odd])} isn't a likely one. {advice}")

    def _at(self, numbers: RowNumbers) -> str:
        example = self._examples[int(numbers[0])][:60]
        return f"{places(numbers, self._unit)} ({example!r} in column {self.name!r})"


def _unlikely(times: Times) -> Mask:
    return (times < _EARLIEST) | (times > _LATEST)

"""When each read took place."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.dates import CLOCK, PACKED, from_unix, holds_dates, to_times
from reco_helpers.files.grid import Grid, texts
from reco_helpers.files.roles import Role, listed, words
from reco_helpers.support.vectors import Mask, Times

_MIDNIGHT = re.compile(r"[ T]00:00(?::00)?(?=$|[ Z+-])")
_EARLIEST = np.datetime64(10**8, "s")  # 1973: a smaller number is more likely a count or a length
_LATEST = np.datetime64("2200-01-01")


def time_columns(grid: Grid, time: Role, taken: list[str]) -> list[str]:
    """The column of times, or a column of dates and then one of times of day."""
    if time.choice is not None:
        return time.find(grid.names)
    others = [name for name in grid.names if name not in taken]
    usual = [name for name in others if time.recognises(name) or words(name) == "hour"]
    clocks = [name for name in usual if _holds_clocks(grid.texts(name, 20))]
    if found := replace(time, joins=False).find(grid.names, taken + clocks):
        if not clocks or any(":" in _MIDNIGHT.split(day)[0] for day in grid.texts(found[0], 200)):
            return found  # any time of day is in that column already
        return found + clocks[:1]
    if dated := [name for name in others if holds_dates(grid.texts(name, 500))] + clocks:
        raise ValueError(
            f"No column has a usual name for the date of a read, but there are dates or times in "
            f"{listed(dated)}. Pass time={dated[0]!r}, or time=False to take row order as reading "
            f"order. The columns are: {listed(grid.names)}."
        )
    return []


def _holds_clocks(cells: list[str]) -> bool:
    return any(cells) and all(map(CLOCK.fullmatch, filter(None, cells)))


def times_in(grid: Grid, columns: list[str], order: str | None, named: bool) -> Times:
    """The time of each row. If the user `named` the column, it may count steps from 0 or 1."""
    name = " ".join(columns)
    values = grid.columns[name] if len(columns) == 1 else _moments(grid, columns)

    def at(rows: Mask) -> str:
        return f"{grid.places(rows)} ({texts(values[rows][:1])[0][:60]!r} in column {name!r})"

    if values.dtype.kind == "M":
        moments = pd.DatetimeIndex(values)
        times = np.asarray(moments.tz_convert(None) if moments.tz else moments, "datetime64[us]")
    elif (numbers := _numbers(values)) is not None:
        times = from_unix(numbers)
        if numbers.min() > 30_000 and numbers.max() < 60_000:
            raise ValueError(
                f"Column {name!r} seems to hold Excel's day numbers, such as {numbers[0]:g}. "
                "Format the column as dates, and save."
            )
        counts_steps = numbers.min() < 1e6 and numbers.max() < 1e8
        if counts_steps and (named or words(name) == "timestamp"):
            return times
    else:
        times = to_times(texts(values), order, lambda row: at(np.arange(len(values)) == row))
    if (unreadable := np.isnat(times)).any():
        raise ValueError(
            f"Can't read the date in {at(unreadable)}. Write dates as 2026-03-31 14:05, 31/03/2026 "
            "or Unix seconds, or pass another column as time=..., or time=False to take row order "
            "as reading order."
        )
    if times.min() < _EARLIEST or times.max() > _LATEST:
        raise ValueError(
            f"The date in {at((times < _EARLIEST) | (times > _LATEST))} isn't a likely one. Write "
            f"it as 2026-03-31. If the column counts steps from 0 or 1, pass time={name!r}; if it "
            "isn't when the reads took place, pass time=False."
        )
    return times


def _numbers(values: Any) -> Any:
    """The column as Unix times or steps, if it is all numbers, and not dates such as 20260331."""
    try:
        numbers = np.asarray(values, float)
    except (ValueError, TypeError):
        return None
    packed = 1e7 < numbers[0] < 1e8 or PACKED.fullmatch(f"{numbers[0]:.0f}")
    return numbers if not packed and numbers.min() >= 0 and numbers.max() < 9e18 else None


def _moments(grid: Grid, columns: list[str]) -> Any:
    """A date and its time of day, which replaces the midnight that spreadsheets add to dates."""
    codes, days = grid.distinct(columns[0])
    # What follows the midnight is a time zone, or nothing.
    parts = np.array([[*_MIDNIGHT.split(day, 1), ""][:2] for day in days], dtype=object)
    moments, zones = parts[codes].T
    for name in columns[1:]:
        moments = moments + " " + np.array(grid.texts(name), dtype=object)
    return moments + zones

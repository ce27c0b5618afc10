"""Dates as people and programs write them -> times in UTC, never on a guess."""

import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.support.text import fold
from reco_helpers.support.vectors import Times

DMY, MDY, YMD = ORDERS = ("day/month/year", "month/day/year", "year/month/day")

_MONTHS = (
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre "
    "january february march april may june july august september october november december"
)
_FILLER = re.compile(
    r"a|at|t|le|of|er|st|nd|rd|th|mardi|(lun|mer|jeu|ven|sam|dim|mon|tue|wed|thu|fri|sat|sun)\w*"
)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "est": -5, "edt": -4}
_ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
CLOCK = re.compile(
    r"(?i)([01]?\d|2[0-3])(?:\s?h\s?([0-5]\d)?|:([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?)\s*"
    rf"(?:([ap])\.?m\.?)?\s*({'|'.join(_ZONES)})?\s*(?:([+-])(\d\d?):?(\d\d)?)?"
    r"(?:(?<=\d{4}) \([^()]+\))?"  # JavaScript names the zone after its offset
)
_DAY_THEN_CLOCK = re.compile(r"(?s)(.*?)(?:[\sT:,_-](\d\d?(?::|\s?[hH]).*))?")
ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_ISO = re.compile(r"\d{4}-\d\d-\d\d|(19|20)\d{6}(T\d{2,6}Z?)?$")
# 20260331140500, or 2026033114 for that hour. As Unix times, these would be after 2032.
PACKED = re.compile(r"20\d\d(0[1-9]|1[0-2])[0-3]\d[0-2]\d(\d\d){0,2}")
_YEAR_LAST = re.compile(r"( \d\d:\d\d:\d\d(?: \S+)?)( \d{4})$")  # Mar 31 16:05:00 +0000 2026
_UNIX = re.compile(r"\d{9,19}(\.\d+)?")


def date_order(day_first: bool | None, year_first: bool) -> str | None:
    """The order that a loader's arguments ask for, if any."""
    if day_first not in (None, True, False) or year_first not in (True, False):
        raise TypeError("day_first must be True or False, and so must year_first.")
    return YMD if year_first else {True: DMY, False: MDY, None: None}[day_first]


def to_times(cells: Sequence[str] | Any, order: str | None, at: Callable[[int], str]) -> Times:
    """A column's times, with NaT where a cell is no date. `at` says where a cell is, for errors.

    One date such as 31/03/2026 settles the order for all. If none does, `order` has to.
    """
    readings = _readings(np.asarray(cells, dtype=object))
    if len(readings) == 1:
        return readings[DMY]
    is_date = ~np.isnat(_in_any_order(readings))
    misfits = {each: np.isnat(times) & is_date for each, times in readings.items()}
    if order:
        if misfits[order].any():
            given = "year_first=True" if order == YMD else f"day_first={order == DMY}"
            raise ValueError(
                f"{given} doesn't fit the date in {at(int(misfits[order].argmax()))}. "
                "Correct the date, or change that argument."
            )
        return readings[order]
    fitting = [each for each in ORDERS if not misfits[each].any()]
    if YMD in fitting[1:] and (readings[YMD] > np.datetime64("today") + 366).any():
        fitting.remove(YMD)  # 31/03/26 isn't a date years from now
    if not fitting:
        raise ValueError(
            f"The day comes first in {at(int(misfits[MDY].argmax()))}, but the month in "
            f"{at(int(misfits[DMY].argmax()))}. Write all the dates the same way."
        )
    times = readings[fitting[0]]
    for other in fitting[1:]:
        if (differ := (readings[other] != times) & is_date).any():
            could_be_year = YMD in fitting and (readings[YMD] != times)[is_date].any()
            or_year = f", or year_first=True for {YMD}" if could_be_year else ""
            raise ValueError(
                f"The day or the {'year' if other == YMD else 'month'} could come first in "
                f"{at(int(differ.argmax()))}. Load the file with day_first=True for {DMY}, or "
                f"day_first=False for {MDY}{or_year}."
            )
    return times


def holds_dates(cells: Iterable[str]) -> bool:
    """Whether most of a column's first values are dates. Not every long number is a Unix time."""
    filled = np.array([*islice(filter(None, cells), 100)], dtype=object)
    if not any(re.search(r"\d\d", cell) for cell in filled):
        return False
    times = _in_any_order(_readings(filled))
    recent = (times > np.datetime64("1995")) & (times < np.datetime64("2050"))
    is_number = np.array([bool(_UNIX.fullmatch(cell)) for cell in filled])
    return bool(2 * np.where(is_number, recent, ~np.isnat(times)).sum() > len(filled))


def from_unix(numbers: Any) -> Times:
    """Seconds, milliseconds, microseconds or nanoseconds: their size tells them apart."""
    per_second = 1000.0 ** np.searchsorted([1e11, 1e14, 1e17], numbers)
    times: Times = np.rint(numbers * (1e6 / per_second)).astype(np.int64).view("datetime64[us]")
    return times


def _readings(cells: Any) -> dict[str, Times]:
    """The cells read in each order, or in one alone where programs wrote them all."""
    times = _from_iso(cells) if len(cells) and _ISO.match(cells[0]) else None
    if times is not None and not np.isnat(times).any() and min(map(len, cells)) >= 8:
        return {DMY: times}
    codes, values = pd.factorize(cells)
    # A million moments hold few distinct days and times of day, and each is read just once.
    clock_last = (_YEAR_LAST.sub(r"\2\1", v) if v[:1].isalpha() else v for v in values)
    parts = [match.groups("") for match in map(_DAY_THEN_CLOCK.fullmatch, clock_last) if match]
    days = _each_once(_day, [day for day, _ in parts], "datetime64[D]").reshape(-1, 3)
    clocks = _each_once(_clock, [clock for _, clock in parts], "timedelta64[us]")
    spelled = days + clocks[:, None]
    rest = np.flatnonzero(np.isnat(spelled).all(axis=1))
    spelled[rest] = _from_digits(values[rest])[:, None]
    return {order: spelled[codes, n] for n, order in enumerate(ORDERS)}


def _in_any_order(readings: dict[str, Times]) -> Any:
    """One of each cell's readings. `fmax` passes over NaT, so that stays only for a non-date."""
    return np.fmax.reduce([*readings.values()])


def _each_once(read: Callable[[str], Any], texts: list[str], dtype: str) -> Any:
    codes, values = pd.factorize(np.array(texts, dtype=object))
    return np.array([read(value) for value in values], dtype)[codes]


def _from_iso(values: Any) -> Times:
    index = pd.Index(values, dtype=object)
    times = pd.to_datetime(index, format="ISO8601", utc=True, errors="coerce", cache=False)
    return np.array(times.tz_localize(None), "datetime64[us]")


def _from_digits(values: Any) -> Times:
    """20260331, 20260331140500 and Unix times."""
    iso = [f"{v[:8]}T{v[8:]}" if PACKED.fullmatch(v) else v for v in values]
    times = _from_iso([value if _ISO.match(value) else "" for value in iso])
    unix = np.array([bool(_UNIX.fullmatch(value)) for value in iso], bool)
    times[unix] = from_unix(values[unix].astype(float))
    return times


def _day(text: str) -> list[date | None]:
    """A day such as "1er août 2026" or "01/08/26", read in each of the three orders."""
    words = re.findall(r"\d+|[^\W\d_]+", fold(text[:60]))
    words = [word for word in words if not _FILLER.fullmatch(word)]
    if len(words) == 4 and words[0] == "mar":  # mardi, since a month follows
        del words[0]
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != 3 or len(numbers) < 2:
        return [None] * 3
    if len(numbers) == 2:
        name = next(word for word in words if not word.isdecimal())
        months = {n % 12 + 1 for n, month in enumerate(_MONTHS.split()) if month.startswith(name)}
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return [_date(year, str(months.pop()), day) if len(months) == 1 else None] * 3
    a, b, c = numbers
    if len(a) == 4:
        return [_date(a, b, c)] * 3
    return [_date(c, b, a), _date(c, a, b), _date(a, b, c)]


def _date(year: str, month: str, day: str) -> date | None:
    if len(year) == 2:
        year = ("20" if year < "69" else "19") + year
    try:
        return date.fromisoformat(f"{year}-{month:0>2}-{day:0>2}")
    except ValueError:
        return None


def _clock(text: str) -> int | None:
    """Microseconds from midnight in UTC to a time such as "14h05" or "2:05 PM +0200"."""
    if not (clock := CLOCK.fullmatch(text or "0:00")):
        return None
    hour, french_minute, minute, second, half, zone, sign, zone_hour, zone_minute = clock.groups("")
    hours = int(hour)
    if half:
        hours = hours % 12 + (12 if half.lower() == "p" else 0)
    ahead = 60 * _ZONES.get(zone.lower(), 0)
    if sign:
        ahead = int(f"{sign}1") * (60 * int(zone_hour) + int(zone_minute or 0))
    minutes = 60 * hours + int(minute or french_minute or 0) - ahead
    return round(1e6 * (60 * minutes + float(second.replace(",", ".") or 0)))

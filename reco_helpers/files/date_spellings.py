"""A date as people write it -> ISO 8601, which pandas then reads."""

import re
from functools import lru_cache

from reco_helpers.files.cells import Cells
from reco_helpers.files.columns import folded

_MONTH_NAMES = (
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre "
    "january february march april may june july august september october november december"
)
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "est": -5, "edt": -4}
_ZONES |= {"mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_CLOCK = re.compile(
    r"(?i)(\d\d?)(?: ?h ?(\d\d)?|:(\d\d)(?::(\d\d(?:[.,]\d+)?))?) ?(?:([ap])\.?m\.?)? ?"
    rf"({'|'.join(_ZONES)})? ?([+-]\d\d?(?::?\d\d)?)?$"
)
_FILLER = re.compile(
    r"a|at|t|le|er|st|nd|rd|th|(lun|mer|jeu|ven|sam|dim)\w*|mardi|(mon|tue|wed|thu|fri|sat|sun)\w*"
)


def holds_clock_times(cells: Cells) -> bool:
    return any(cells) and all(_CLOCK.match(cell) for cell in cells if cell)


def as_iso(value: str) -> tuple[str, str]:
    """The value read day first, and read month first. Both are "" if it isn't a date."""
    value = " ".join(value.split())
    clock = _CLOCK.search(value)
    day_first, month_first = _days(value[: clock.start()] if clock else value)
    time = _time(clock[0]) if clock else ""
    return day_first and day_first + time, month_first and month_first + time


@lru_cache(2**14)
def _days(text: str) -> tuple[str, str]:
    words = re.findall(r"\d+|[^\W\d]+", folded(text))
    words = [word for word in words if not _FILLER.fullmatch(word)]
    numbers = [word for word in words if word.isdecimal()]
    if len(words) != 3 or len(numbers) < 2:
        return "", ""
    if len(numbers) == 2:  # the month is spelled out
        name = next(word for word in words if not word.isdecimal())
        known = enumerate(_MONTH_NAMES.split())
        months = {n % 12 + 1 for n, month in known if month.startswith(name)}
        day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
        return (_day(year, str(months.pop()), day),) * 2 if len(months) == 1 else ("", "")
    if re.search(r"(?<![\d-])\d\d-\d\d-\d\d(?![\d-])", text):
        return "", ""  # 26-03-31 could start with its year
    a, b, c = numbers
    return (_day(a, b, c),) * 2 if len(a) == 4 else (_day(c, b, a), _day(c, a, b))


def _day(year: str, month: str, day: str) -> str:
    if len(year) == 2:
        year = ("20" if year < "69" else "19") + year
    return f"{year}-{month:0>2}-{day:0>2}" if len(year) == 4 and len(month + day) < 5 else ""


@lru_cache(2**17)
def _time(text: str) -> str:
    clock = _CLOCK.match(text)
    assert clock
    hour, french_minute, minute, second, half, zone, offset = clock.groups("")
    if half:
        hour = str(int(hour) % 12 + 12 * (half.lower() == "p"))
    offset = offset or f"{_ZONES.get(zone.lower(), 0):+03}"
    offset = re.sub(r"^([+-])(\d)(?=$|:|\d\d$)", r"\g<1>0\2", offset)
    seconds = second.replace(",", ".") or "00"
    time = f"T{hour:0>2}:{minute or french_minute or '00'}:{seconds}"
    return time if offset == "+00" else time + offset

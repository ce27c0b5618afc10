"""CSV and TSV, with whichever separator they use."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from io import BytesIO, TextIOWrapper
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.files.grid import Grid, array_of
from reco_helpers.files.roles import Role
from reco_helpers.files.sheets import TOP_ROWS, Row, find_header, from_rows

_ONE_COLUMN = "\x1f"  # a separator that is in no text, so that a title keeps its commas
_PLAIN_TIME = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?")
_UNIX_TIME = re.compile(r"1\d{9}(\d{3})?")


def read_delimited(data: bytes, roles: Sequence[Role], separator: str | None) -> Grid:
    """pandas reads a regular file. It would mend any other in silence, so `csv` reads those."""
    csv.field_size_limit(2**31 - 1)  # by default, a text over 131,072 characters is refused
    separator = separator or _separator(data, roles)
    with suppress(ValueError, csv.Error):
        return _read_regular(data, roles, separator)
    rows: list[Row] = []
    try:
        rows.extend(_rows(data, separator, strict=True))
    except csv.Error as error:
        if separator not in ("\t", _ONE_COLUMN):
            raise ValueError(
                f"A quote in row {len(rows) + 1} isn't closed at the end of its cell ({error}). "
                'Put double quotes around the whole cell, and double those inside: "Le ""vrai""".'
            ) from None
        # Programs that write tabs or a plain list often quote nothing: a quote is then just text.
        rows = list(_rows(data, separator, quoting=csv.QUOTE_NONE))
    return from_rows(rows, roles)


def _lines(data: bytes) -> Iterator[str]:
    return TextIOWrapper(BytesIO(data), "utf-8", newline="")


def _rows(data: bytes, separator: str, **options: Any) -> Any:
    return csv.reader(_lines(data), delimiter=separator, skipinitialspace=True, **options)


def _separator(data: bytes, roles: Sequence[Role]) -> str:
    """The one that gives the header the most usual names, and then the most columns."""
    if hint := re.match(rb'"?sep=(.)"?[\r\n]', data):  # a first line meant for Excel
        return hint[1].decode()
    fits = {}
    for separator in sorted("\t;,|", key=lambda each: -data[:200].count(each.encode())):
        known, _, header = find_header(_rows(data, separator), roles)
        if known > 1:
            return separator
        fits[separator] = known, len(header)
    best = max("\t;,|", key=fits.__getitem__)
    return best if fits[best][1] > 1 else _ONE_COLUMN


def _read_regular(data: bytes, roles: Sequence[Role], separator: str) -> Grid:
    """Raises ValueError unless each row is as wide as the header, and each quote is in place."""
    _, place, header = find_header(_rows(data, separator), roles)
    top = _rows(data, separator, strict=True)
    next(islice(top, place, TOP_ROWS), None)
    start = sum(len(line.encode()) for line in islice(_lines(data), top.line_num))
    types, dates = _column_types(header, next(top, []), roles)
    file = BytesIO(data)
    file.seek(start)
    frame = pd.read_csv(
        file,
        sep=separator,
        engine="c",
        names=range(len(header)),
        dtype=types,
        parse_dates=dates,
        na_filter=False,
        skipinitialspace=True,
        skip_blank_lines=False,
    )
    # pandas pads a short row without a word, but the file then has too few separators.
    ending = data[-99:]
    blank_lines = ending.removeprefix(ending.rstrip(b"\r\n")).splitlines()[1:]
    expected = (len(frame) - len(blank_lines)) * (len(header) - 1)
    if _count_separators(data, start, separator) != expected:
        raise ValueError("The rows differ in width.")
    columns = (array_of(column) for _, column in frame.items())
    return Grid(header, columns, np.arange(len(frame)) + place + 2)


def _column_types(header: Row, first: Row, roles: Sequence[Role]) -> tuple[Any, list[int]]:
    """All is text but the times that programs write, which pandas parses much faster than we do."""
    types: dict[int, type] = {}
    dates = []
    for n, (name, cell) in enumerate(zip(header, first, strict=True)):
        is_time = any(role.argument == "time" and role.recognises(name) for role in roles)
        if is_time and _PLAIN_TIME.fullmatch(cell):
            datetime.fromisoformat(cell)  # refuses 30 February, after which pandas would guess
            dates.append(n)
        else:
            types[n] = float if is_time and _UNIX_TIME.fullmatch(cell) else object
    return types, dates


def _count_separators(data: bytes, start: int, separator: str) -> int:
    """How many stand outside quotes; or -1 if a quote is neither at a cell's edge nor doubled."""
    codes = np.frombuffer(data, np.uint8, offset=start)
    if data.find(b'"', start) < 0:
        return int(np.count_nonzero(codes == ord(separator)))
    quotes = np.flatnonzero(codes == ord('"'))
    # Quotes open and close in turn. Look before each opening one, and after each closing one.
    beside = codes.take(np.concatenate([quotes[0::2] - 1, quotes[1::2] + 1]), mode="clip")
    if len(quotes) % 2 or beside.tobytes().strip(f'{separator}"\r\n'.encode()):
        return -1
    quotes_before = np.searchsorted(quotes, np.flatnonzero(codes == ord(separator)))
    return int(np.count_nonzero(quotes_before % 2 == 0))

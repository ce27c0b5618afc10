"""CSV and TSV, with whichever separator they use."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

from reco_helpers.files.columns import Role
from reco_helpers.files.grid import TOP_ROWS, Grid, Row, find_header, from_rows

_ONE_COLUMN = "\x1f"  # a separator that is in no text, so that a title keeps its commas


def read_delimited(file: TextIO, roles: Sequence[Role], separator: str | None) -> Grid:
    csv.field_size_limit(2**31 - 1)  # by default, a text over 131,072 characters is refused
    if separator is None:
        lines = list(islice(file, TOP_ROWS))
        hint = re.fullmatch(r'"?sep=(.)"?\s*', "".join(lines[:1]))  # a first line meant for Excel
        separator = hint[1] if hint else max("\t;,|", key=lambda each: _fit(lines, each, roles))
        if _fit(lines, separator, roles)[1] == 1:
            separator = _ONE_COLUMN
    # Programs that write tabs or a plain list often quote nothing: a quote is then just text.
    literal = separator in ("\t", _ONE_COLUMN) and not _is_quoted_properly(file, separator)
    return from_rows(_rows(file, separator, csv.QUOTE_NONE if literal else 0), roles)


def _fit(lines: list[str], separator: str, roles: Sequence[Role]) -> tuple[int, int]:
    """With this separator, how many roles the header has names for, and how wide it is."""
    top = list(csv.reader(lines, delimiter=separator, skipinitialspace=True)) or [[]]
    place, known = find_header(top, roles)
    return known, len(top[place])


def _is_quoted_properly(file: TextIO, separator: str) -> bool:
    with suppress(ValueError):
        for _ in _rows(file, separator, csv.QUOTE_MINIMAL):
            pass
        return True
    return False


def _rows(file: TextIO, separator: str, quoting: Any) -> Iterator[Row]:
    file.seek(0)
    # Unless it is strict, the reader lets an unclosed quote swallow the rows that follow.
    rows = csv.reader(
        file, delimiter=separator, quoting=quoting, strict=True, skipinitialspace=True
    )
    done = 0
    try:
        for row in rows:
            done += 1
            yield row
    except csv.Error as error:
        raise ValueError(
            f"A quote in row {done + 1} isn't closed at the end of its cell ({error}). Put double "
            'quotes around the whole cell, and double those inside it: "Le ""vrai"" pesto".'
        ) from None

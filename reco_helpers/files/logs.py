"""A table of reads -> a log."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.log import Log
from reco_helpers.files import limits
from reco_helpers.files.cells import Cells, whole_ids
from reco_helpers.files.columns import ARTICLE, READER, TIME, Choice, Role, folded, listed
from reco_helpers.files.date_spellings import holds_clock_times
from reco_helpers.files.dates import DateColumn, holds_dates
from reco_helpers.files.grid import Block, Grid, RowNumbers, places
from reco_helpers.files.reader import Source, open_grid
from reco_helpers.paths import DATA

_SIMULATED = (DATA / "simulated_log.csv", DATA / "examples" / "simulated_reads.csv")
_MIDNIGHT = re.compile(r"[ T]00:00(?::00)?(Z|[+-]\d\d:\d\d)?( .+)?$")


def load_log(
    source: Source | None = None,
    *,
    reader: str | None = None,
    article: str | None = None,
    time: Choice = None,
    day_first: bool | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Log:
    """Read who read what, one read a row, from any source that `load_catalog` takes.

    With no `source`, this is the course's simulated log. `reader`, `article` and `time` name
    columns whose names aren't usual ones. With no time column, or `time=False`, row order is
    reading order. `day_first` says whether 01/02/2026 is in February (True) or January (False),
    and is needed only when no date in the column settles it. A time with no zone is taken as UTC.
    """
    if source is None:
        source, encoding = _SIMULATED[0], "utf-8"
    if day_first not in (None, True, False):
        raise TypeError(f"day_first must be True or False, but got {day_first!r}.")
    roles = [READER.given(reader), ARTICLE.given(article), TIME.given(time)]
    with open_grid(source, roles, limits.READS, sheet, separator, encoding) as grid:
        first = next(grid.blocks)
        readers, articles = _id_columns(grid, *roles[:2])
        when = _time_columns(first, roles[2], taken=[readers.name, articles.name])
        dates, parts = DateColumn(" ".join(when), grid.unit), []
        for block in chain([first], grid.blocks):
            parts.append(block.numbers)
            readers.add(block.columns[readers.name])
            articles.add(block.columns[articles.name])
            if when:
                dates.add(_moments(block, when), block.numbers)
    numbers = np.concatenate(parts)
    del parts
    ids = [column.finish(numbers, grid.unit) for column in (readers, articles)]
    any_number = bool(time) or folded(dates.name) == "timestamp"
    times = dates.finish(numbers, day_first, any_number) if when else None
    bundled = not isinstance(source, pd.DataFrame) and Path(source).resolve() in _SIMULATED
    return replace(Log.from_columns(ids[0], ids[1], times), simulated=bundled)


class _IdColumn:
    """Keeps each distinct id once, and a small number for each read."""

    def __init__(self, argument: str, name: str) -> None:
        self.argument, self.name = argument, name
        self._code_of: dict[str, int] = defaultdict(count().__next__)
        self._parts: list[Any] = []

    def add(self, ids: Cells) -> None:
        self._parts.append(np.fromiter(map(self._code_of.__getitem__, ids), np.int32))

    def finish(self, numbers: RowNumbers, unit: str) -> Any:
        codes, self._parts = np.concatenate(self._parts), []
        if "" in self._code_of:
            blank = numbers[codes == self._code_of[""]]
            raise ValueError(
                f"There is no {self.argument} in {places(blank, unit)} (column {self.name!r}). "
                "Each read needs one: fill it in, or delete the read."
            )
        return pd.Categorical.from_codes(codes, pd.Index(whole_ids(tuple(self._code_of))))


def _id_columns(grid: Grid, reader: Role, article: Role) -> list[_IdColumn]:
    readers = reader.find(grid.names, taken=article.named)
    articles = article.find(grid.names, taken=readers)
    found = {"reader": readers, "article": articles}
    if missing := [argument for argument, names in found.items() if not names]:
        raise ValueError(
            f"Found no column for the {' or the '.join(missing)}. Pass "
            f"{' and '.join(f'{each}=...' for each in missing)}. The columns are: "
            f"{listed(grid.names)}. If those aren't names, add a header row."
        )
    if readers == articles:
        raise ValueError(f"reader and article must be two columns, but both are {readers[0]!r}.")
    return [_IdColumn(argument, names[0]) for argument, names in found.items()]


def _moments(block: Block, columns: list[str]) -> Cells:
    """A date and its time of day, which replaces the midnight that spreadsheets add to dates."""
    cells = block.joined(columns, " ")
    return cells if len(columns) == 1 else tuple(_MIDNIGHT.sub(r"\2\1", cell) for cell in cells)


def _time_columns(first: Block, time: Role, taken: list[str]) -> list[str]:
    """The column of times, or a column of dates and then one of times of day."""
    names = list(first.columns)
    if time.choice is not None:
        return time.find(names)
    others = {name: cells for name, cells in first.columns.items() if name not in taken}
    clocks = [
        name
        for name, cells in others.items()
        if (time.recognises(name) or folded(name) == "hour") and holds_clock_times(cells)
    ]
    if found := replace(time, joins=False).find(names, taken + clocks):
        has_clock = any(":" in _MIDNIGHT.sub("", cell) for cell in others[found[0]])
        return found if has_clock else found + clocks[:1]
    if dated := [name for name, cells in others.items() if holds_dates(cells)] + clocks:
        raise ValueError(
            f"No column has a usual name for the date of a read, but there are dates or times in "
            f"{listed(dated)}. Pass time={dated[0]!r}, or time=False to take row order as reading "
            f"order. The columns are: {listed(names)}."
        )
    return []

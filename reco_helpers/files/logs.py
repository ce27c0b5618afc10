"""A table of reads -> a log."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd

from reco_helpers.data.dates import date_order
from reco_helpers.data.log import Log
from reco_helpers.files.columns import ARTICLE, RATING, READER, TIME
from reco_helpers.files.ratings import opinions_in
from reco_helpers.files.reader import Source, read_grid
from reco_helpers.files.roles import Choice, find_both
from reco_helpers.files.times import time_columns, times_in
from reco_helpers.paths import DATA
from reco_helpers.support.vectors import Times

_SIMULATED = (DATA / "simulated_log.csv", DATA / "examples" / "simulated_reads.csv")


def load_log(
    source: Source | None = None,
    *,
    reader: str | None = None,
    article: str | None = None,
    time: Choice = None,
    rating: str | Literal[False] | None = None,
    rating_scale: tuple[float, float] | None = None,
    day_first: bool | None = None,
    year_first: bool = False,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Log:
    """Read who read what, one read a row, from any file or table that `load_catalog` takes.

    With no `source`, this is the course's simulated log. `reader`, `article`, `time` and `rating`
    name columns whose names aren't usual ones. An article is an id, or a page's address. With no
    time column, or `time=False`, row order is reading order. A time with no zone is taken as UTC.

    A rating below the middle of its scale is a dislike, and `rating=False` ignores ratings.
    `rating_scale` gives the lowest and the highest, such as (1, 7). `day_first` says whether
    01/02/2026 is in February (True) or January (False), and `year_first=True` reads 26/03/31 as
    in 2026. These three are needed only when the column doesn't settle the matter, and an error
    then asks for them. `sheet`, `separator` and `encoding` are as in `load_catalog`.
    """
    if source is None:
        source, encoding = _SIMULATED[0], "utf-8"
    order = date_order(day_first, year_first)
    roles = [READER.given(reader), ARTICLE.given(article), TIME.given(time)]
    grid = read_grid(source, roles, "reads", sheet, separator, encoding)
    who, what = find_both(grid.names, *roles[:2])
    readers, articles = grid.ids(who, "reader"), grid.ids(what, "article")
    when = time_columns(grid, roles[2], taken=[who, what])
    times = times_in(grid, when, order, named=bool(time)) if when else None
    opinions = opinions_in(grid, RATING.given(rating), rating_scale, taken=[who, what, *when])
    if times is not None and _is_newest_first(readers.codes, times):
        # Reads of the same day are then listed newest first too.
        readers, articles, times = readers[::-1], articles[::-1], times[::-1]
        opinions = None if opinions is None else opinions[::-1]
    disliked = None if opinions is None else _carried_on(opinions, readers, articles, times) < 0
    log = Log.from_columns(readers, articles, times, disliked)
    bundled = isinstance(source, str | os.PathLike) and Path(source).resolve() in _SIMULATED
    return replace(log, simulated=True) if bundled else log


def _is_newest_first(readers: Any, times: Times) -> bool:
    """Whether time runs backwards down the file, or down each reader's part of it."""
    steps = np.diff(times.view(np.int64))
    within_readers = steps[readers[1:] == readers[:-1]]
    # A few rows out of place don't change the file's direction.
    return any((each < 0).sum() > 10 * (each > 0).sum() for each in (steps, within_readers))


def _carried_on(opinions: Any, readers: Any, articles: Any, times: Times | None) -> Any:
    """Opening an article again without rating it leaves the earlier rating as it was."""
    if not np.isnan(opinions).any():
        return opinions
    rows = pd.DataFrame({"opinion": opinions, "reader": readers.codes, "article": articles.codes})
    rows = rows if times is None else rows.take(np.argsort(times, kind="stable"))
    return rows.groupby(["reader", "article"])["opinion"].ffill().sort_index().to_numpy()

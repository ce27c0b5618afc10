"""A table of articles, or a folder of posts -> a catalog."""

import os
import re
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import MAIN_COLUMNS, Catalog
from reco_helpers.data.dates import date_order, holds_dates
from reco_helpers.files.columns import ID, NOT_AN_ID, TEXT, TITLE
from reco_helpers.files.grid import Grid, column_names, whole_ids
from reco_helpers.files.markup import without_entities, without_markup
from reco_helpers.files.reader import Source, read_grid
from reco_helpers.files.roles import Choice, Role, listed, words
from reco_helpers.paths import DATA


def load_catalog(
    source: Source | None = None,
    *,
    id: str | Literal[False] | None = None,
    title: str | Literal[False] | None = None,
    text: Choice = None,
    keep_html: bool = False,
    day_first: bool | None = None,
    year_first: bool = False,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Catalog:
    """Read articles from a file, a folder of posts, a DataFrame or a list of dicts.

    A file may be CSV, TSV, Excel, Parquet, JSON or JSON Lines, and may be gzipped. With no
    `source`, this is the course's French catalog.

    `id`, `title` and `text` name columns whose names aren't usual ones, and False says that there
    is no such column. `text` may be a list of columns to join. Without an id column, ids are "1",
    "2", "3"... Other columns are kept, as text. HTML becomes the text that a reader sees, unless
    `keep_html` is True. `day_first` and `year_first` are as in `load_log`, and matter only when
    a column's dates are used. `sheet` picks a workbook's sheet. `separator` and `encoding`
    override what is detected.
    """
    if source is None:
        source, encoding = DATA / "catalog.csv", "utf-8"
    order = date_order(day_first, year_first)
    roles = [ID.given(id), TITLE.given(title), TEXT.given(text)]
    if isinstance(source, str | os.PathLike) and source and Path(source).expanduser().is_dir():
        from reco_helpers.files.posts import read_posts

        source, keep_html = read_posts(Path(source).expanduser()), True  # it is plain text by now
        # Its columns are called "id", "title" and "text", whatever else the posts have.
        roles = [role.given(role.argument) if role.choice is None else role for role in roles]
    grid = read_grid(source, roles, "articles", sheet, separator, encoding)
    cells = {name: grid.texts(name) for name in grid.names}
    _check_for_header(grid, cells)
    ids, titles, texts = _choose_columns(grid, cells, *roles)
    clean = list if keep_html else without_markup
    columns = {
        "id": _checked_ids(grid, cells[ids[0]], ids[0]) if ids else _numbers(grid),
        "title": _joined(grid, [clean(cells[name]) for name in titles]),
        "text": _joined(grid, [clean(cells[name]) for name in texts]),
    }
    _check_texts(grid, columns["title"], columns["text"])
    fields = [name for name in cells if name not in ids + titles + texts]
    if grid.index == "index" and "index" in fields:
        fields.remove("index")  # labels left by a filter, in a DataFrame that has ids
    renamed = column_names(
        f"{name} (original)" if name in MAIN_COLUMNS else name for name in fields
    )
    for name, kept in zip(fields, renamed, strict=True):
        if any(cells[name]) or not re.fullmatch(r"column \d+", name):  # else it is a margin
            columns[kept] = cells[name] if keep_html else without_entities(cells[name])
    return Catalog(columns, order)


def _choose_columns(
    grid: Grid, cells: dict[str, list[str]], id: Role, title: Role, text: Role
) -> tuple[list[str], list[str], list[str]]:
    names = grid.names
    texts = text.find(names, taken=title.find(names) if title.choice else ())
    titles = title.find(names, taken=texts)
    ids = id.find(names, taken=titles + texts)
    if not ids and id.choice is None and grid.index and grid.index not in titles + texts:
        ids = [grid.index]
    if not titles and not texts:
        raise ValueError(
            "Found no column of titles or of texts. Name one or both, as in title=... and "
            f"text=.... The columns are: {listed(names)}. If those aren't names, add a header row."
        )
    others = [name for name in names if name not in ids + titles + texts]
    seeks_text, seeks_id = not texts and text.choice is None, not ids and id.choice is None
    if seeks_text and (prose := [name for name in others if _is_prose(cells[name][:500])]):
        raise ValueError(
            f"No column has a usual name for the text, but there is prose in {listed(prose)}. "
            f"Pass text={prose[0]!r}, or text=False to use the titles alone. The columns "
            f"are: {listed(names)}."
        )
    if seeks_id and (keys := [name for name in others if _could_be_ids(grid, name, cells[name])]):
        raise ValueError(
            f"No column has a usual name for the id, but each article has a number of its own "
            f"in {listed(keys)}. Pass id={keys[0]!r} if that is how a log names the articles, "
            "or id=False to number them from 1."
        )
    return ids, titles, texts


def _is_prose(cells: list[str]) -> bool:
    return sum(cell.count(" ") for cell in cells) >= 12 * len(cells)


def _could_be_ids(grid: Grid, name: str, cells: list[str]) -> bool:
    """Whether a log of these numbers would go to the wrong articles, if we numbered them."""
    numbers = [cell.removesuffix(".0") for cell in cells]
    if not all(map(str.isdecimal, numbers)) or len(set(numbers)) < len(numbers):
        return False
    by_chance = name != grid.names[0] and len(numbers) < 10  # a few counts often all differ
    measure = re.search(NOT_AN_ID, words(name)) or holds_dates(numbers)
    return not by_chance and not measure and numbers != _numbers(grid)


def _numbers(grid: Grid) -> list[str]:
    return list(map(str, range(1, len(grid.numbers) + 1)))


def _joined(grid: Grid, columns: list[list[str]]) -> list[str]:
    if len(columns) < 2:
        return columns[0] if columns else [""] * len(grid.numbers)
    return ["\n".join(filter(None, row)) for row in zip(*columns, strict=True)]


def _check_for_header(grid: Grid, cells: dict[str, list[str]]) -> None:
    """Two exports pasted end to end leave a second header, which isn't an article."""
    names = [name for name in grid.names if not re.fullmatch(r"column \d+", name)]
    if len(names) > 1 and names[1] in cells[names[1]]:
        repeats = np.all([np.array(cells[name], dtype=object) == name for name in names], axis=0)
        if repeats.any():
            raise ValueError(f"The header is repeated in {grid.places(repeats)}. Delete it there.")


def _check_texts(grid: Grid, titles: list[str], texts: list[str]) -> None:
    if blank := [n for n, title in enumerate(titles) if not title and not texts[n]]:
        raise ValueError(
            f"There is neither a title nor a text in {grid.places(blank)}. An article needs one "
            "or the other: fill it in, or delete the article."
        )


def _checked_ids(grid: Grid, cells: list[str], column: str) -> list[str]:
    ids = whole_ids(cells, column)
    if all(ids) and len(set(ids)) == len(ids):
        return ids
    values = np.array(ids, dtype=object)
    if not all(ids):
        problem = f"There is no id in {grid.places(values == '')}"
    else:
        repeated = pd.unique(values[pd.Series(values).duplicated()])
        problem = "Duplicate id " + "; ".join(
            f"{each!r} in {grid.places(values == each)}" for each in repeated[:5]
        )
        problem += f"; and {len(repeated) - 5:,} more" if len(repeated) > 5 else ""
    raise ValueError(
        f"{problem}. Each article needs an id of its own in {column!r}. Correct that column, "
        "name another with id=..., or pass id=False to number the articles."
    )

"""A table of articles -> a catalog."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import MAIN_COLUMNS, Catalog
from reco_helpers.files import limits
from reco_helpers.files.cells import Cells, whole_ids
from reco_helpers.files.columns import ID, TEXT, TITLE, Choice, Role, listed
from reco_helpers.files.grid import Block, Grid, RowNumbers, places, unnamed, unused
from reco_helpers.files.reader import Source, open_grid
from reco_helpers.paths import DATA


def load_catalog(
    source: Source | None = None,
    *,
    id: str | Literal[False] | None = None,
    title: str | Literal[False] | None = None,
    text: Choice = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Catalog:
    """Read articles from a CSV, TSV, Excel, JSON or JSON Lines file, or from a DataFrame.

    With no `source`, this is the course's French catalog. `id`, `title` and `text` name columns
    whose names aren't usual ones, and False says that there is no such column. `text` may be a
    list of columns to join. Without an id column, ids are "1", "2", "3"... Other columns are
    kept, as text. `sheet` picks a workbook's sheet. `separator` and `encoding` are detected.
    """
    if source is None:
        source, encoding = DATA / "catalog.csv", "utf-8"
    roles = [ID.given(id), TITLE.given(title), TEXT.given(text)]
    with open_grid(source, roles, limits.ARTICLES, sheet, separator, encoding) as grid:
        first = next(grid.blocks)
        chosen = _choose_columns(grid, first, *roles)
        fields = [name for name in grid.names if name not in chain(*chosen.values())]
        if grid.index == "index" and "index" in fields:
            fields.remove("index")  # labels left by a filter, in a DataFrame that has ids
        blocks = [_arranged(block, chosen, fields) for block in chain([first], grid.blocks)]
    numbers = np.concatenate([block.numbers for block in blocks])
    columns = {
        name: tuple(chain.from_iterable(block.columns.pop(name) for block in blocks))
        for name in list(blocks[0].columns)
    }
    if not chosen["id"]:
        columns["id"] = tuple(map(str, range(1, len(numbers) + 1)))
    for name in map(unnamed, range(len(grid.names))):
        if name in columns and not any(columns[name]):
            del columns[name]  # a margin: no header and nothing under it
    _check_texts(columns["title"], columns["text"], numbers, grid.unit)
    if chosen["id"]:
        _check_ids(columns["id"], chosen["id"][0], numbers, grid.unit)
    return Catalog(columns | {"id": whole_ids(columns["id"])})


def _choose_columns(
    grid: Grid, first: Block, id: Role, title: Role, text: Role
) -> dict[str, list[str]]:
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
    if not texts and text.choice is None:
        others = (name for name in names if name not in titles + ids)
        if prose := [name for name in others if _is_prose(first.columns[name])]:
            raise ValueError(
                f"No column has a usual name for the text, but there is prose in {listed(prose)}. "
                f"Pass text={prose[0]!r}, or text=False to use the titles alone. The columns "
                f"are: {listed(names)}."
            )
    return {"id": ids, "title": titles, "text": texts}


def _is_prose(cells: Cells) -> bool:
    return sum(cell.count(" ") for cell in cells) >= 12 * len(cells)


def _arranged(block: Block, chosen: dict[str, list[str]], fields: Sequence[str]) -> Block:
    _check_for_header(block)
    columns = {role: block.joined(names, "\n") for role, names in chosen.items()}
    for name in fields:
        cells = block.columns[name]
        shared: dict[str, str] = {}  # a topic is then in memory once, not once for each article
        kept = unused(f"{name} (original)", fields) if name in MAIN_COLUMNS else name
        columns[kept] = tuple(map(shared.setdefault, cells, cells))
    return Block(block.numbers, columns)


def _check_for_header(block: Block) -> None:
    """Two exports pasted end to end leave a second header, which isn't an article."""
    names = tuple(block.columns)
    if len(names) > 1 and names[0] in block.columns[names[0]]:
        for number, row in zip(
            block.numbers, zip(*block.columns.values(), strict=True), strict=True
        ):
            if row == names:
                raise ValueError(f"The header is repeated in row {number}. Delete that row.")


def _check_texts(titles: Cells, texts: Cells, numbers: RowNumbers, unit: str) -> None:
    filled: Iterable[bool] = map(any, zip(titles, texts, strict=True))
    if not all(titles) and len(blank := numbers[~np.fromiter(filled, bool)]):
        raise ValueError(
            f"There is neither a title nor a text in {places(blank, unit)}. An article needs one "
            "or the other: fill it in, or delete the article."
        )


def _check_ids(ids: Cells, column: str, numbers: RowNumbers, unit: str) -> None:
    distinct = set(ids)
    if len(distinct) == len(ids) and "" not in distinct:
        return
    values = pd.Series(ids, index=numbers, dtype=object)
    if "" in distinct:
        problem = f"There is no id in {places(values.index[values == ''], unit)}"
    else:
        repeated = values[values.duplicated()].unique()
        problem = "Duplicate id " + "; ".join(
            f"{each!r} in {places(values.index[values == each], unit)}" for each in repeated[:5]
        )
        problem += f"; and {len(repeated) - 5:,} more" if len(repeated) > 5 else ""
    raise ValueError(
        f"{problem}. Each article needs an id of its own in {column!r}. Correct that column, "
        "name another with id=..., or pass id=False to number the articles."
    )

"""What every format is read into: named columns of text, a block of rows at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from reco_helpers.files.cells import Cells, tidy
from reco_helpers.files.columns import Role

BLOCK_ROWS = 512  # few enough to stay in the processor's cache while they are tidied
TOP_ROWS = 50  # the header is among these
Row = Sequence[str]
RowNumbers = NDArray[np.int32]  # as the user sees them


@dataclass(frozen=True)
class Block:
    numbers: RowNumbers
    columns: dict[str, Cells]

    def joined(self, names: Sequence[str], between: str) -> Cells:
        if len(names) < 2:
            return self.columns[names[0]] if names else ("",) * len(self.numbers)
        rows = zip(*(self.columns[name] for name in names), strict=True)
        return tuple(between.join(filter(None, row)) for row in rows)


@dataclass(frozen=True)
class Grid:
    names: list[str]
    blocks: Iterator[Block]
    unit: str = "row"  # what `Block.numbers` counts
    index: str | None = None  # the column made from a DataFrame's index or a JSON object's keys


def places(numbers: Any, unit: str = "row") -> str:
    """Such as "row 3", or "rows 3, 8, 9"."""
    more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
    return f"{unit}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{more}"


def unused(name: str, names: Iterable[str]) -> str:
    """`name`, or else "name (2)", "name (3)"..."""
    taken = set(names)
    options = chain([name], (f"{name} ({n})" for n in range(2, len(taken) + 2)))
    return next(option for option in options if option not in taken)


def unnamed(place: int) -> str:
    return f"column {place + 1}"


def column_names(header: Row) -> list[str]:
    names: list[str] = []
    for place, name in enumerate(tidy(header)):
        names.append(unused(name or unnamed(place), names))
    return names


def make_block(names: list[str], numbers: Iterable[int], columns: Iterable[Row]) -> Block:
    """Tidy the cells, and leave out the rows that have nothing at all in them."""
    cells, rows = [tidy(column) for column in columns], np.fromiter(numbers, np.int32)
    if not any(map(all, cells)):
        filled = list(map(any, zip(*cells, strict=True)))
        cells, rows = [tuple(compress(column, filled)) for column in cells], rows[filled]
    return Block(rows, dict(zip(names, cells, strict=True)))


def find_header(top: Sequence[Row], roles: Sequence[Role]) -> tuple[int, int]:
    """The place of the header among a sheet's top rows, and how many roles it has names for."""
    found, widest, after_gap = [], 0, False
    for place, row in enumerate(top):
        cells = [cell for cell in tidy(row) if cell]
        short = [cell for cell in cells if len(cell) < 100]
        # What lies above the header is skipped, so an article that happens to be called
        # "Description" must not pass for it: a header is wider than the rows above, or set apart.
        stands_out = len(cells) > widest or (after_gap and len(cells) == widest and place < 6)
        known = sum(any(map(role.recognises, short)) for role in roles)
        if cells and (stands_out or known > 1):
            found.append((known, 0 if known else len(cells), -place))
        if known > 1 and len(cells) >= max(map(len, top)):
            break
        widest, after_gap = max(widest, len(cells)), not cells
    known, _, place = max(found, default=(0, 0, 0))
    return -place, known


def from_rows(rows: Iterator[Row], roles: Sequence[Role]) -> Grid:
    """The table in a sheet's rows, without the title and the empty rows around it."""
    top = list(islice(rows, TOP_ROWS))
    place, _ = find_header(top, roles)
    header, below = list(top[place]) if top else [], top[place + 1 :]
    if not any(tidy(header)):
        return Grid([], iter([]))
    if all(len(row) > len(header) and not row[-1].strip() for row in below if any(tidy(row))):
        header.append("")  # every row but the header ends in a separator
    names = column_names(header)
    known = [n for n, name in enumerate(names, 1) if any(r.recognises(name) for r in roles)]
    return Grid(names, _blocks(chain(below, rows), names, place + 2, max(known, default=1)))


def _blocks(rows: Iterator[Row], names: list[str], start: int, fewest: int) -> Iterator[Block]:
    while batch := list(islice(rows, BLOCK_ROWS)):
        numbers = range(start, start + len(batch))
        if set(map(len, batch)) != {len(names)}:
            batch = [_fitted(row, n, len(names), fewest) for n, row in enumerate(batch, start)]
        yield make_block(names, numbers, zip(*batch, strict=True))
        start = numbers.stop


def _fitted(row: Row, number: int, width: int, fewest: int) -> Row:
    """A row may stop early, but not before the columns that matter: that is a broken row."""
    if not fewest <= len(row) <= width and any(tidy(row)):
        raise ValueError(
            f"The header has {width} columns, but row {number} has {len(row)}, starting with "
            f"{row[0][:40]!r}. Give it one cell for each column, and put double quotes around "
            "any cell that holds the separator or a line break."
        )
    return [*row[:width], *[""] * (width - len(row))]

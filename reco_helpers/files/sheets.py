"""The rows of a sheet or a CSV -> a grid, without the title that may stand above its header."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from reco_helpers.data.cells import as_text
from reco_helpers.files.grid import Grid
from reco_helpers.files.roles import Role

TOP_ROWS = 50  # the header is among these
Row = list[Any]


def find_header(rows: Iterable[Row], roles: Sequence[Role]) -> tuple[int, int, Row]:
    """How many roles the header has names for, its place among the rows, and its cells.

    What lies above the header is skipped. So a row of data that happens to say "Text" and "No"
    must not pass for it: the rows above have to look like a title, and not like a table.
    """
    best_rank, best_place, best_row = (0, 0), 0, []
    rows_above, widest, names_above, after_gap = 0, 0, False, False
    for place, row in enumerate(islice(rows, TOP_ROWS)):
        cells = list(filter(None, map(as_text, row)))
        names = [cell for cell in cells if any(role.recognises(cell) for role in roles)]
        known = sum(any(map(role.recognises, names)) for role in roles)
        if len(cells) > widest:  # a title is narrower than its table
            could_be = not names_above or after_gap or rows_above == widest == 1
        else:  # otherwise it takes two signs that a table starts here
            signs = [after_gap, rows_above == 1, len(names) == len(cells) > 1]
            could_be = not names_above and sum(signs) >= 2 and known > 0
        rank = (known, 0) if known else (0, len(cells))  # with no usual name, the widest wins
        if could_be and rank > best_rank:
            best_rank, best_place, best_row = rank, place, row
            if known > 1 and (len(cells) > 2 or len(names) == 2):
                break  # no later row is likelier
        if cells:
            rows_above, widest = rows_above + 1, max(widest, len(cells))
        names_above, after_gap = names_above or known > 0, not cells
    return best_rank[0], best_place, best_row


def from_rows(rows: list[Row], roles: Sequence[Role]) -> Grid:
    _, place, header = find_header(rows, roles)
    body = rows[place + 1 :] if header else []
    if all(len(row) == len(header) + 1 and not as_text(row[-1]) for row in body[:TOP_ROWS] if row):
        header = [*header, ""]  # every row but the header ends in a separator
    width = len(header)
    known = [n for n, name in enumerate(header, 1) if any(r.recognises(str(name)) for r in roles)]
    for n, row in enumerate(body):
        if len(row) == width:
            continue
        # A row may stop early, but not before the columns that matter: that is a broken row.
        if not max(known, default=1) <= len(row) <= width and any(map(as_text, row)):
            raise ValueError(
                f"The header has {width} columns, but row {place + n + 2} has {len(row)}, starting "
                f"with {row[0][:40]!r}. Give it one cell for each column, and put double quotes "
                "around any cell that holds the separator or a line break."
            )
        body[n] = [*row, *[""] * width][:width]
    cells = np.array(body, dtype=object).reshape(len(body), width)
    return Grid(header, cells.T, np.arange(len(body)) + place + 2)

"""Excel and OpenDocument workbooks."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from reco_helpers.data.cells import as_text
from reco_helpers.files.grid import Grid
from reco_helpers.files.roles import Role, listed, spelled_like
from reco_helpers.files.sheets import TOP_ROWS, Row, find_header, from_rows


def read_workbook(data: bytes, roles: Sequence[Role], sheet: str | int | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            names = book.sheet_names if sheet is None else [_named(book.sheet_names, sheet)]
            sheets: dict[str, Any] = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                for name in names
            }
    except CalamineError as error:
        raise ValueError(
            f"The file can't be read as a workbook ({error}). If it is an archive, unpack it. "
            "Otherwise save it again as .xlsx or CSV, without a password."
        ) from None
    return from_rows(_only_sheet(sheets, roles), roles)


def _only_sheet(sheets: dict[str, list[Row]], roles: Sequence[Role]) -> list[Row]:
    """The one sheet with data. Beside a table, a single column of remarks doesn't count."""
    widths = {
        name: max((sum(bool(as_text(cell)) for cell in row) for row in rows[:TOP_ROWS]), default=0)
        for name, rows in sheets.items()
    }
    known = {name for name, rows in sheets.items() if find_header(rows, roles)[0]}
    fewest = 2 if any(widths[name] > 1 for name in known) else 1
    filled = [name for name in sheets if name in known or widths[name] >= fewest]
    if len(filled) > 1:
        raise ValueError(
            f"Several sheets hold data: {listed(filled)}. Pass one, as in sheet={filled[0]!r}."
        )
    return sheets[filled[0]] if filled else []


def _named(names: list[str], sheet: str | int) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    if len(found := spelled_like(str(sheet), names)) != 1:
        raise ValueError(f"sheet={sheet!r} must name one of the sheets: {listed(names)}.")
    return found[0]

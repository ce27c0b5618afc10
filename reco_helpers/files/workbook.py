"""Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Sequence
from typing import Any, BinaryIO

from reco_helpers.files.cells import as_text, tidy
from reco_helpers.files.columns import Role, folded, listed
from reco_helpers.files.grid import TOP_ROWS, Grid, find_header, from_rows
from reco_helpers.files.limits import MAX_WHOLE_BYTES, check_size

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx, .xlsb and .ods; .xls


def read_workbook(file: BinaryIO, roles: Sequence[Role], sheet: str | int | None) -> Grid:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                size = sum(part.file_size for part in archive.infolist())
            check_size(size, MAX_WHOLE_BYTES, "bytes in an unpacked workbook")
        file.seek(0)
        with CalamineWorkbook.from_filelike(file) as book:
            names = book.sheet_names
            name = _only_sheet(book, roles) if sheet is None else _named_sheet(names, sheet)
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The file can't be read as a workbook ({error}). If it is an archive, unpack it. "
            "Otherwise save it again as .xlsx or CSV, without a password."
        ) from None
    return from_rows((list(map(as_text, row)) for row in rows), roles)


def _only_sheet(book: Any, roles: Sequence[Role]) -> str:
    """The one sheet with data. Beside a table, a single column of remarks doesn't count."""
    names: list[str] = book.sheet_names
    if len(names) == 1:
        return names[0]
    filled, tables, known = [], [], []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        top = [tidy([*map(as_text, row)]) for row in sheet.to_python(nrows=TOP_ROWS)]
        filled += [name] * any(map(any, top))
        tables += [name] * any(sum(map(bool, row)) > 1 for row in top)
        known += [name] * (find_header(top, roles)[1] > 0)
    if set(tables) & set(known):
        filled = list(dict.fromkeys(known + tables))
    if len(filled) > 1:
        raise ValueError(
            f"Several sheets hold data: {listed(filled)}. Pass one, as in sheet={filled[0]!r}."
        )
    return (filled or names)[0]


def _named_sheet(names: list[str], sheet: str | int) -> str:
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return names[sheet]
    found = [n for n in names if n == sheet] or [
        n for n in names if folded(n) == folded(f"{sheet}")
    ]
    if len(found) != 1:
        raise ValueError(f"sheet={sheet!r} must name one of the sheets: {listed(names)}.")
    return found[0]

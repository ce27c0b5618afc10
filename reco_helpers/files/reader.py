"""The one way in: a path, a DataFrame or a list of dicts -> a grid."""

import gzip
import os
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.files.delimited import read_delimited
from reco_helpers.files.encodings import as_utf8
from reco_helpers.files.grid import Grid, array_of, column_names
from reco_helpers.files.records import from_json, read_json
from reco_helpers.files.roles import Role
from reco_helpers.files.workbook import read_workbook
from reco_helpers.support.arguments import did_you_mean

Source = Any  # a path, a pandas or polars DataFrame, a list of dicts, or a dict of columns
LIMITS = {"bytes": 4 * 10**9, "articles": 5_000_000, "reads": 100_000_000, "judgments": 5_000_000}
_ZIP, _OLD_EXCEL, _GZIP, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"PAR1"


def read_grid(
    source: Source,
    roles: Sequence[Role],
    what: str,
    sheet: str | int | None,
    separator: str | None,
    encoding: str | None,
) -> Grid:
    """The rows of `source`, which are `what`. The names that `roles` know mark its header."""
    if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
        raise ValueError(f"separator must be one character, such as ';', but got {separator!r}.")
    if isinstance(source, str | os.PathLike):
        path = _local_file(source)
        data = _unpacked(path)
        if data.startswith((_ZIP, _OLD_EXCEL)):
            grid = read_workbook(data, roles, sheet)
        elif sheet is not None:
            raise ValueError(f"{path.name} isn't a workbook, so leave out sheet={sheet!r}.")
        elif data.startswith(_PARQUET):
            grid = _from_frame(_read_parquet(data, what), what)
        else:
            grid = _read_text(data, path.name, roles, what, separator, encoding)
    elif isinstance(source, list | tuple | dict):
        _check_size(len(source), what)
        grid = from_json(source if isinstance(source, dict) else list(source), roles)
    else:
        grid = _from_frame(source, what)
    _check_size(len(grid.numbers), what)
    if not len(grid.numbers):
        raise ValueError(f"Found no {what}: expected a header, with rows below it.")
    return grid


def _check_size(size: int, unit: str) -> None:
    if size > LIMITS[unit]:
        raise ValueError(
            f"The limit is {LIMITS[unit]:,} {unit}, and this has at least {size:,}. Load a part "
            "of it, such as the most recent rows."
        )


def _local_file(source: str | os.PathLike[str]) -> Path:
    if re.match(r"\w{2,}://", str(source)):
        raise ValueError("source is a URL, but only local files are read. Download it first.")
    path = Path(source).expanduser()
    if source and path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Only load_catalog reads one: pass a file.")
    if not path.is_file():
        beside = [each.name for each in path.parent.glob("*") if each != path]
        raise FileNotFoundError(
            f"There is no file {path.name!r} in {path.absolute().parent}."
            f"{did_you_mean(path.name, beside)}"
        )
    return path


def _unpacked(path: Path) -> bytes:
    """The file's bytes. Its size, packed and unpacked, is checked before they are kept."""
    _check_size(path.stat().st_size, "bytes")
    data = path.read_bytes()
    if data.startswith(_GZIP):
        try:  # gzip doesn't record a large size, so run through the file to measure it
            _check_size(gzip.GzipFile(fileobj=BytesIO(data)).seek(LIMITS["bytes"] + 1), "bytes")
            data = gzip.decompress(data)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise ValueError(f"{path.name} is damaged ({error}). Get it again.") from None
    if data.startswith(_ZIP):
        with suppress(zipfile.BadZipFile):  # the workbook's reader reports that
            parts = zipfile.ZipFile(BytesIO(data)).infolist()
            _check_size(sum(part.file_size for part in parts), "bytes")
    return data


def _read_text(
    data: bytes,
    name: str,
    roles: Sequence[Role],
    what: str,
    separator: str | None,
    encoding: str | None,
) -> Grid:
    suffix = Path(name.lower().removesuffix(".gz")).suffix
    by_line = suffix in (".jsonl", ".ndjson")
    try:
        data = as_utf8(data, encoding)
        if re.match(rb"(?i)\s*<(\?xml|!doctype|html)", data):
            raise ValueError(f"{name} is XML or a web page. Export it as CSV, Excel or JSON.")
        named_json = (by_line or suffix == ".json") and re.match(rb"\s*\S", data)
        if named_json or re.match(rb"\s*(\[\s*)?{", data):
            # Whatever the file's name, two objects on lines of their own are JSON Lines.
            lines = re.match(rb"\s*{" if by_line else rb"\s*{.*}\s*\n\s*{", data)
            return read_json(data, roles, bool(lines))
        if len(data) > 2 * LIMITS[what] and b'"' not in data:  # quotes may hide line breaks
            _check_size(data.count(b"\n") - 1, what)
        return read_delimited(data, roles, separator)
    except UnicodeDecodeError as error:
        near = error.object[max(0, error.start - 30) : error.end + 30]
        line = data.count(b"\n", 0, max(0, data.find(near)) + min(30, error.start)) + 1
        raise ValueError(
            f"{name} isn't all {encoding or error.encoding} text: see the byte "
            f"{error.object[error.start]:#x} in line {line}, in {near!r}. Correct it there, or "
            "pass the right encoding, such as encoding='cp1252' or, from a Mac, 'mac-roman'."
        ) from None


def _read_parquet(data: bytes, what: str) -> pd.DataFrame:
    try:
        from pyarrow import parquet  # type: ignore[import-untyped,unused-ignore]
    except ImportError:
        raise ImportError("Reading Parquet needs pyarrow: run `pip install pyarrow`.") from None
    metadata = parquet.read_metadata(BytesIO(data))
    _check_size(metadata.num_rows, what)
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    _check_size(sum(group.total_byte_size for group in groups), "bytes")
    return pd.read_parquet(BytesIO(data), dtype_backend="numpy_nullable")


def _from_frame(frame: Any, what: str) -> Grid:
    if type(frame).__name__ == "DataFrame" and hasattr(frame, "get_columns"):  # polars
        frame = pd.DataFrame({column.name: _from_polars(column) for column in frame.get_columns()})
    if not isinstance(frame, pd.DataFrame):
        raise TypeError(
            "source must be the path of a file, a DataFrame or a list of dicts, but got a "
            f"{type(frame).__name__}."
        )
    _check_size(len(frame), what)
    columns: list[tuple[Any, Any]] = list(frame.items())
    # An unnamed index of integers is only row numbers, or what a filter has left of them.
    if frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index):
        for level, name in enumerate(frame.index.names):
            if name is None or name not in frame.columns:  # set_index(drop=False) leaves a copy
                columns.append((name or "index", frame.index.get_level_values(level)))
    names = column_names(name for name, _ in columns)
    arrays = (array_of(column) for _, column in columns)
    index = names[-1] if len(names) == frame.shape[1] + 1 else None
    return Grid(names, arrays, np.arange(len(frame)), "position", index)


def _from_polars(column: Any) -> Any:
    """polars' own `to_pandas` needs pyarrow."""
    if zone := getattr(column.dtype, "time_zone", None):
        return pd.DatetimeIndex(column.to_numpy(), tz="UTC").tz_convert(zone)
    plain = column.dtype.is_temporal() or (column.dtype.is_numeric() and not column.has_nulls())
    return column.to_numpy() if plain else pd.Series(column.to_list(), dtype=object)

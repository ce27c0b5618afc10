"""The one way in: a path or a DataFrame -> a grid of text."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from io import TextIOWrapper
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TextIO

import pandas as pd

from reco_helpers.files.columns import Role
from reco_helpers.files.delimited import read_delimited
from reco_helpers.files.frames import read_frame
from reco_helpers.files.grid import Block, Grid
from reco_helpers.files.limits import MAX_BYTES, MAX_WHOLE_BYTES, RowLimit, check_size
from reco_helpers.files.records import read_json, read_json_lines
from reco_helpers.files.workbook import SIGNATURES, read_workbook
from reco_helpers.support.arguments import did_you_mean

Source = str | os.PathLike[str] | pd.DataFrame

# What French and English files come in. Given more to choose from, chardet can take one "è" for
# a Czech letter, or "L’arrosage" for Mac Roman's "Líarrosage".
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@contextmanager
def open_grid(
    source: Source,
    roles: Sequence[Role],
    limit: RowLimit,
    sheet: str | int | None,
    separator: str | None,
    encoding: str | None,
) -> Iterator[Grid]:
    """The rows of `source`. The names that `roles` recognise tell its header from a title."""
    if separator is not None and (not isinstance(separator, str) or len(separator) != 1):
        raise ValueError(f"separator must be one character, such as ';', but got {separator!r}.")
    if isinstance(source, pd.DataFrame):
        limit.check(len(source))
        yield _checked(read_frame(source), limit)
        return
    path = _local_file(source)
    check_size(path.stat().st_size, MAX_BYTES, "bytes")
    with path.open("rb") as file:
        if file.peek().startswith(SIGNATURES):
            yield _checked(read_workbook(file, roles, sheet), limit)
            return
        if sheet is not None:
            raise ValueError(f"{path.name} isn't a workbook, so leave out sheet={sheet!r}.")
        limit.check(_rows_at_least(file))
        encoding = encoding or _encoding(path.read_bytes())
        file.seek(0)
        # A byte-order mark isn't part of the first column's name.
        codec = "utf-8-sig" if re.fullmatch("(?i)utf.?8", encoding) else encoding
        try:
            with TextIOWrapper(file, codec, newline="") as text:
                yield _checked(_read_text(text, path, roles, separator), limit)
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 30) : error.end + 30]
            raise ValueError(
                f"{path.name} isn't all {encoding} text: see {near!r}. Correct it there, or pass "
                "the right encoding, such as encoding='cp1252' or, from a Mac, 'mac-roman'."
            ) from None


def _local_file(source: object) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise TypeError(
            f"source must be the path of a file or a DataFrame, but got a {type(source).__name__}."
        )
    if re.match(r"\w{2,}://", str(source)):
        raise ValueError("source is a URL, but only local files are read. Download it first.")
    path = Path(source).expanduser()
    if not path.is_file():
        beside = [each.name for each in path.parent.glob("*") if each.is_file()]
        raise FileNotFoundError(
            f"There is no file {path.name!r} in {path.absolute().parent}."
            f"{did_you_mean(path.name, beside)}"
        )
    return path


def _encoding(data: bytes) -> str:
    import chardet

    # All of the file, since its first accent may lie megabytes in.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise ValueError(
            "The file isn't CSV, TSV, Excel, JSON or JSON Lines. Unpack it if it is compressed, "
            "or read it with pandas and pass the DataFrame."
        )
    return found["encoding"]


def _rows_at_least(file: BinaryIO) -> int:
    """A quick count, to refuse a huge file unparsed. It stops where a quote may hide a break."""
    file.seek(0)
    lines = 0
    while (piece := file.read(2**20)) and b'"' not in piece:
        lines += piece.count(b"\n")
    return lines - 1


def _read_text(text: TextIO, path: Path, roles: Sequence[Role], separator: str | None) -> Grid:
    start, suffix = text.read(2**16).lstrip(), path.suffix.lower()
    text.seek(0)
    if re.match(r"(?i)<(\?xml|!doctype|html)", start):
        raise ValueError(f"{path.name} is XML or a web page. Export it as CSV, Excel or JSON.")
    by_line = suffix in (".jsonl", ".ndjson")
    if not start or not (by_line or suffix == ".json" or re.match(r"\[?\s*{", start)):
        return read_delimited(text, roles, separator)
    if start.startswith("{") and (by_line or re.match(r".*}\s*\n\s*{", start)):
        return read_json_lines(text)
    check_size(path.stat().st_size, MAX_WHOLE_BYTES, "bytes of JSON (JSON Lines can be larger)")
    return read_json(text, roles)


def _checked(grid: Grid, limit: RowLimit) -> Grid:
    """The same grid, which has some rows and not too many."""

    def blocks() -> Iterator[Block]:
        rows = 0
        for block in grid.blocks:
            rows += len(block.numbers)
            limit.check(rows)
            if len(block.numbers):
                yield block

    remaining = blocks()
    if not grid.names or (first := next(remaining, None)) is None:
        raise ValueError(f"Found no {limit.unit}: expected a header, with rows below it.")
    return replace(grid, blocks=chain([first], remaining))

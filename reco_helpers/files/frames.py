"""DataFrames."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from reco_helpers.files.cells import as_text
from reco_helpers.files.grid import BLOCK_ROWS, Block, Grid, column_names, make_block


def read_frame(frame: pd.DataFrame) -> Grid:
    columns: list[Any] = [column.array for _, column in frame.items()]
    header = list(map(as_text, frame.columns))
    for level, name in enumerate(frame.index.names if has_labels(frame.index) else []):
        if name is None or as_text(name) not in header:  # set_index(drop=False) leaves a copy
            columns.append(frame.index.get_level_values(level).array)
            header.append(as_text(name) or "index")
    names = column_names(header)

    def blocks() -> Iterator[Block]:
        for start in range(0, len(frame), BLOCK_ROWS):
            stop = min(start + BLOCK_ROWS, len(frame))
            yield make_block(names, range(start, stop), (_texts(c[start:stop]) for c in columns))

    return Grid(
        names, blocks(), "position", names[-1] if len(names) == frame.shape[1] + 1 else None
    )


def has_labels(index: "pd.Index[Any]") -> bool:
    """False for the row numbers that pandas makes up, whatever a filter has left of them."""
    return index.name is not None or not pd.api.types.is_integer_dtype(index)


def _texts(values: Any) -> list[str]:
    if values.dtype.kind == "M":
        values = values.to_pydatetime()  # several times quicker than a Timestamp for each
    elif values.dtype.kind != "f":  # as a Python float, a float32 would gain false digits
        values = values.astype(object)
    return list(map(as_text, values))

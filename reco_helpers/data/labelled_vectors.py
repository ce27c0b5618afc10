"""Vectors made elsewhere, put in catalog order: by their labels if they have any."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import Catalog
from reco_helpers.data.cells import as_text

_ID_COLUMN = re.compile(r"(?i:(n|uu|.*[_ ])?id|index|unnamed: 0|r[eé]f|sku)|.*[a-z]I[dD]")
_BY_PLACE = "If the rows are already in catalog order, pass an array of the numbers alone."


def in_catalog_order(vectors: Any, catalog: Catalog) -> Any:
    """A row for each article. An array is taken as it is, and a DataFrame or a dict by its ids."""
    if isinstance(vectors, Mapping):
        vectors = pd.Series(list(vectors.values()), pd.Index(list(vectors), name="id"), object)
    if not hasattr(vectors, "columns") and not isinstance(vectors, pd.Series):
        return vectors
    frame = _as_frame(vectors)
    labels = [name for name in frame.columns if _holds_labels(name, frame[name], catalog)]
    numbers = frame.drop(columns=labels)
    with_ids = [name for name in labels if set(map(as_text, frame[name])) >= set(catalog.ids)]
    index = pd.Index(frame[(with_ids or labels)[0]]) if labels else frame.index
    if _is_labelled(index, catalog):
        numbers = numbers.iloc[_places(pd.Index(map(as_text, index)), catalog)]
    if numbers.shape[1] == 1 and numbers.dtypes.iloc[0].kind == "O":  # a vector in each cell
        return numbers.iloc[:, 0].tolist()
    for name in numbers.select_dtypes(exclude="number"):
        raise ValueError(f"vectors has a column {name!r} that isn't numbers. Drop that column.")
    table = numbers.to_numpy(np.float32)
    # An id or a year would outweigh all the real dimensions.
    first, sizes = table[:1000], abs(table[:1000]).max(axis=0, initial=0)
    outsized = (first == first.round()).all(axis=0) & (sizes > 2.5 * max(np.median(sizes), 1))
    for name in numbers.columns[outsized]:
        raise ValueError(
            f"Column {name!r} of vectors holds large whole numbers, unlike the others. Name it "
            f"'id' if it holds the ids, and drop it if it isn't a dimension. {_BY_PLACE}"
        )
    return table


def _as_frame(table: Any) -> pd.DataFrame:
    if isinstance(table, pd.Series):
        return table.to_frame("vector")
    if isinstance(table, pd.DataFrame):
        return table
    return pd.DataFrame({name: table[name].to_list() for name in table.columns})  # from polars


def _holds_labels(name: Any, column: "pd.Series[Any]", catalog: Catalog) -> bool:
    """Whether a column names the rows, and so isn't one of the dimensions."""
    if not isinstance(name, str):
        return False
    return bool(_ID_COLUMN.fullmatch(name)) or all(as_text(cell) in catalog for cell in column)


def _is_labelled(index: "pd.Index[Any]", catalog: Catalog) -> bool:
    """False for the row numbers that pandas makes up."""
    if index.name not in (None, "index", "Unnamed: 0") or index.dtype.kind not in "iu":
        return True
    if not index.equals(pd.RangeIndex(len(index))):  # what a filter or a sort left, or else ids
        return all(map(str.isdigit, catalog.ids))
    numbers = tuple(map(str, index))
    if numbers != catalog.ids and set(numbers) == set(catalog.ids):
        raise ValueError(
            "The rows of vectors are numbered from 0, and so are the catalog's ids, in another "
            f"order. If those numbers are ids, pass vectors.rename_axis('id'). {_BY_PLACE}"
        )
    return False


def _places(labels: "pd.Index[Any]", catalog: Catalog) -> Any:
    if labels.has_duplicates:
        raise ValueError(f"vectors has several rows labelled {labels[labels.duplicated()][0]!r}.")
    places = labels.get_indexer(pd.Index(catalog.ids))
    if (places < 0).any():
        others = [label for label in labels if label not in catalog]
        instead = f", but has one labelled {others[0]!r}" if others else ""
        raise ValueError(
            f"vectors has no row labelled {catalog.ids[places.argmin()]!r}{instead}. Label each "
            f"row with its article's id. {_BY_PLACE}"
        )
    return places

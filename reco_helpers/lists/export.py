"""A list for every article or every reader, as a DataFrame, CSV or JSON."""

import csv
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import Catalog
from reco_helpers.lists.results import with_columns
from reco_helpers.support.arguments import as_list
from reco_helpers.support.tables import ShownAsTable, Table, counted, of_which_first
from reco_helpers.support.vectors import Floats, Rows
from reco_helpers.support.writing import replacing, write_text

# A spreadsheet runs a cell that starts with = + - or @. One that expects another separator
# than the file's also starts a cell after each separator inside a title.
# A cell such as -12 is only a number.
_FORMULA_START = re.compile(r'(^(?!-[0-9]+\Z)\s*|[;,\t\r\n]"*)(?=[=+\-@＝＋－＠])')


@dataclass(frozen=True, repr=False, eq=False)
class AllResults(ShownAsTable):
    """One list for each of `keys`, which are article ids or reader ids, as `kind` says.

    `rows[i]` holds the catalog rows of list `i`, padded with -1 if it ran out of candidates.
    """

    catalog: Catalog
    kind: str
    keys: Sequence[str]
    rows: Rows
    scores: Floats

    def __len__(self) -> int:
        return len(self.keys)

    def to_frame(self, *, columns: Sequence[str] = ()) -> pd.DataFrame:
        """One line for each recommendation: article or reader, rank, id, title, score; then any
        other `columns` of the catalog, such as an address to link to."""
        lists, places = np.nonzero(self.rows >= 0)
        rows = self.rows[lists, places].tolist()
        frame = pd.DataFrame(
            {
                self.kind: np.array(self.keys, dtype=object)[lists],
                "rank": places + 1,
                "id": self.catalog.cells("id", rows),
                "title": self.catalog.labels(rows),
                "score": self.scores[lists, places],
            }
        )
        return with_columns(frame, self.catalog, rows, as_list("columns", columns))

    def to_csv(self, path: str | Path, *, columns: Sequence[str] = (), sep: str = ",") -> None:
        """Write `to_frame()` for a spreadsheet. French Excel wants `sep=";"`.

        Text that would run as a formula gets an apostrophe in front; JSON keeps it exact.
        """
        frame = self.to_frame(columns=columns)
        decimal = "," if sep == ";" else "."
        scores = [f"{score:.4f}".replace(".", decimal) for score in frame["score"].tolist()]
        as_text = cache(partial(_FORMULA_START.sub, r"\1'"))  # a title comes up in many lists
        numbers = {"rank": frame["rank"].tolist(), "score": scores}
        cells = [numbers.get(name) or map(as_text, frame[name].tolist()) for name in frame.columns]
        # Without the byte-order mark, Excel garbles accents.
        with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file, delimiter=sep)
            writer.writerow(map(as_text, frame.columns))
            writer.writerows(zip(*cells, strict=True))

    def to_json(
        self, path: str | Path, *, columns: Sequence[str] = (), scores: bool = True
    ) -> None:
        """Write `{"a1": [{"id": ..., "title": ..., "score": ...}, ...], ...}`, best first.

        With `scores=False`, editing one article changes only the lists that it joins or leaves.
        """
        frame = self.to_frame(columns=columns).drop(columns="rank")
        frame["score"] = frame["score"].astype(float).round(4)
        lists: dict[str, list[Any]] = {key: [] for key in self.keys}
        for line in frame.drop(columns=[] if scores else "score").to_dict("records"):
            lists[line.pop(self.kind)].append(line)
        write_text(path, json.dumps(lists, ensure_ascii=False, indent=2) + "\n")

    def table(self) -> Table:
        first = replace(self, keys=self.keys[:2], rows=self.rows[:2], scores=self.scores[:2])
        frame = first.to_frame()
        shown = of_which_first(len(first), len(self))
        caption = f"Lists for {counted(len(self), self.kind)}{shown}"
        return Table(list(frame.columns), frame.to_numpy().tolist(), caption)

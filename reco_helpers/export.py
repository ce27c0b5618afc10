"""A list for every article or every reader, as a DataFrame, CSV or JSON."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd

from reco_helpers.catalog import Catalog
from reco_helpers.tables import ShownAsTable, Table
from reco_helpers.vectors import Floats, Rows

# A spreadsheet runs a cell that starts with = + - or @. One that expects another separator
# than the file's also starts a cell after each separator inside a title.
_FORMULA_START = re.compile(r'(^\s*|[;,\t\r\n]"*)(?=[=+\-@＝＋－＠])')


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

    def to_frame(self) -> pd.DataFrame:
        """One line for each recommendation: article or reader, rank, id, title, score."""
        lists, places = np.nonzero(self.rows >= 0)
        rows = self.rows[lists, places]
        return pd.DataFrame(
            {
                self.kind: np.array(self.keys, dtype=object)[lists],
                "rank": places + 1,
                "id": np.array(self.catalog.ids, dtype=object)[rows],
                "title": np.array(self.catalog.column("title"), dtype=object)[rows],
                "score": self.scores[lists, places],
            }
        )

    def to_csv(self, path: str | Path, *, sep: str = ",") -> None:
        """Write `to_frame()` for a spreadsheet. French Excel wants `sep=";"`.

        Text that would run as a formula gets an apostrophe in front; JSON keeps it exact.
        """
        frame = self.to_frame()
        for column in (self.kind, "id", "title"):
            frame[column] = [_FORMULA_START.sub(r"\1'", text) for text in frame[column]]
        frame.to_csv(
            Path(path),
            index=False,
            encoding="utf-8-sig",  # without the byte-order mark, Excel garbles accents
            sep=sep,
            decimal="," if sep == ";" else ".",
            float_format="%.4f",
            lineterminator="\r\n",
        )

    def to_json(self, path: str | Path) -> None:
        """Write `{"a1": [{"id": ..., "title": ..., "score": ...}, ...], ...}`, best first."""
        lists: dict[str, list[dict[str, object]]] = {key: [] for key in self.keys}
        for key, _, article_id, title, score in self.to_frame().itertuples(index=False):
            lists[key].append({"id": article_id, "title": title, "score": round(float(score), 4)})
        Path(path).expanduser().write_text(json.dumps(lists, ensure_ascii=False), encoding="utf-8")

    def table(self) -> Table:
        first = replace(self, keys=self.keys[:2], rows=self.rows[:2], scores=self.scores[:2])
        frame = first.to_frame()
        caption = f"Lists for {len(self):,} {self.kind}s, of which the first {len(first)}"
        return Table(list(frame.columns), frame.to_numpy().tolist(), caption)

"""Who read what, and when."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from reco_helpers.data.catalog import Catalog, Id, UnknownIdError
from reco_helpers.support.arguments import as_id, did_you_mean, warn
from reco_helpers.support.tables import ShownAsTable, Table, counted
from reco_helpers.support.vectors import Mask, Rows, read_only

Times = NDArray[np.datetime64]


@dataclass(frozen=True, repr=False, eq=False)
class Log(ShownAsTable):
    """Reads, grouped by reader, with each reader's oldest first. `load_log` makes one.

    Read `i` is `reader_ids[readers[i]]` reading `article_ids[articles[i]]` at `times[i]` (UTC).
    """

    reader_ids: tuple[str, ...]
    article_ids: tuple[str, ...]
    readers: Rows
    articles: Rows
    times: Times | None
    simulated: bool = False

    def __post_init__(self) -> None:
        for array in (self.readers, self.articles, self.times):
            if array is not None:
                read_only(array)

    @classmethod
    def from_columns(cls, readers: Any, articles: Any, times: Times | None = None) -> "Log":
        """Sort columns of ids into a log. With equal times, or none, row order is reading order."""
        reader_codes, reader_ids = pd.factorize(pd.Series(readers))
        article_codes, article_ids = pd.factorize(pd.Series(articles))
        order = np.lexsort([reader_codes] if times is None else [times, reader_codes])
        ids = (tuple(map(as_id, each.tolist())) for each in (reader_ids, article_ids))
        return cls(next(ids), next(ids), reader_codes, article_codes, times).take(order)

    def __len__(self) -> int:
        return len(self.readers)

    def take(self, reads: Mask | Rows) -> "Log":
        """The log of these reads alone."""
        times = None if self.times is None else self.times[reads]
        return replace(
            self, readers=self.readers[reads], articles=self.articles[reads], times=times
        )

    def first_reads(self) -> "Log":
        """The log without re-reads."""
        pairs = pd.Series(self.readers * len(self.article_ids) + self.articles)
        return self.take(~pairs.duplicated().to_numpy())

    def within(self, catalog: Catalog, *, quiet: bool = False) -> "Log":
        """The reads of this catalog's articles, with `articles` as the catalog's row numbers."""
        if self.article_ids is catalog.ids:
            return self
        rows = np.array([catalog.row(a) if a in catalog else -1 for a in self.article_ids], np.intp)
        known = rows[self.articles] >= 0
        if not quiet and not known.all():
            unknown = [self.article_ids[code] for code in pd.unique(self.articles[~known])[:3]]
            if not known.any():
                raise ValueError(
                    f"No article of the log is in the catalog: the log has ids such as {unknown}, "
                    f"and the catalog {list(catalog.ids[:3])}. Check load_log(article=...) and "
                    "load_catalog(id=...)."
                )
            warn(
                f"Left out {(~known).sum():,} of the log's {len(self):,} reads, whose articles "
                f"aren't in the catalog, such as {', '.join(map(repr, unknown))}."
            )
        kept = self.take(known)
        return replace(kept, article_ids=catalog.ids, articles=rows[kept.articles])

    def spans(self) -> dict[int, slice]:
        """For each reader's number, where their reads lie in the log."""
        edges = np.flatnonzero(np.diff(self.readers, prepend=-1, append=-1)).tolist()
        return dict(
            zip(self.readers[edges[:-1]].tolist(), map(slice, edges, edges[1:]), strict=False)
        )

    def history(self, reader: Id) -> list[str]:
        """The ids that one reader read, oldest first, as `for_reader` takes them."""
        key = as_id(reader)
        if key not in self.reader_ids:
            raise UnknownIdError(
                f"No reader has the id {key!r}.{did_you_mean(key, self.reader_ids)}"
            )
        codes = self.articles[self.readers == self.reader_ids.index(key)]
        return [self.article_ids[code] for code in codes]

    def to_frame(self) -> pd.DataFrame:
        columns: dict[str, Any] = {
            "reader": np.array(self.reader_ids, dtype=object)[self.readers],
            "article": np.array(self.article_ids, dtype=object)[self.articles],
        }
        return pd.DataFrame(columns if self.times is None else {**columns, "time": self.times})

    def table(self) -> Table:
        first = self.take(np.arange(min(5, len(self)))).to_frame()
        reads = counted(len(self), "simulated read" if self.simulated else "read")
        articles, readers = len(pd.unique(self.articles)), len(pd.unique(self.readers))
        caption = f"{reads} of {counted(articles, 'article')} by {counted(readers, 'reader')}"
        caption += f", of which the first {len(first)}" if len(first) < len(self) else ""
        return Table(list(first.columns), first.to_numpy().tolist(), caption)


def as_log(log: Any) -> Log:
    if not isinstance(log, Log):
        raise TypeError(f"log must come from load_log(...), but got a {type(log).__name__}.")
    return log

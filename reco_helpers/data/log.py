"""Who read what, and when."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.addresses import rows_of
from reco_helpers.data.catalog import Catalog, Id, UnknownIdError
from reco_helpers.support.arguments import as_id, did_you_mean, warn
from reco_helpers.support.tables import ShownAsTable, Table, counted, of_which_first
from reco_helpers.support.vectors import Mask, Rows, Times, read_only


class LoggedReads(list[str]):
    """The ids that one reader of a log read and didn't dislike, oldest first.

    Given these, `for_reader` also knows their `times` and what was `disliked`, and passes over any
    article that has left the catalog. In a list that someone typed, an unknown id is a mistake.
    """

    def __init__(
        self, ids: Iterable[str], disliked: Iterable[str], times: Mapping[str, np.datetime64]
    ) -> None:
        super().__init__(ids)
        self.disliked, self.times = list(disliked), times

    def __getitem__(self, place: Any) -> Any:
        """A part such as `history[-5:]` is still this reader's, and so is a longer list."""
        part = super().__getitem__(place)
        return LoggedReads(part, self.disliked, self.times) if isinstance(place, slice) else part

    def __add__(self, more: Any) -> Any:
        return LoggedReads([*self, *more], self.disliked, self.times)


@dataclass(frozen=True, repr=False, eq=False)
class Log(ShownAsTable):
    """Reads, grouped by reader, with each reader's oldest first. `load_log` makes one.

    Read `i` is `reader_ids[readers[i]]` reading `article_ids[articles[i]]` at `times[i]` (UTC).
    `disliked[i]` says that they rated it below the middle of the scale.
    """

    reader_ids: tuple[str, ...]
    article_ids: tuple[str, ...]
    readers: Rows
    articles: Rows
    times: Times | None
    disliked: Mask
    simulated: bool = False

    def __post_init__(self) -> None:
        for array in (self.readers, self.articles, self.times, self.disliked):
            if array is not None:
                read_only(array)

    @classmethod
    def from_columns(
        cls, readers: Any, articles: Any, times: Times | None = None, disliked: Mask | None = None
    ) -> "Log":
        """Sort columns of ids into a log. With equal times, or none, row order is reading order."""
        (reader_codes, reader_ids), (article_codes, article_ids) = map(_coded, (readers, articles))
        order = np.lexsort([reader_codes] if times is None else [times, reader_codes])
        return cls(
            reader_ids,
            article_ids,
            reader_codes[order],
            article_codes[order],
            None if times is None else times[order],
            np.zeros(len(order), bool) if disliked is None else np.asarray(disliked, bool)[order],
        )

    def __len__(self) -> int:
        return len(self.readers)

    def take(self, reads: Mask | Rows) -> "Log":
        """The log of these reads alone."""
        return replace(
            self,
            readers=self.readers[reads],
            articles=self.articles[reads],
            times=None if self.times is None else self.times[reads],
            disliked=self.disliked[reads],
        )

    def first_reads(self) -> "Log":
        """The log without re-reads."""
        pairs = pd.Series(self.readers * len(self.article_ids) + self.articles)
        return self.take(~pairs.duplicated().to_numpy())

    def with_last_ratings(self, *periods: Mask) -> "Log":
        """When a reader has several rows for one article, the latest speaks for them all.

        With `periods`, such as "before a date", it speaks only for those of its own period.
        """
        if not self.disliked.any():
            return self
        rows = pd.Series(self.disliked).groupby([self.readers, self.articles, *periods])
        return replace(self, disliked=rows.transform("last").to_numpy(bool))

    def liked(self) -> "Log":
        """The log without dislikes, which are no evidence for an article."""
        return self.take(~self.with_last_ratings().disliked) if self.disliked.any() else self

    def within(self, catalog: Catalog, *, quiet: bool = False) -> "Log":
        """The reads of this catalog's articles, with `articles` as the catalog's row numbers.

        The log may name an article by its id, or by the address of its page.
        """
        if self.article_ids is catalog.ids:
            return self
        rows = rows_of(catalog, self.article_ids)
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

    def history(self, reader: Id) -> LoggedReads:
        """The ids that one reader read, oldest first, as `for_reader` takes them."""
        key = as_id(reader)
        if key not in self.reader_ids:
            raise UnknownIdError(
                f"No reader has the id {key!r}.{did_you_mean(key, self.reader_ids)}"
            )
        reads = self.take(np.flatnonzero(self.readers == self.reader_ids.index(key)))
        ids = np.array([self.article_ids[code] for code in reads.articles], dtype=object)
        disliked = reads.with_last_ratings().disliked
        times = {} if reads.times is None else dict(zip(ids, reads.times, strict=True))
        return LoggedReads(ids[~disliked], ids[disliked], times)

    def to_frame(self) -> pd.DataFrame:
        columns: dict[str, Any] = {
            "reader": np.array(self.reader_ids, dtype=object)[self.readers],
            "article": np.array(self.article_ids, dtype=object)[self.articles],
        }
        if self.times is not None:
            columns["time"] = self.times
        if self.disliked.any():
            columns["disliked"] = self.disliked
        return pd.DataFrame(columns)

    def table(self) -> Table:
        first = self.take(np.arange(min(5, len(self)))).to_frame()
        reads = counted(len(self), "simulated read" if self.simulated else "read")
        articles, readers = len(pd.unique(self.articles)), len(pd.unique(self.readers))
        caption = f"{reads} of {counted(articles, 'article')} by {counted(readers, 'reader')}"
        if dislikes := int(self.disliked.sum()):
            caption += f" (with {counted(dislikes, 'dislike')})"
        caption += of_which_first(len(first), len(self))
        return Table(list(first.columns), first.to_numpy().tolist(), caption)


def _coded(ids: Any) -> tuple[Rows, tuple[str, ...]]:
    """Each distinct id once, and for each read the number of its id."""
    if isinstance(ids, pd.Categorical):  # as the file reader gives them
        return ids.codes.astype(np.intp), tuple(ids.categories.tolist())
    codes, distinct = pd.factorize(pd.Series(ids))
    return codes, tuple(map(as_id, np.asarray(distinct).tolist()))


def as_log(log: Any) -> Log:
    if not isinstance(log, Log):
        raise TypeError(f"log must come from load_log(...), but got a {type(log).__name__}.")
    return log

"""A ranked list of articles, and its table."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import overload

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import Article, Catalog
from reco_helpers.lists.reasons import Reason
from reco_helpers.ranking import diversity
from reco_helpers.support.tables import ShownAsTable, Table, one_line
from reco_helpers.support.vectors import Floats, Rows


@dataclass(frozen=True)
class Recommendation:
    """One line of a result."""

    article: Article
    score: float
    _reason: Callable[[], Reason] = field(repr=False, compare=False)

    @property
    def because(self) -> Reason:
        """The reads and the signals behind the score."""
        return self._reason()


@dataclass(frozen=True, repr=False, eq=False)
class Results(ShownAsTable):
    """Articles in the order recommended. `rows` are their places in the catalog.

    `note` says when the list isn't an ordinary one, as in a cold start.
    """

    catalog: Catalog
    rows: Rows
    scores: Floats
    _vectors: Floats
    _explain: Callable[[], list[Reason]]  # called only if someone asks why
    note: str = ""

    @property
    def ids(self) -> list[str]:
        return self._column("id")

    @property
    def diversity(self) -> float:
        """1 - the mean cosine between two of the articles; 0 for fewer than two."""
        return float(diversity(self.rows[None], self._vectors)[0])

    @cached_property
    def reasons(self) -> list[Reason]:
        return self._explain()

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Recommendation]:
        return (self[place] for place in range(len(self)))

    @overload
    def __getitem__(self, place: int) -> Recommendation: ...
    @overload
    def __getitem__(self, place: slice) -> "Results": ...
    def __getitem__(self, place: int | slice) -> "Recommendation | Results":
        if isinstance(place, slice):
            rows, scores = self.rows[place], self.scores[place]
            return replace(self, rows=rows, scores=scores, _explain=lambda: self.reasons[place])
        article = self.catalog[self.ids[place]]
        return Recommendation(article, float(self.scores[place]), lambda: self.reasons[place])

    def to_frame(self) -> pd.DataFrame:
        """Rank, id, title and score, then the catalog's other columns."""
        frame = pd.DataFrame(
            {
                "rank": np.arange(1, len(self) + 1),
                "id": self.ids,
                "title": self._column("title"),
                "score": self.scores,
            }
        )
        return with_columns(frame, self.catalog, self.rows.tolist(), self.catalog.field_names)

    def table(self, *fields: str) -> Table:
        """The list, with these columns of the catalog; by default, two that group articles."""
        fields = fields or self.catalog.categories[:2]
        return self._table({name: [one_line(v, 30) for v in self._column(name)] for name in fields})

    def why(self) -> Table:
        """The list, with each signal's share of each score and the reads that added most."""
        signals = sorted({signal for reason in self.reasons for signal in reason.signals})
        shares = {s: [f"{r.shares.get(s, 0):z.0%}" for r in self.reasons] for s in signals}
        because = {"because of": [reason.sources for reason in self.reasons]}
        return self._table({**shares, **because} if len(signals) > 1 else because)

    def _table(self, more: dict[str, list[str]]) -> Table:
        titles = self.catalog.labels(self.rows.tolist())
        columns = [range(1, len(self) + 1), self.ids, titles, self.scores.tolist(), *more.values()]
        caption = self.note if len(self) else f"No article to recommend. {self.note}"
        header = ["#", "id", "title", "score", *more] if len(self) else []
        return Table(header, [*zip(*columns, strict=True)], caption)

    def _column(self, name: str) -> list[str]:
        return self.catalog.cells(name, self.rows.tolist())


def with_columns(
    frame: pd.DataFrame, catalog: Catalog, rows: list[int], names: list[str]
) -> pd.DataFrame:
    """Add columns of the catalog. One that is itself called "score" mustn't hide ours."""
    for name in names:
        frame[f"{name} (catalog)" if name in frame else name] = catalog.cells(name, rows)
    return frame

"""A ranked list of articles, and its table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, overload

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import Article, Catalog
from reco_helpers.lists.reasons import Reason
from reco_helpers.ranking import diversity
from reco_helpers.support.tables import ShownAsTable, Table, one_line
from reco_helpers.support.vectors import Floats, Rows, read_only


@dataclass(frozen=True)
class Recommendation:
    """One line of a result."""

    article: Article
    score: float
    _results: "Results" = field(repr=False, compare=False)
    _place: int = field(repr=False, compare=False)

    @property
    def because(self) -> Reason:
        """The reads and the signals behind the score."""
        return self._results.reasons[self._place]


@dataclass(frozen=True, repr=False, eq=False)
class Results(ShownAsTable):
    """Articles in the order recommended. `rows` are their places in the catalog.

    `note` says when the list isn't an ordinary one, as in a cold start.
    """

    catalog: Catalog
    rows: Rows
    scores: Floats
    _vectors: Floats  # of these articles alone
    _explain: Callable[[], list[Reason]]  # called only if someone asks why
    note: str = ""

    def __post_init__(self) -> None:
        read_only(self.rows)
        read_only(self.scores)

    @property
    def ids(self) -> list[str]:
        return self._column("id")

    @property
    def diversity(self) -> float:
        """1 minus the mean cosine between two of the articles; 0 for fewer than two."""
        return float(diversity(np.arange(len(self))[None], self._vectors)[0])

    @cached_property
    def reasons(self) -> list[Reason]:
        """What lies behind each score."""
        return self._explain()

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Recommendation]:
        return (self[place] for place in range(len(self)))

    def __contains__(self, wanted: object) -> bool:
        """Whether an id, an article or a recommendation is in the list."""
        if isinstance(wanted, Recommendation):
            wanted = wanted.article
        if wanted not in self.catalog:
            return False
        return (wanted.id if isinstance(wanted, Article) else str(wanted)) in self.ids

    @overload
    def __getitem__(self, place: int) -> Recommendation: ...
    @overload
    def __getitem__(self, place: slice) -> "Results": ...
    def __getitem__(self, place: int | slice) -> "Recommendation | Results":
        if isinstance(place, slice):
            return merged([self], [(0, each) for each in range(len(self))[place]])
        if isinstance(place, str):
            raise TypeError(f"A result is read by place, as in result[0], not by id ({place!r}).")
        article = self.catalog[self.catalog.ids[self.rows[place]]]
        return Recommendation(article, float(self.scores[place]), self, place)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the reasons themselves, and not the recommender that works them out."""
        return vars(self) | {"_explain": partial(list, self.reasons)}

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


def merged(lists: Sequence[Results], picks: Sequence[tuple[int, int]]) -> Results:
    """One list made from several. Each pick is a list's number, and a place in that list."""
    starts = np.cumsum([0, *map(len, lists)])
    places = np.array([starts[number] + place for number, place in picks], np.intp)
    return replace(
        lists[0],
        rows=np.concatenate([each.rows for each in lists])[places],
        scores=np.concatenate([each.scores for each in lists])[places],
        _vectors=np.concatenate([each._vectors for each in lists])[places],
        _explain=lambda: [lists[number].reasons[place] for number, place in picks],
    )


def with_columns(
    frame: pd.DataFrame, catalog: Catalog, rows: list[int], names: list[str]
) -> pd.DataFrame:
    """Add columns of the catalog. One that is itself called "score" mustn't hide ours."""
    for name in names:
        frame[f"{name} (catalog)" if name in frame else name] = catalog.cells(name, rows)
    return frame

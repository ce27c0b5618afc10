"""The outcome of an evaluation: its figures, their intervals, and its table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from reco_helpers.evaluation import metrics
from reco_helpers.evaluation.intervals import Estimate, coverage_estimate, mean_estimate, redraw
from reco_helpers.ranking import diversity
from reco_helpers.support.arguments import did_you_mean
from reco_helpers.support.tables import ShownAsTable, Table
from reco_helpers.support.vectors import Floats, Rows


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation(ShownAsTable):
    """How each recommender did on the same cases: readers, articles or queries.

    `lists[name]` has the catalog rows recommended in each case, and `right` the right answers.
    After `cold_start=True`, `hidden` is the same for the hidden articles.
    """

    lists: dict[str, Rows]
    right: metrics.RightAnswers
    vectors: Floats
    k: int
    seed: int
    cases: str  # what they are, such as "readers"
    description: str
    hidden: "Evaluation | None" = None

    @property
    def held_out(self) -> Rows:
        """On a log, the row of the article that each reader really read."""
        return self.right.rows

    @property
    def caption(self) -> str:
        return f"{self._count:,} {self.description}"

    def __getitem__(self, name: str) -> dict[str, Estimate]:
        """One recommender's four figures, each with its 95% interval."""
        figures = {m: mean_estimate(each, self._redraws) for m, each in self._by_case(name)}
        coverage = coverage_estimate(self.lists[name], len(self.vectors), self.seed)
        return {**figures, "coverage": coverage}

    def difference(self, name: str, other: str) -> Table:
        """`name` minus `other`, case by case. An interval that spans 0 settles nothing."""
        gaps = self.gaps(name, other)
        caption = f"{name} minus {other}, on the same {self.cases}, with paired 95% intervals"
        return Table(list(gaps), [list(gaps.values())], caption)

    def gaps(self, name: str, other: str) -> dict[str, Estimate]:
        """The figures that `difference` shows."""
        pairs = zip(self._by_case(name), self._by_case(other), strict=True)
        return {m: mean_estimate(a - b, self._redraws, worst=-1) for (m, a), (_, b) in pairs}

    def to_frame(self) -> pd.DataFrame:
        """A line for each recommender; each figure is followed by the ends of its interval."""
        lines = {
            name: {
                metric + end: number
                for metric, estimate in figures.items()
                for end, number in zip(("", " low", " high"), estimate, strict=True)
            }
            for name, figures in self._figures.items()
        }
        return pd.DataFrame.from_dict(lines, orient="index").rename_axis("recommender")

    def table(self) -> Table:
        header = ["recommender", *next(iter(self._figures.values()))]
        rows = [[name, *figures.values()] for name, figures in self._figures.items()]
        caption = f"{self.caption}, with 95% intervals"
        if self.hidden is not None:  # side by side, with accuracy alone
            hit = f"hit@{self.k}"
            header = ["recommender", f"{hit}, other articles", f"{hit}, hidden articles"]
            rows = [[n, self._figures[n][hit], self.hidden._figures[n][hit]] for n in self.lists]
            caption += f"; beside {self.hidden.caption}"
        return Table(header, rows, caption)

    @property
    def _count(self) -> int:
        return len(next(iter(self.lists.values())))

    @cached_property
    def _redraws(self) -> Floats:
        return redraw(self._count, self.seed)

    @cached_property
    def _figures(self) -> dict[str, dict[str, Estimate]]:
        return {name: self[name] for name in self.lists}

    def _by_case(self, name: str) -> Iterator[tuple[str, Floats]]:
        if name not in self.lists:
            raise ValueError(f"Nothing is called {name!r} here.{did_you_mean(name, [*self.lists])}")
        yield f"hit@{self.k}", metrics.hits(self.lists[name], self.right)
        yield f"nDCG@{self.k}", metrics.ndcg(self.lists[name], self.right)
        yield "diversity", diversity(self.lists[name], self.vectors)

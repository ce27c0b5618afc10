"""What should I set? Try each value of one option on a log, on related pairs or on queries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import pandas as pd

from reco_helpers.data.judgments import Pairs, Queries
from reco_helpers.data.log import Log
from reco_helpers.evaluation.compare import evaluate
from reco_helpers.evaluation.report import Evaluation
from reco_helpers.evaluation.splits import by_last_read, shuffle_ties
from reco_helpers.recommender import Recommender
from reco_helpers.support.arguments import as_list, fraction, whole_number
from reco_helpers.support.tables import ShownAsTable, Table

USUAL_VALUES = {
    "decay": (0, 0.25, 0.5, 0.75, 0.9, 1),
    "mmr_lambda": (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1),
    "half_life_days": (1, 7, 30, 90, 365),
    "keywords": (0, 0.25, 0.5, 1, 2, 4),
}


@dataclass(frozen=True, repr=False, eq=False)
class Sweep(ShownAsTable):
    """The figures for each of `values` of `option`, and the `best` of them."""

    option: str
    values: list[float]
    keep: float
    evaluation: Evaluation

    @property
    def best(self) -> float:
        """The value with the best nDCG; for λ, the most diverse that keeps `keep` of that."""
        frame = self.to_frame()
        merit = frame[f"nDCG@{self.evaluation.k}"]
        if self.option == "mmr_lambda":
            merit = frame["diversity"].where(merit >= self.keep * merit.max())
        return self.values[int(merit.argmax())]

    @property
    def advice(self) -> str:
        ndcg = f"nDCG@{self.evaluation.k}"
        if self.option != "mmr_lambda":
            return f"{self.option}={self.best:g} has the best {ndcg}."
        goal = f"{self.keep:.0%} of the best {ndcg}"
        return f"To keep {goal}, go no lower than mmr_lambda={self.best:g}."

    def to_frame(self) -> pd.DataFrame:
        return self.evaluation.to_frame().set_axis(pd.Index(self.values, name=self.option))

    def table(self) -> Table:
        table = self.evaluation.table()
        return Table([self.option, *table.header[1:]], table.rows, f"{self.advice} {table.caption}")


def sweep(
    reco: Recommender,
    log: Log | Pairs | Queries,
    option: str,
    values: Iterable[float] | None = None,
    *,
    k: int = 10,
    keep: float = 0.95,
    min_history: int = 4,
    **options: Any,
) -> Sweep:
    """Try `values` of "keywords", "mmr_lambda" or, on a log, "decay" or "half_life_days".

    On a log, it tests on each reader's second-last read and never sees the last, so `evaluate`
    still gives an honest figure for the value that you choose. Pairs and queries are all used, so
    the winner's figure is a little optimistic. For λ, `keep` is the share of the best nDCG to keep.
    Other `options`, such as `same="lang"`, apply to every try.
    """
    if not isinstance(option, str) or option not in USUAL_VALUES:
        raise ValueError(f"option must be one of {list(USUAL_VALUES)}, but got {option!r}.")
    given = as_list("values", USUAL_VALUES[option] if values is None else values)
    if not given or not all(isinstance(value, Real) for value in given):
        raise ValueError(f"values must be one or more numbers to try, but got {given!r}.")
    tried = sorted(set(given))
    keep, min_history = fraction("keep", keep), whole_number("min_history", min_history, 1)
    if isinstance(log, Log):
        log = by_last_read(shuffle_ties(log.within(reco.catalog), seed=0), min_history).train
    entries = {
        str(value): (reco.with_keywords(value), options)
        if option == "keywords"
        else (reco, options | {option: value})
        for value in tried
    }
    evaluation = evaluate(entries, log, k, min_history=min_history, baselines=False)
    description = evaluation.description.replace("their last", "their second-last")
    return Sweep(option, tried, keep, replace(evaluation, description=description))

"""What the three kinds of evaluation share: on a log, on related pairs and on judged queries."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Protocol

import numpy as np

from reco_helpers.data.catalog import Catalog, Id
from reco_helpers.evaluation.metrics import RightAnswers
from reco_helpers.recommender import Recommender
from reco_helpers.support.vectors import Rows

Options = Mapping[str, Any]
COMMON_OPTIONS = ("mmr_lambda", "exclude", "where", "min_score")  # those of every method


class Exam(Protocol):
    """Some cases with known right answers, and the ways to get a list for each case."""

    right: RightAnswers
    cases: str
    description: str

    def ours(self, reco: Recommender, options: Options, k: int) -> Rows: ...
    def theirs(self, function: Callable[..., Any], k: int) -> Rows: ...
    def baselines(self, reco: Recommender, k: int) -> dict[str, Rows]: ...


def check_options(options: Options, known: Collection[str], cases: str) -> None:
    for name in options.keys() - set(known):
        raise ValueError(
            f"On {cases}, can't evaluate the option {name!r}. The options are: {', '.join(known)}."
        )


def rows_given(ids: Iterable[Id], catalog: Catalog) -> list[int]:
    """The rows of the ids that someone else's recommender returned, without repeats."""
    return list(dict.fromkeys(catalog.rows(ids, "The list recommended").tolist()))


def padded(lists: Iterable[list[int]], k: int) -> Rows:
    """The first `k` of each list in one table, with -1 for the places left empty."""
    return np.array([rows[:k] + [-1] * (k - len(rows)) for rows in lists], np.intp)

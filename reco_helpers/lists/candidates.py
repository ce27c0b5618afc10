"""Which articles may be recommended: `exclude=`, `where=`, `same=` and `min_score=`."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from reco_helpers.data.catalog import Catalog
from reco_helpers.data.filters import Where, matching
from reco_helpers.data.history import Ids
from reco_helpers.support.arguments import number
from reco_helpers.support.vectors import NO_ROWS, Floats, Mask


class Candidates:
    """The limits that a caller puts on a list. They are checked once, and serve many lists.

    `note` points out a filter's value that no article has, which is probably a typing mistake.
    """

    def __init__(
        self,
        catalog: Catalog,
        exclude: Ids,
        where: Where | None,
        min_score: float | None,
        same: str | None,
        needs_a_match: bool,
    ) -> None:
        self._excluded = NO_ROWS if exclude is None else catalog.rows(exclude, "exclude")
        self._passes: Mask | None
        self._passes, self.note = (None, "") if where is None else matching(catalog, where)
        self._min_score = None if min_score is None else number("min_score", min_score)
        if needs_a_match:  # for one signal alone, 0 means "I know nothing of this article"
            self._min_score = max(self._min_score or 0, 1e-30)
        self._same_as = None if same is None else _sharing(catalog, same)

    def limit(self, scores: Floats, start: int | None = None) -> Floats:
        """A copy of the scores, with minus infinity for every article that isn't a candidate.

        `start` is the row of the article that `same=` compares with.
        """
        limited = scores.copy() if self._passes is None else np.where(self._passes, scores, -np.inf)
        limited[self._excluded] = -np.inf
        if self._min_score is not None:
            limited[scores < self._min_score] = -np.inf
        if self._same_as is not None and start is not None:
            limited[~self._same_as(start)] = -np.inf
        return limited


def _sharing(catalog: Catalog, column: str) -> Callable[[int], Mask]:
    """For a row, the articles that have its value in a column, or one of the values it lists."""
    if not isinstance(column, str):
        raise TypeError(f"same must be the name of a column, such as 'lang', but got {column!r}.")
    items = catalog.listed(column)

    @lru_cache(maxsize=64)
    def having(values: tuple[str, ...]) -> Mask:
        return matching(catalog, {column: values or [""]})[0]  # blanks go with each other

    return lambda row: having(items[row])

"""From scores to a list: leave out what is excluded, then take the top k or run MMR."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

import numpy as np

from reco_helpers.data.catalog import Id
from reco_helpers.data.filters import Where, matching
from reco_helpers.index import Index
from reco_helpers.lists.reasons import Reason, reason_for
from reco_helpers.lists.results import Results
from reco_helpers.ranking import pick_rows
from reco_helpers.scoring import Cosines, Scored
from reco_helpers.support.arguments import fraction, whole_number
from reco_helpers.support.vectors import Floats, Rows, read_only

_BAR = np.array([-np.inf, 0], np.float32)  # added to a score that fails, or passes, the filters


class Selection:
    """The options that all the methods share: `k`, `mmr_lambda`, `exclude` and `where`."""

    def __init__(
        self,
        index: Index,
        scorer: Cosines,
        k: int,
        mmr_lambda: float,
        exclude: Iterable[Id] | None,
        where: Where | None,
    ) -> None:
        self._index, self._needs_a_match = index, scorer.needs_a_match
        self.k = min(whole_number("k", k), len(index.catalog))
        self.mmr_lambda = fraction("mmr_lambda", mmr_lambda)
        self._excluded = index.catalog.rows(() if exclude is None else exclude, "exclude")
        self._barred, self.note = None, ""
        if where is not None:
            passes, self.note = matching(index.catalog, where)
            self._barred = _BAR.take(passes.view(np.uint8))

    def pick(self, interests: Sequence[Scored], seen: Rows) -> tuple[Rows, Floats, list[int]]:
        """The rows picked, their scores, and which of the reader's interests each is for."""
        lists = [self._best(scored.scores, seen) for scored in interests]
        if len(lists) == 1:
            return lists[0], interests[0].scores[lists[0]], [0] * len(lists[0])
        picks = dict(islice(_take_turns(lists), self.k))
        scores = [interests[interest].scores[row] for row, interest in picks.items()]
        return np.array(list(picks), np.intp), np.array(scores), list(picks.values())

    def results(self, interests: Sequence[Scored], seen: Rows, note: str = "") -> Results:
        rows, scores, picked_for = self.pick(interests, seen)
        catalog, explainers = self._index.catalog, [scored.terms for scored in interests]

        def explain() -> list[Reason]:
            terms = [list(explainer(rows)) for explainer in explainers]
            return [reason_for(place, terms[i], catalog) for place, i in enumerate(picked_for)]

        note = f"{note} {self.note}".strip()
        return Results(
            catalog, read_only(rows), read_only(scores), self._index.vectors, explain, note
        )

    def _best(self, scores: Floats, seen: Rows) -> Rows:
        # Minus infinity, not -1: it is the one score that top-k and MMR never return.
        if self._needs_a_match:
            scores[scores <= 0] = -np.inf
        scores[seen] = scores[self._excluded] = -np.inf
        if self._barred is not None:
            scores += self._barred
        return pick_rows(self._index.vectors, scores, self.k, self.mmr_lambda)


def _take_turns(lists: Sequence[Rows]) -> Iterator[tuple[int, int]]:
    """Each list in turn gives its best row that isn't taken yet. Yields (row, list's number)."""
    taken: set[int] = set()
    queues = [(row for row in rows.tolist() if row not in taken) for rows in lists]

    def turns(number: int) -> Iterator[tuple[int, int]]:
        for row in queues[number]:
            taken.add(row)
            yield row, number

    for one_round in zip_longest(*map(turns, range(len(lists)))):
        yield from filter(None, one_round)

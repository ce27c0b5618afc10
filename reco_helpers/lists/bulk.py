"""Lists for many articles or readers at once, in bounded memory."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from reco_helpers.lists.selection import Selection
from reco_helpers.profile import Taste
from reco_helpers.scoring import Cosines
from reco_helpers.support.arguments import warn
from reco_helpers.support.vectors import Floats, Rows

Request = tuple[int, list[Taste], Rows]  # which list, for what tastes, and the rows already seen


def fill_lists(
    requests: Iterable[Request], count: int, scorer: Cosines, selection: Selection
) -> tuple[Rows, Floats]:
    """The rows and the scores of `count` lists; -1 where a list is short or wasn't requested."""
    from reco_helpers.support.progress import Bar

    if selection.note:
        warn(selection.note)
    all_rows = np.full((count, selection.k), -1, np.intp)
    all_scores = np.zeros((count, selection.k), np.float32)
    # One matrix product for many tastes is far quicker than one for each.
    size = int(np.clip(2**24 // len(scorer.vectors), 32, 512))
    with Bar(desc="Recommending", unit=" lists", total=count, leave=False) as bar:
        for batch in _batches(iter(requests), size):
            scored = iter(scorer.for_tastes([taste for _, tastes, _ in batch for taste in tastes]))
            for line, tastes, seen in batch:
                rows, scores, _ = selection.pick(list(islice(scored, len(tastes))), seen)
                all_rows[line, : len(rows)], all_scores[line, : len(rows)] = rows, scores
            bar.update(len(batch))
    return all_rows, all_scores


def _batches(requests: Iterator[Request], size: int) -> Iterator[list[Request]]:
    while batch := list(islice(requests, size)):
        yield batch

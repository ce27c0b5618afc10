"""Lists for many articles or readers at once, in bounded memory.

The steps are those of `for_reader`, but one matrix product scores many profiles, which is far
quicker than a product for each.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from reco_helpers.blend import Scorer
from reco_helpers.data.history import History
from reco_helpers.lists.candidates import Candidates
from reco_helpers.lists.cold_start import ColdStart
from reco_helpers.lists.interests import Interests, share_places
from reco_helpers.profile import Profile, mean_profile, profile_of_one, pushed_away
from reco_helpers.ranking import mmr
from reco_helpers.support.arguments import warn, whole_number
from reco_helpers.support.vectors import Floats, Mask, Rows, UnitVectors


class Request(NamedTuple):
    """One list to make. `available` marks the articles that it may hold, if not all."""

    target: Interests | ColdStart
    reads: History
    available: Mask | None = None

    @classmethod
    def for_article(cls, row: int, vectors: Floats) -> "Request":
        profile = profile_of_one(vectors, row)
        return cls(Interests([profile], [1.0]), History(profile.rows))


def scores_for(profiles: Sequence[Profile], vectors: Floats, blend: Scorer | None) -> Floats:
    """A line of scores for each profile."""
    if not profiles:
        return np.empty((0, len(vectors)))
    cosines = np.array([profile.vector for profile in profiles]) @ vectors.T
    return blend.for_profiles(profiles, cosines) if blend else cosines


def pick(
    scores: Floats, read: Rows, vectors: Floats, candidates: Candidates, k: int, mmr_lambda: float
) -> Rows:
    """The best `k` candidates that haven't been read."""
    limited = candidates.limit(scores, start=read[-1] if len(read) else None)
    limited[read] = -np.inf
    return mmr(UnitVectors(vectors), limited, k, mmr_lambda=mmr_lambda)


def fill_lists(
    requests: Iterator[Request],
    count: int,
    vectors: Floats,
    blend: Scorer | None,
    candidates: Candidates,
    k: int,
    mmr_lambda: float,
) -> tuple[Rows, Floats]:
    """The rows and the scores of `count` lists. A short list is padded with the row -1."""
    from reco_helpers.support.progress import Bar

    if candidates.note:
        warn(candidates.note)
    k = min(whole_number("k", k), len(vectors))
    all_rows, all_scores = np.full((count, k), -1, np.intp), np.zeros((count, k), np.float32)
    scored = _scored(requests, vectors, blend)
    bar = Bar(iterable=scored, desc="Recommending", unit=" lists", total=count, leave=False)
    for line, ((target, reads, _), interests) in enumerate(bar):
        its_lambda = target.mmr_lambda if isinstance(target, ColdStart) else mmr_lambda
        lists = [pick(each, reads.rows, vectors, candidates, k, its_lambda) for each in interests]
        rows, scores = lists[0], interests[0][lists[0]]
        if isinstance(target, Interests) and len(lists) > 1:
            places = share_places(lists, target.weights, k)
            rows = np.array([lists[i][place] for i, place in places])
            scores = np.array([interests[i][lists[i][place]] for i, place in places])
        all_rows[line, : len(rows)], all_scores[line, : len(rows)] = rows, scores
    return all_rows, all_scores


def _scored(
    requests: Iterator[Request], vectors: Floats, blend: Scorer | None
) -> Iterator[tuple[Request, list[Floats]]]:
    """Each request, with the scores for each of its interests."""
    size = int(np.clip(2**24 // len(vectors), 32, 512))
    while batch := list(islice(requests, size)):
        liked = [p for r in batch if isinstance(r.target, Interests) for p in r.target.profiles]
        disliked = [mean_profile(vectors, r.reads.dislikes) for r in batch if len(r.reads.dislikes)]
        pulls, pushes = (iter(scores_for(each, vectors, blend)) for each in (liked, disliked))
        for request in batch:
            target, reads, available = request
            if isinstance(target, ColdStart):
                interests = [target.scores]
            else:
                interests = list(islice(pulls, len(target.profiles)))
            if len(reads.dislikes):
                push = next(pushes)
                interests = [pushed_away(pull, push, reads.dislikes) for pull in interests]
            if available is not None:
                interests = [np.where(available, scores, -np.inf) for scores in interests]
            yield request, interests

from statistics import mean

import numpy as np
from exercise_kit import Answers, suite

from reco_helpers import mmr
from reco_helpers.course.exercises.diversity import next_page


def diversity_from_the_table(vectors):
    n = len(vectors)
    return 1 - ((vectors @ vectors.T).sum() - n) / (n * n - n) if n > 1 else 0


def page_with(combine=max, weight=lambda mmr_lambda: mmr_lambda, update=True):
    def page(vectors, relevance, shown, k, mmr_lambda):
        new, w = [], weight(mmr_lambda)

        def value(row):
            picks = shown + new if update else shown
            return w * relevance[row] - (1 - w) * combine(list(vectors[picks] @ vectors[row]))

        left = [row for row in range(len(vectors)) if row not in shown]
        while left and len(new) < k:
            new.append(max(left, key=value))
            left.remove(new[-1])
        return new

    return page


AVERAGED = "You averaged the redundancy; MMR takes the maximum"
SWAPPED = "λ is the wrong way round"

ANSWERS = {
    "mmr_value": Answers(
        right=[lambda r, cosines, w: min(w * (r + cosine) - cosine for cosine in cosines)],
        wrong=[
            (lambda r, c, w: w * r - (1 - w) * mean(c), AVERAGED),
            (lambda r, c, w: (1 - w) * r - w * max(c), SWAPPED),
            (lambda r, c, w: (1 - w) * r - w * mean(c), AVERAGED, SWAPPED),
            (lambda r, c, w: w * r - (1 - w) * max(0, *c), "below 0"),
            (lambda r, c, w: w * r - max(c), "whole redundancy"),
        ],
    ),
    "diversity_of": Answers(
        right=[diversity_from_the_table],
        wrong=[
            (lambda v: 1 - np.mean(v @ v.T), "with itself"),
            (lambda v: 1 - (v @ v.T)[~np.eye(len(v), dtype=bool)].mean(), "no pair"),
            (lambda v: 1 - diversity_from_the_table(v) if len(v) > 1 else 0, "likeness"),
        ],
    ),
    "next_page": Answers(
        right=[page_with()],
        wrong=[
            (page_with(combine=mean), AVERAGED),
            (page_with(weight=lambda mmr_lambda: 1 - mmr_lambda), SWAPPED),
            (page_with(combine=lambda cosines: cosines[-1]), "last pick alone"),
            (page_with(combine=lambda cosines: max(0, *cosines)), "below 0"),
            (page_with(update=False), "page one alone"),
            (
                lambda v, r, shown, k, w: page_with()(v, r, shown, k - len(shown), w),
                "towards your k",
            ),
        ],
        equivalent={
            "list -> sorted": "A highest cosine is the same in any order.",
            "vectors -> relevance": "Only the length is used.",
            "shown -> picks''": "Before the first pick, both have the same length.",
        },
    ),
}

TestAnswers = suite(ANSWERS)


def test_two_pages_make_one_long_mmr_list():
    random = np.random.default_rng(0)
    vectors, relevance = random.normal(size=(30, 4)), random.random(30)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    whole = mmr(vectors, relevance, 10).tolist()
    assert next_page(vectors, relevance, whole[:5], 5, 0.7) == whole[5:]

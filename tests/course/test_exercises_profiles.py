import numpy as np
from exercise_kit import Answers, suite

from reco_helpers import Recommender, load_catalog
from reco_helpers.course.exercises.profiles import sturdy_profile


def shares_in_a_loop(n, decay):
    weights = []
    for _ in range(n):
        weights = [weight * decay for weight in weights] + [1]
    return [weight / sum(weights) for weight in weights]


def weights_by_lookup(exponent):
    return lambda ids, history, decay: [
        decay ** exponent(len(history), history.index(a)) if a in history else 0 for a in ids
    ]


def weights_through_a_mask(ids, history, decay):
    weights = np.zeros(len(ids))
    weights[np.isin(ids, history)] = decay ** np.arange(len(history))[::-1]
    return weights


def profile_after(clean, guarded=True):
    def profile(vectors, rows, decay):
        total = 0
        for row in clean(rows):
            total = decay * total + vectors[row]
        if guarded and np.linalg.norm(total) < 1e-6:
            return vectors[rows[-1]]
        return total / np.linalg.norm(total)

    return profile


def latest(rows):
    last_place = {row: place for place, row in enumerate(rows)}
    return sorted(last_place, key=last_place.get)


ANSWERS = {
    "weight_shares": Answers(
        right=[shares_in_a_loop],
        wrong=[
            (lambda n, d: shares_in_a_loop(n, d)[::-1], "oldest read weighs the most"),
            (lambda n, d: [d ** (n - 1 - i) for i in range(n)], "weights themselves"),
            (lambda n, d: [d**i / n for i in range(n)], "oldest read", "number of reads"),
            (lambda n, d: (w := d ** np.arange(n, 0, -1)) / sum(w), "decay of 0"),
        ],
    ),
    "catalog_weights": Answers(
        right=[weights_by_lookup(lambda n, i: n - 1 - i)],
        wrong=[
            (weights_through_a_mask, "weights follow catalog order, not reading order"),
            (
                lambda ids, h, d: [(a in h) * d ** (len(ids) - 1 - i) for i, a in enumerate(ids)],
                "catalog order",
            ),
            (weights_by_lookup(lambda n, i: i), "oldest read weighs the most"),
            (weights_by_lookup(lambda n, i: n - i), "one too high"),
            (
                lambda ids, h, d: (
                    (w := np.array(weights_by_lookup(lambda n, i: n - 1 - i)(ids, h, d))) / sum(w)
                ),
                "by their sum",
            ),
        ],
    ),
    "sturdy_profile": Answers(
        right=[profile_after(latest)],
        wrong=[
            (profile_after(np.unique), "catalog order, not reading order"),
            (profile_after(dict.fromkeys), "at its first place"),
            (profile_after(latest, guarded=False), "get NaN"),
            (profile_after(list, guarded=False), "counts each time", "get NaN"),
        ],
        equivalent={
            "length < 1e-06 -> length <= 1e-06": "At exactly 1e-6, rounding decides.",
        },
    ),
}

TestAnswers = suite(ANSWERS)


def test_the_sturdy_profile_is_the_one_that_the_recommender_uses():
    vectors = np.array([[1.0, 0.0], [0.0, 1.0], [0.6, 0.8], [0.8, -0.6]])
    reco = Recommender(load_catalog().select(["a1", "a2", "a3", "a4"]), vectors=vectors)
    [only] = reco.for_reader(["a3", "a1", "a2", "a1"])
    assert np.isclose(only.score, vectors[3] @ sturdy_profile(vectors, [2, 0, 1, 0], 0.5))

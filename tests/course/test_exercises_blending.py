import math
from collections import Counter

import numpy as np
from exercise_kit import Answers, suite


def overlap(counted=set, scored=set, log=math.log):
    def shared_rarity(texts, row):
        found = Counter(word for text in texts for word in counted(text))
        for text in texts:
            yield sum(log(len(texts) / found[w]) for w in scored(text) if w in texts[row])

    return shared_rarity


def z_sum(signals, weights):
    return weights @ [(row - row.mean()) / (row.std() or 1) for row in signals]


def like(cosines, scores):
    return scores / np.std(scores) * np.std(cosines)


ANSWERS = {
    "signal_shares": Answers(
        right=[lambda terms: [term / sum(map(abs, terms)) for term in terms]],
        wrong=[
            (lambda terms: terms / sum(terms), "the score itself"),
            (lambda terms: terms / np.abs(sum(terms)), "after adding"),
            (lambda terms: abs(terms) / sum(abs(terms)), "lose the sign"),
        ],
    ),
    "shared_rarity": Answers(
        right=[overlap()],
        wrong=[
            (overlap(counted=list), "occurrences"),
            (overlap(scored=list), "repeated word"),
            (overlap(log=float), "logarithm"),
            (overlap(counted=list, scored=list), "occurrences", "repeated word"),
            (overlap(log=lambda ratio: 1), "count the shared words"),
            (
                lambda texts, row: (s := np.array([*overlap()(texts, row)])) / s[row],
                "totals themselves",
            ),
        ],
    ),
    "blend_signals": Answers(
        right=[lambda s, w: like(s[0], z_sum(s, w / w.sum()))],
        wrong=[
            (z_sum, "go back to the cosine's spread"),
            (lambda s, w: z_sum(s, w) * np.std(s[0]), "own spread isn't 1"),
            (lambda s, w: like(s[0], z_sum(s, np.ones(len(s)))), "ignore the weights"),
            (lambda s, w: like(s[0], w @ s), "widest one decides", "subtract each signal's mean"),
            (
                lambda s, w: like(s[0], w @ ((s - s.mean(0)) / np.where(s.std(0), s.std(0), 1))),
                "column",
            ),
        ],
        equivalent={
            "zip(signals, weights, strict=True) -> zip(signals, weights)": "The lengths are equal.",
            "True -> False": "The lengths are equal.",
        },
    ),
}

TestAnswers = suite(ANSWERS)

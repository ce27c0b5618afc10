import math

import numpy as np
from exercise_kit import Answers, suite


def cosine(u, v):
    return np.dot(u, v) / math.hypot(*u) / math.hypot(*v)


def means_with_the_others(vectors, measure):
    return [
        np.mean([measure(u, v) for j, v in enumerate(vectors) if j != i])
        for i, u in enumerate(vectors)
    ]


def place_of_the_highest(table):
    return divmod(table.argmax(), len(table))


def overwriting_the_diagonal(cosines):
    np.fill_diagonal(cosines, -np.inf)
    return place_of_the_highest(cosines)


ANSWERS = {
    "scale_rows": Answers(
        right=[lambda vectors: [row / math.hypot(*row) for row in vectors]],
        wrong=[
            (lambda v: v / np.sqrt((v * v).sum()), "whole table"),
            (lambda v: v / np.sqrt((v * v).sum(axis=0)), "scale the columns"),
            (lambda v: v / [math.hypot(*row) for row in v], "keepdims"),
            (lambda v: [row / (row @ row) for row in v], "its square root"),
            (lambda v: [row / sum(row) for row in v], "by its sum"),
        ],
    ),
    "odd_one_out": Answers(
        right=[lambda v: np.argmin(means_with_the_others(v, cosine))],
        wrong=[
            (lambda v: (v @ v.T).mean(axis=0).argmin(), "grow with length"),
            (lambda v: np.argmin(means_with_the_others(v, np.dot)), "grow with length"),
            (lambda v: np.argmax(means_with_the_others(v, cosine)), "most like"),
            (lambda v: (v @ v.T).mean(axis=0).argmax(), "grow with length", "most like"),
            (lambda v: min(means_with_the_others(v, cosine)), "mean itself"),
            (lambda v: np.argmin([min(cosine(a, b) for b in v) for a in v]), "single lowest"),
            (lambda v: np.argmin(np.full(len(v), -np.inf)), "always return row 0"),
        ],
        equivalent={
            "1 -> 0'": "The table of cosines is symmetric.",
        },
    ),
    "closest_pair": Answers(
        right=[
            lambda c: overwriting_the_diagonal(c.copy()),
            lambda c: place_of_the_highest(c - 3 * np.eye(len(c)))[::-1],
        ],
        wrong=[
            (place_of_the_highest, "with itself"),
            (lambda c: place_of_the_highest(c - np.eye(len(c))), "go down to -1"),
            (lambda c: place_of_the_highest(np.triu(c, 1)), "go down to -1"),
            (lambda c: divmod(c.argmin(), len(c)), "least alike"),
            (lambda c: c[np.triu_indices(len(c), 1)].max(), "the cosine itself"),
            (lambda c: place_of_the_highest(np.where(c < 1, c, -9)), "written twice"),
            (lambda c: place_of_the_highest(c - 2 * np.eye(len(c))), "exactly -1"),
            (overwriting_the_diagonal, "in place"),
            (lambda c: (c - 3 * np.eye(len(c))).argmax(), "flattened"),
        ],
    ),
}

TestAnswers = suite(ANSWERS)

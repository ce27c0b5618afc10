import numpy as np
from exercise_kit import Answers, suite


def strike_out_later_twins(vectors, threshold):
    left = list(range(len(vectors)))
    while left:
        first = left.pop(0)
        yield first
        left = [row for row in left if np.dot(vectors[row], vectors[first]) < threshold]


def unlike(rivals_of):
    def without_twins(vectors, threshold):
        rows = range(len(vectors))
        return [
            r for r in rows if all(vectors[r] @ vectors[o] < threshold for o in rivals_of(r, rows))
        ]

    return without_twins


ANSWERS = {
    "lost_share": Answers(
        right=[lambda reads, ids: 1 - np.isin(reads, ids).mean()],
        wrong=[
            (lambda reads, ids: np.isin(reads, ids).mean(), "reads that are kept"),
            (lambda reads, ids: len({*reads} - {*ids}) / len({*reads}), "articles, not reads"),
            (lambda reads, ids: len({*reads} - {*ids}) / len(reads), "each missing article once"),
            (lambda reads, ids: len([r for r in reads if r not in ids]), "number of lost reads"),
            (lambda reads, ids: 100 * np.mean([r not in ids for r in reads]), "percentage"),
        ],
        equivalent={
            "set(catalog_ids) -> catalog_ids": "The set is only for speed.",
            "known -> catalog_ids": "The set is only for speed.",
        },
    ),
    "without_twins": Answers(
        right=[strike_out_later_twins],
        wrong=[
            (unlike(lambda row, rows: rows[:row]), "already dropped"),
            (unlike(lambda row, rows: set(rows) - {row}), "both articles of a pair"),
            (unlike(lambda row, rows: rows), "compared with itself"),
            (unlike(lambda row, rows: rows[:row][-1:]), "already dropped", "one earlier row"),
            (lambda v, t: strike_out_later_twins(v, t + 1e-9), "equals the threshold"),
        ],
    ),
}

TestAnswers = suite(ANSWERS)

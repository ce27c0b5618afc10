import math

import numpy as np
from exercise_kit import Answers, suite


def cosines_in_a_loop(vectors, target):
    for row in vectors:
        yield sum(row * target) / math.hypot(*row) / math.hypot(*target)


def overwrite_with(low_score):
    def best_except(scores, k, excluded):
        scores = scores.copy()
        for row in excluded:
            scores[row] = low_score
        return ranked(scores)[:k]

    return best_except


def ranked(scores):
    return sorted(range(len(scores)), key=lambda row: -scores[row])


def the_code_that_circulates(scores, k, excluded):
    scores[excluded] = -1
    return scores.argsort(kind="stable")[::-1][:k]


ANSWERS = {
    "cosine_scores": Answers(
        right=[cosines_in_a_loop],
        wrong=[
            (lambda v, t: [row.dot(t) / math.hypot(*row) for row in v], "target's length"),
            (lambda v, t: v.dot(t) / np.linalg.norm(v) / np.linalg.norm(t), "whole table"),
            (lambda v, t: np.dot(v, t), "each row's length", "target's length"),
            (lambda v, t: v @ t / np.sqrt((v * v).sum(1)) * math.hypot(*t), "brackets"),
            (lambda v, t: v @ t / math.hypot(*t) / np.sqrt((v * v).sum(1))[:, None], "keepdims"),
        ],
    ),
    "best_rows": Answers(
        right=[lambda scores, k: tuple(ranked(scores)[:k])],
        wrong=[
            (lambda s, k: sorted(range(len(s)), key=s.__getitem__)[:k], "lowest scores first"),
            (lambda s, k: sorted(s, reverse=True)[:k], "the scores themselves"),
            (lambda s, k: np.flip(s.argsort(stable=True))[:k], "reverses its ties"),
            (lambda s, k: (-s).argsort()[:k], "default sort"),
            (lambda s, k: sorted(s)[:k], "lowest scores first", "the scores themselves"),
            (lambda s, k: s.argsort(stable=True)[-k:], "best comes last"),
            (lambda s, k: s.argsort()[-k:][::-1], "reverses its ties", "default sort", "k = 0"),
            (lambda s, k: [s.tolist().index(x) for x in sorted(s)[::-1][:k]], "the same row"),
        ],
    ),
    "best_except": Answers(
        right=[lambda s, k, out: sorted({*range(len(s))} - {*out}, key=lambda r: (-s[r], r))[:k]],
        wrong=[
            (overwrite_with(-1), "A score of -1 doesn't exclude"),
            (overwrite_with(-999), "A very low score doesn't exclude"),
            (lambda s, k, out: overwrite_with(-9)(s, min(k, len(s) - len(out)), out), "twice"),
            (overwrite_with(0), "A score of 0 doesn't exclude"),
            (lambda s, k, out: [r for r in ranked(s)[:k] if r not in out], "fewer than k"),
            (lambda s, k, out: ranked([x for r, x in enumerate(s) if r not in out])[:k], "renumb"),
            (the_code_that_circulates, "score of -1", "reverses its ties", "in place"),
            (lambda s, k, out: [r for r in (-s).argsort() if r not in out][:k], "default sort"),
        ],
    ),
}

TestAnswers = suite(ANSWERS)

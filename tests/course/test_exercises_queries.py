import numpy as np
from exercise_kit import Answers, suite


def ranked(scores):
    return sorted(range(len(scores)), key=lambda row: -scores[row])


def filter_then_rank(scores, texts, word, k):
    rows = [row for row, text in enumerate(texts) if word.casefold() not in text.casefold()]
    return sorted(rows, key=lambda row: -scores[row])[:k]


def zero_the_score(scores, texts, word, k):
    return ranked(scores * [word.lower() not in text.lower() for text in texts])[:k]


ANSWERS = {
    "best_answers": Answers(
        right=[lambda vectors, queries: [ranked(vectors @ query)[0] for query in queries]],
        wrong=[
            (lambda v, q: np.argmax(v @ q.T, axis=1), "best query for each article"),
            (lambda v, q: [max(v @ query) for query in q], "scores themselves"),
            (lambda v, q: [np.argsort(v @ query)[0] for query in q], "lowest scores"),
            (lambda v, q: np.dot(v, q).argmax(0), "on its side"),
        ],
    ),
    "good_enough": Answers(
        right=[lambda s, k, floor: ranked(s)[: min(k, sum(s >= floor))]],
        wrong=[
            (lambda s, k, floor: [r for r in ranked(s) if s[r] > floor][:k], "equals the floor"),
            (lambda s, k, floor: ranked(s[s >= floor])[:k], "renumbers"),
            (lambda s, k, floor: np.where(s >= floor)[0][:k], "catalog order"),
            (lambda s, k, floor: ranked(s * (s >= floor))[:k], "still come back"),
            (lambda s, k, floor: ranked(np.where(s < floor, -np.inf, s))[:k], "still come back"),
            (lambda s, k, floor: ranked(s)[:k], "still come back"),
        ],
        equivalent={
            "np.argsort(-scores, kind='stable') -> np.argsort(-scores)": "Ties are open.",
        },
    ),
    "search_without": Answers(
        right=[filter_then_rank],
        wrong=[
            (zero_the_score, "doesn't exclude"),
            (lambda s, t, w, k: [r for r in ranked(s) if w not in t[r]][:k], "Capitals"),
            (lambda s, t, w, k: [r for r in ranked(s) if w not in t[r].lower()][:k], "Capitals"),
            (
                lambda s, t, w, k: [r for r in ranked(s)[:k] if w.lower() not in t[r].lower()],
                "fewer than k",
            ),
        ],
        equivalent={
            "np.argsort(-scores, kind='stable') -> np.argsort(-scores)": "Ties are open.",
        },
    ),
}

TestAnswers = suite(ANSWERS)

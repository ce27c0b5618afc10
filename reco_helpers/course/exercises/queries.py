"""Lesson 4: rank for a query, and make up for what a query can't say."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.exercise import Exercise, Floats, Mistake, Rows, slips

_LOWEST = "You prefer the lowest scores. A higher cosine means a closer article."


def best_answers(vectors: Floats, queries: Floats) -> Rows:
    """For each row of `queries`, the row number of the nearest article."""
    scores = queries @ vectors.T  # a row for each query, a column for each article
    rows: Rows = scores.argmax(axis=1)
    return rows


def _flawed_answers(made: set[str], vectors: Floats, queries: Floats) -> Any:
    scores, axis = queries @ vectors.T, 0 if "axis" in made else 1
    if "scores" in made:
        return scores.min(axis) if "lowest" in made else scores.max(axis)
    return scores.argmin(axis) if "lowest" in made else scores.argmax(axis)


BEST_ANSWERS = Exercise(
    best_answers,
    cases=[
        (np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[0.6, 0.8]])),
        (np.array([[1.0, 0.0], [0.6, 0.8], [0.0, 1.0]]), np.array([[0.0, 1.0], [0.8, 0.6]])),
        (np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[0.8, 0.6], [1.0, 0.0], [-1.0, 0.0]])),
    ],
    hints=[
        "For one query, the answer is `(vectors @ query).argmax()`. A loop will do.",
        "With no loop: `queries @ vectors.T` has a row of scores for each query.",
        "`argmax(axis=1)` gives the place of the highest value in each row.",
    ],
    mistakes=[
        *slips(
            _flawed_answers,
            axis="You find the best query for each article. Find the best article for each "
            "query: take the other axis.",
            scores="You return the scores themselves. `argmax` gives their row numbers.",
            lowest=_LOWEST,
        ),
        Mistake(
            "You return one place for the whole table of scores. Give `argmax` an `axis`.",
            lambda vectors, queries: (queries @ vectors.T).argmax(),
        ),
    ],
)


def good_enough(scores: Floats, k: int, floor: float) -> list[int]:
    """The k best row numbers, best first, less any that score below `floor`."""
    best = np.argsort(-scores, kind="stable")[:k]
    return [int(row) for row in best if scores[row] >= floor]


def _flawed_floor(made: set[str], scores: Floats, k: int, floor: float) -> Any:
    rows = np.flatnonzero(scores > floor if "strict" in made else scores >= floor)
    order = np.arange(len(rows)) if "unsorted" in made else np.argsort(-scores[rows], stable=True)
    return (order if "renumbered" in made else rows[order])[: None if "no_cut" in made else k]


GOOD_ENOUGH = Exercise(
    good_enough,
    cases=[
        (np.array([0.4, 0.7]), 2, 0.6),
        (np.array([0.7, 0.9]), 2, 0.6),
        (np.array([0.9, 0.7]), 1, 0.6),
        (np.array([0.6, 0.4]), 2, 0.6),
        (np.array([0.5, 0.4]), 2, 0.6),
        (np.array([0.7, 0.2, 0.9, 0.8]), 2, 0.5),
    ],
    hints=[
        "Rank all the rows first, as in lesson 2: `np.argsort(-scores)`.",
        "Then keep a row only `if scores[row] >= floor`. The list may well end up empty.",
    ],
    mistakes=[
        *slips(
            _flawed_floor,
            strict="You drop a score that equals the floor. Only lower ones should go.",
            unsorted="Your rows come in catalog order. Rank them, best first.",
            renumbered="Filtering the scores renumbers them, so your numbers point to the wrong "
            "articles. Rank all the rows, then filter the row numbers.",
            no_cut="You return every row that reaches the floor. Keep at most k.",
        ),
        Mistake(
            "Rows below the floor still come back. Remove them, even if fewer than k are left.",
            lambda scores, k, floor: good_enough(scores, k, -np.inf),
        ),
    ],
)


def search_without(scores: Floats, texts: list[str], word: str, k: int) -> list[int]:
    """The k best row numbers among the texts that don't contain `word`, in any case."""
    ranked = np.argsort(-scores, kind="stable")
    # Filter first and cut afterwards, so that k rows are left whenever there are enough.
    return [int(row) for row in ranked if word.lower() not in texts[row].lower()][:k]


def _flawed_without(made: set[str], scores: Floats, texts: list[str], word: str, k: int) -> Any:
    word = word if "case" in made else word.lower()
    has_word = np.array([word in (text if "case" in made else text.lower()) for text in texts])
    if "demoted" in made:
        return np.argsort(-np.where(has_word, -1, scores), stable=True)[:k]
    if "renumbered" in made:
        return np.argsort(-scores[~has_word], stable=True)[:k]
    ranked = np.argsort(-scores, stable=True)[: k if "cut_first" in made else None]
    return ranked[~has_word[ranked]][:k]


_CASE = 'Capitals get past your filter: "Docker" and "docker" are one word. Lower both sides.'

SEARCH_WITHOUT = Exercise(
    search_without,
    cases=[
        (np.array([0.9, 0.5]), ["docker", "ansible"], "docker", 1),
        (np.array([0.5, 0.9]), ["ansible", "docker"], "docker", 2),
        (np.array([0.5, 0.9]), ["Ansible", "Avec Docker"], "docker", 1),
        (np.array([0.5, 0.9]), ["ansible", "avec docker"], "Docker", 1),
        (np.array([0.5, 0.9]), ["ansible", "enfin docker."], "docker", 1),
        (np.array([0.4, 0.9, 0.6, 0.7]), ["cron", "sql", "git", "ssh"], "sql", 2),
    ],
    hints=[
        "`word.lower() in text.lower()` says whether a text contains the word.",
        "Rank all the rows, drop those whose text has the word, and cut to k last of all.",
    ],
    mistakes=[
        *slips(
            _flawed_without,
            case=_CASE,
            demoted="A low score doesn't exclude: the article comes back when k is large "
            "enough. Remove its row from the ranking.",
            renumbered="Dropping scores renumbers the rows after them. Rank all the rows, then "
            "drop row numbers.",
            cut_first="You keep k rows and then filter, which leaves fewer than k. Filter first.",
        ),
        Mistake(
            "You split the text at spaces, which misses a word next to punctuation. Look for it in "
            "the whole text.",
            lambda scores, texts, word, k: search_without(
                scores, [word * (word.lower() in t.lower().split()) for t in texts], word, k
            ),
        ),
        Mistake(
            _CASE,
            lambda scores, texts, word, k: _flawed_without(
                {"case"}, scores, [text.lower() for text in texts], word, k
            ),
        ),
        Mistake(
            _CASE,
            lambda scores, texts, word, k: _flawed_without(
                {"case"}, scores, texts, word.lower(), k
            ),
        ),
    ],
)

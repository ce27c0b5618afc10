"""Lesson 4: rank for a query, and make up for what a query can't say."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, Rows, slips
from reco_helpers.course.checker.ties import OneOf, every_ranking, tied_for_best

_LOWEST = "You prefer the lowest scores. A higher cosine means a closer article."


def best_answers(vectors: Floats, queries: Floats) -> Rows:
    """For each row of `queries`, the row number of the nearest article."""
    scores = queries @ vectors.T  # a row for each query, a column for each article
    rows: Rows = scores.argmax(axis=1)
    return rows


def _flawed_answers(made: set[str], vectors: Floats, queries: Floats) -> Any:
    scores = vectors @ queries.T if "axis" in made else queries @ vectors.T
    if "scores" in made:
        return scores.min(axis=1) if "lowest" in made else scores.max(axis=1)
    return OneOf(product(*map(tied_for_best, -scores if "lowest" in made else scores)))


def _draw_queries(draw: Draw) -> Arguments:
    articles = draw.count(1, 5)
    vectors = draw.unit_vectors(articles + draw.count(1, 4), draw.count(2, 4))
    return vectors[:articles], vectors[articles:]


BEST_ANSWERS = Exercise(
    best_answers,
    examples=[
        (np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[0.6, 0.8]])),
        (np.array([[1.0, 0.0], [0.6, 0.8], [0.0, 1.0]]), np.array([[0.0, 1.0], [0.8, 0.6]])),
        (np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([[0.8, 0.6], [1.0, 0.0], [-1.0, 0.0]])),
    ],
    generator=_draw_queries,
    every_answer=partial(_flawed_answers, set()),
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
            lambda vectors, queries: OneOf(
                tied_for_best((queries @ vectors.T).ravel())
                + tied_for_best((vectors @ queries.T).ravel())
            ),
        ),
        Mistake(
            "You multiply the two tables as they come. Both have a vector in each row, so one "
            "must be turned on its side: `queries @ vectors.T`.",
            lambda vectors, queries: OneOf(product(*map(tied_for_best, (vectors @ queries).T))),
        ),
    ],
)


def good_enough(scores: Floats, k: int, floor: float) -> list[int]:
    """The k best row numbers, best first, less any that score below `floor`."""
    best = np.argsort(-scores, kind="stable")[:k]
    return [int(row) for row in best if scores[row] >= floor]


def _flawed_floor(made: set[str], scores: Floats, k: int, floor: float) -> Any:
    rows = np.flatnonzero(scores > floor if "strict" in made else scores >= floor)
    cut = len(rows) if "no_cut" in made else k
    orders = every_ranking(-scores[rows] if "lowest" in made else scores[rows], cut)
    orders = [list(range(len(rows)))[:cut]] if "unsorted" in made else orders
    return OneOf(order if "renumbered" in made else rows[order] for order in orders)


_BELOW = (
    "Rows below the floor still come back. Remove them, even if fewer than k are left: a low "
    "score would only move them down."
)


def _demoted_to(low_score: float, scores: Floats, k: int, floor: float) -> OneOf:
    return OneOf(every_ranking(np.where(scores >= floor, scores, low_score), k))


def _draw_floor(draw: Draw) -> Arguments | None:
    scores, floor = draw.scores(draw.count(1, 6)), draw.number(-1, 1)
    if draw.random() < 0.3:  # a score on the floor, and one that float32 doesn't round
        floor = scores[draw.randrange(len(scores))] = draw.choice([-0.5, 0.0, 0.25, 0.5, 0.75])
    elif floor in scores:
        return None
    return scores, draw.count(1, 7), floor


GOOD_ENOUGH = Exercise(
    good_enough,
    examples=[
        (np.array([0.4, 0.7]), 2, 0.6),
        (np.array([0.7, 0.9]), 2, 0.6),
        (np.array([0.9, 0.7]), 1, 0.6),
        (np.array([0.5, 0.4]), 2, 0.5),
        (np.array([0.5, 0.4]), 2, 0.6),
        (np.array([0.7, 0.2, 0.9, 0.8]), 2, 0.5),
    ],
    generator=_draw_floor,
    every_answer=partial(_flawed_floor, set()),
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
            lowest=_LOWEST,
            no_cut="You return every row that reaches the floor. Keep at most k.",
        ),
        Mistake(_BELOW, lambda scores, k, floor: OneOf(every_ranking(scores, k))),
        *(Mistake(_BELOW, partial(_demoted_to, low_score)) for low_score in [0, -1, -2]),
    ],
)


def search_without(scores: Floats, texts: list[str], word: str, k: int) -> list[int]:
    """The k best row numbers among the texts that don't contain `word`, in any case."""
    ranked = np.argsort(-scores, kind="stable")
    # Filter first and cut afterwards, so that k rows are left whenever there are enough.
    return [int(row) for row in ranked if word.lower() not in texts[row].lower()][:k]


def _flawed_without(made: set[str], scores: Floats, texts: list[str], word: str, k: int) -> OneOf:
    word = word if made & {"case", "word_case"} else word.lower()
    texts = texts if made & {"case", "text_case"} else [text.lower() for text in texts]
    has_word = np.array([word in (text.split() if "split" in made else text) for text in texts])
    for slip, low_score in {"zero": 0, "minus_one": -1, "very_low": -2}.items():
        if slip in made:
            return OneOf(every_ranking(np.where(has_word, low_score, scores), k))
    if "cut_first" in made:
        return OneOf([r for r in rows if not has_word[r]] for rows in every_ranking(scores, k))
    rows = np.flatnonzero(has_word if "inverted" in made else ~has_word)
    orders = every_ranking(scores[rows], k)
    return OneOf(order if "renumbered" in made else rows[order] for order in orders)


_CASE = 'Capitals get past your filter: "Docker" and "docker" are one word. Lower both sides.'
_DEMOTED = (
    "A low score doesn't exclude: the article comes back when k is large enough. Remove its row "
    "from the ranking."
)


def _draw_texts(draw: Draw) -> Arguments:
    # No word is part of another: the lesson doesn't say whether "Dockerfile" has "docker".
    words = draw.sample(["docker", "sql", "git", "ansible", "sécurité"], 3)

    def word() -> str:
        return draw.choice([str.lower, str.lower, str.title, str.upper])(draw.choice(words))

    count = draw.count(1, 6)
    frames = ["{}", "Avec {}", "{} ou rien", "({})", "Enfin {}.", "Sans-{}"]
    texts = draw.several(lambda: draw.choice(frames).format(word()), count)
    return draw.scores(count), texts, word(), draw.count(1, 5)


SEARCH_WITHOUT = Exercise(
    search_without,
    examples=[
        (np.array([0.9, 0.5]), ["docker", "ansible"], "docker", 1),
        (np.array([0.5, 0.9]), ["ansible", "docker"], "docker", 2),
        (np.array([0.5, 0.9]), ["Ansible", "Avec Docker"], "docker", 1),
        (np.array([0.5, 0.9]), ["ansible", "avec docker"], "Docker", 1),
        (np.array([0.5, 0.9]), ["ansible", "enfin docker."], "docker", 1),
        (np.array([0.4, 0.9, 0.6, 0.7]), ["cron", "sql", "git", "ssh"], "sql", 2),
    ],
    generator=_draw_texts,
    every_answer=partial(_flawed_without, set()),
    hints=[
        "`word.lower() in text.lower()` says whether a text contains the word.",
        "Rank all the rows, drop those whose text has the word, and cut to k last of all.",
    ],
    mistakes=slips(
        _flawed_without,
        **dict.fromkeys(["case", "word_case", "text_case"], _CASE),
        **dict.fromkeys(["zero", "minus_one", "very_low"], _DEMOTED),
        split="You split the text at spaces, which misses a word next to punctuation. Look for "
        "it in the whole text.",
        inverted="You keep the texts that contain the word. Keep those that don't.",
        renumbered="Dropping scores renumbers the rows after them. Rank all the rows, then "
        "drop row numbers.",
        cut_first="You keep k rows and then filter, which leaves fewer than k. Filter first.",
    ),
)

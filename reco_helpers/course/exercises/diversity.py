"""Lesson 5: weigh relevance against redundancy, and measure a list's diversity."""

from functools import partial
from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips
from reco_helpers.course.checker.ties import OneOf, every_picking

_MMR_SLIPS = {
    "mean": "You averaged the redundancy; MMR takes the maximum. One near-copy among the picks "
    "makes a candidate redundant, however different the others are.",
    "total": "You add up the cosines with the picks; MMR takes the maximum.",
    "last": "You compare with the last pick alone. Take the highest cosine over all the picks.",
    "lowest": "You take the lowest cosine with the picks. The redundancy is the highest.",
    "whole_relevance": "You count the whole relevance. Multiply it by `mmr_lambda`.",
    "whole_redundancy": "You count the whole redundancy. Multiply it by `(1 - mmr_lambda)`.",
    "swapped": "λ is the wrong way round. It multiplies the relevance, and 1 - λ the "
    "redundancy, so that λ = 1 is plain top-k.",
    "clipped": "You never let the redundancy fall below 0. Keep a negative cosine as it is: "
    "pointing away from the picks earns a bonus.",
    "added": "You add the redundancy, which rewards repetition. Subtract it.",
}


def mmr_value(relevance: float, cosines: list[float], mmr_lambda: float) -> float:
    """One candidate's MMR value, given its cosine with each of the picks so far."""
    return mmr_lambda * relevance - (1 - mmr_lambda) * max(cosines)


def _flawed_value(made: set[str], relevance: Any, cosines: Any, mmr_lambda: float) -> Any:
    """For one candidate, or for many with a row of cosines each."""
    ways: dict[str, Any] = {"mean": np.mean, "total": np.sum, "lowest": np.min}
    combine = next((ways[slip] for slip in ways if slip in made), np.max)
    redundancy = combine(np.asarray(cosines)[..., -1 if "last" in made else 0 :], axis=-1)
    redundancy = np.maximum(redundancy, 0) if "clipped" in made else redundancy
    weight = 1 - mmr_lambda if "swapped" in made else mmr_lambda
    gain = relevance * (1 if "whole_relevance" in made else weight)
    loss = redundancy * (1 if "whole_redundancy" in made else 1 - weight)
    return gain + loss if "added" in made else gain - loss


def _draw_candidate(draw: Draw) -> Arguments:
    return draw.number(), draw.scores(draw.count(1, 5)).tolist(), draw.number(0, 1)


MMR_VALUE = Exercise(
    mmr_value,
    examples=[
        (0.8, [0.6], 1.0),
        (0.8, [0.6], 0.5),
        (0.8, [0.9, 0.1], 0.5),
        (0.8, [-0.4], 0.5),
        (0.6, [0.2, 0.8, 0.5], 0.7),
    ],
    generator=_draw_candidate,
    hints=[
        "The redundancy is one number: the highest of `cosines`.",
        "Check the ends. λ = 1 must give the relevance, and λ = 0 minus the redundancy.",
    ],
    mistakes=slips(_flawed_value, **_MMR_SLIPS),
)


def diversity_of(vectors: Floats) -> float:
    """1 minus the mean cosine between two different rows; 0 for a single row."""
    n = len(vectors)
    if n < 2:
        return 0.0
    cosines = [vectors[i] @ vectors[j] for i in range(n) for j in range(i)]  # each pair once
    return float(1 - np.mean(cosines))


def _flawed_diversity(made: set[str], vectors: Floats) -> Any:
    n, table = len(vectors), vectors @ vectors.T
    if n < 2:
        return OneOf([np.nan, ZeroDivisionError]) if "no_pair" in made else 0.0
    cosines = table if "diagonal" in made else table[np.triu_indices(n, 1)]
    mean = np.triu(table, 1).mean() if "triangle" in made else cosines.mean()
    mean = (table.sum() - n) / n**2 if "zeros" in made else mean
    return mean if "similarity" in made else 1 - mean


def _draw_list(draw: Draw) -> Arguments:
    return (draw.unit_vectors(draw.count(1, 7), draw.count(2, 4)),)


DIVERSITY_OF = Exercise(
    diversity_of,
    examples=[
        (np.array([[1.0, 0.0], [0.0, 1.0]]),),
        (np.array([[1.0, 0.0], [1.0, 0.0]]),),
        (np.array([[1.0, 0.0]]),),
        (np.array([[1.0, 0.0], [0.6, 0.8], [0.0, 1.0]]),),
    ],
    generator=_draw_list,
    hints=[
        "`vectors @ vectors.T` holds every cosine. Its diagonal pairs each article with itself.",
        "`for i in range(n) for j in range(i)` visits each pair of different rows once.",
        "A single row makes no pair, so deal with it before you take a mean.",
    ],
    mistakes=slips(
        _flawed_diversity,
        diagonal="You count each article's cosine with itself, which is always 1. Leave out "
        "the diagonal.",
        **dict.fromkeys(
            ["zeros", "triangle"],
            "You divide by every cell of the table, so the cosines that you left out still count, "
            "as zeros. Divide by the number of pairs.",
        ),
        similarity="You return the mean cosine, which measures likeness. Take it away from 1.",
        no_pair="A single article makes no pair, and there is no mean of nothing. Return 0.",
    ),
)


def next_page(
    vectors: Floats, relevance: Floats, shown: list[int], k: int, mmr_lambda: float
) -> list[int]:
    """Up to k more rows by MMR, for a reader who has already been `shown` some."""
    picks = list(shown)  # a copy: the rows on page one count as picks
    for _ in range(min(k, len(vectors) - len(shown))):
        redundancy = (vectors @ vectors[picks].T).max(axis=1)
        values = mmr_lambda * relevance - (1 - mmr_lambda) * redundancy
        values[picks] = -np.inf  # safe, because the loop stops before the candidates run out
        picks.append(int(values.argmax()))
    return picks[len(shown) :]


def _flawed_page(
    made: set[str], vectors: Floats, relevance: Floats, shown: list[int], k: int, mmr_lambda: float
) -> OneOf:
    def values_after(new: list[int]) -> Any:
        rivals = shown if "frozen" in made else new if "forgotten" in made else shown + new
        cosines = vectors @ vectors[rivals].T
        values = _flawed_value(made, relevance, cosines, mmr_lambda) if rivals else relevance.copy()
        values[[] if "unmasked" in made else shown + new] = -np.inf
        return values

    count = min(k, len(vectors) - len(shown))
    before = shown if "whole" in made else []
    after = [0] * (k - count) if "overrun" in made else []  # `argmax` of nothing but -inf is 0
    return OneOf(before + new + after for new in every_picking(values_after, count))


def _from_scratch(
    vectors: Floats, relevance: Floats, shown: list[int], k: int, mmr_lambda: float
) -> OneOf:
    picks = _flawed_page(set(), vectors, relevance, [], len(shown) + k, mmr_lambda)
    return OneOf(each[len(shown) :] for each in picks)


_EAST, _NORTH, _WEST, _BETWEEN = [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.8, 0.6]
_FALLING = np.array([0.9, 0.8, 0.7, 0.6])


def _draw_page(draw: Draw) -> Arguments:
    count = draw.count(2, 8)
    vectors, relevance = draw.unit_vectors(count, draw.count(2, 4)), draw.scores(count)
    shown = draw.some(list(range(count)), least=1)[: draw.count(1, 4)]
    return vectors, relevance, shown, draw.count(1, 4), draw.number(0, 1)


NEXT_PAGE = Exercise(
    next_page,
    examples=[
        (np.array([_EAST, _NORTH]), np.array([0.9, 0.5]), [0], 1, 0.5),
        (np.array([_EAST, _NORTH]), np.array([0.9, 0.5]), [0], 3, 0.5),
        (np.array([_EAST, _EAST, _NORTH]), np.array([0.9, 0.8, 0.5]), [0], 1, 1.0),
        (np.array([_EAST, _EAST, _NORTH]), np.array([0.9, 0.8, 0.5]), [0], 1, 0.5),
        (np.array([_EAST, _NORTH, _WEST]), np.array([0.9, 0.6, 0.5]), [0], 1, 0.5),
        (np.array([_EAST, _NORTH, _EAST, _BETWEEN]), _FALLING, [0, 1], 1, 0.5),
        (np.array([_EAST, _NORTH, _NORTH, _BETWEEN]), _FALLING, [0, 1], 1, 0.5),
        (np.array([_EAST, _NORTH, _NORTH, _BETWEEN]), _FALLING, [0], 2, 0.5),
    ],
    generator=_draw_page,
    every_answer=partial(_flawed_page, set()),
    hints=[
        "Start with `picks = list(shown)`: a copy, so that the caller's list is left alone.",
        "Each new pick joins `picks`, and so counts in the redundancy of the next.",
        "Only `len(vectors) - len(shown)` candidates are left. Return the new rows alone.",
    ],
    mistakes=[
        *slips(
            _flawed_page,
            **_MMR_SLIPS,
            frozen="You measure redundancy against page one alone, so the new picks can repeat "
            "each other. Measure it again after each pick.",
            overrun="When the candidates run out, you pick a row again. Stop, and return fewer "
            "than k.",
            whole="You return the rows already shown too. Return only the new ones.",
        ),
        Mistake(
            "You measure redundancy against the new picks alone, so they can repeat page one. "
            "The rows in `shown` count as picks too.",
            partial(_flawed_page, {"forgotten"}),
        ),
        Mistake(
            "You run MMR from the start and skip its first picks, but those needn't be the rows "
            "that the reader saw. Start with `shown` as the picks so far.",
            _from_scratch,
        ),
        Mistake(
            "You pick the right rows, but return them by row number. Keep the order of the picks.",
            lambda *arguments: OneOf(map(sorted, _flawed_page(set(), *arguments))),
        ),
        Mistake(
            "The rows already shown count towards your k. Here k is the number of new rows.",
            lambda vectors, relevance, shown, k, mmr_lambda: _flawed_page(
                set(), vectors, relevance, shown, max(k - len(shown), 0), mmr_lambda
            ),
        ),
        Mistake(
            "You pick rows that were already shown or picked. Their redundancy of 1 doesn't "
            "always keep them out: rule them out before each pick.",
            partial(_flawed_page, {"unmasked"}),
        ),
    ],
)

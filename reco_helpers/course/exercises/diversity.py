"""Lesson 5: weigh relevance against redundancy, and measure a list's diversity."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.exercise import Exercise, Floats, Mistake, slips

_MMR_SLIPS = {
    "mean": "You averaged the redundancy; MMR takes the maximum. One near-copy among the picks "
    "makes a candidate redundant, however different the others are.",
    "total": "You add up the cosines with the picks; MMR takes the maximum.",
    "last": "You compare with the last pick alone. Take the highest cosine over all the picks.",
    "swapped": "λ is the wrong way round. It multiplies the relevance, and 1 - λ the "
    "redundancy, so that λ = 1 is plain top-k.",
    "clipped": "You never let the redundancy fall below 0. Keep a negative cosine as it is: "
    "pointing away from the picks earns a bonus.",
    "added": "You add the redundancy, which rewards repetition. Subtract it.",
}


def mmr_value(relevance: float, cosines: list[float], mmr_lambda: float) -> float:
    """One candidate's MMR value, given its cosine with each of the picks so far."""
    return mmr_lambda * relevance - (1 - mmr_lambda) * max(cosines)


def _flawed_value(made: set[str], relevance: float, cosines: Any, mmr_lambda: float) -> Any:
    others = {"mean": np.mean(cosines), "total": sum(cosines), "last": cosines[-1]}
    redundancy = next((others[slip] for slip in others if slip in made), max(cosines))
    redundancy = max(redundancy, 0) if "clipped" in made else redundancy
    weight = 1 - mmr_lambda if "swapped" in made else mmr_lambda
    return weight * relevance + (1 if "added" in made else -1) * (1 - weight) * redundancy


MMR_VALUE = Exercise(
    mmr_value,
    cases=[
        (0.8, [0.6], 1.0),
        (0.8, [0.6], 0.5),
        (0.8, [0.9, 0.1], 0.5),
        (0.8, [-0.4], 0.5),
        (0.6, [0.2, 0.8, 0.5], 0.7),
    ],
    hints=[
        "The redundancy is one number: the highest of `cosines`.",
        "Check the ends. λ = 1 must give the relevance, and λ = 0 minus the redundancy.",
    ],
    mistakes=[
        *slips(_flawed_value, **_MMR_SLIPS),
        Mistake(
            "You subtract the whole redundancy. Multiply it by `(1 - mmr_lambda)`.",
            lambda relevance, cosines, mmr_lambda: mmr_lambda * relevance - max(cosines),
        ),
    ],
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
    if n < 2 and "no_pair" not in made:
        return 0.0
    cosines = table if "diagonal" in made else table[np.triu_indices(n, 1)]
    mean = np.triu(table, 1).mean() if "zeros" in made else cosines.mean()
    return mean if "similarity" in made else 1 - mean


DIVERSITY_OF = Exercise(
    diversity_of,
    cases=[
        (np.array([[1.0, 0.0], [0.0, 1.0]]),),
        (np.array([[1.0, 0.0], [1.0, 0.0]]),),
        (np.array([[1.0, 0.0]]),),
        (np.array([[1.0, 0.0], [0.6, 0.8], [0.0, 1.0]]),),
    ],
    hints=[
        "`vectors @ vectors.T` holds every cosine. Its diagonal pairs each article with itself.",
        "`for i in range(n) for j in range(i)` visits each pair of different rows once.",
        "A single row makes no pair, so deal with it before you take a mean.",
    ],
    mistakes=slips(
        _flawed_diversity,
        diagonal="You count each article's cosine with itself, which is always 1. Leave out "
        "the diagonal.",
        zeros="You set the unwanted cosines to 0, but they still count in the mean. Divide by "
        "the number of pairs.",
        similarity="You return the mean cosine, which measures likeness. Take it away from 1.",
        no_pair="A single article makes no pair, and the mean of nothing is NaN. Return 0.",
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
) -> list[int]:
    picks = list(shown)
    for _ in range(k if "overrun" in made else min(k, len(vectors) - len(shown))):
        cosines = vectors @ vectors[shown if "frozen" in made else picks].T
        pairs = zip(relevance, cosines, strict=True)
        values = np.array([_flawed_value(made, *pair, mmr_lambda) for pair in pairs])
        values[picks] = -np.inf
        picks.append(int(values.argmax()))
    return picks if "whole" in made else picks[len(shown) :]


_EAST, _NORTH, _WEST, _BETWEEN = [1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.8, 0.6]
_FALLING = np.array([0.9, 0.8, 0.7, 0.6])

NEXT_PAGE = Exercise(
    next_page,
    cases=[
        (np.array([_EAST, _NORTH]), np.array([0.9, 0.5]), [0], 1, 0.5),
        (np.array([_EAST, _NORTH]), np.array([0.9, 0.5]), [0], 3, 0.5),
        (np.array([_EAST, _EAST, _NORTH]), np.array([0.9, 0.8, 0.5]), [0], 1, 1.0),
        (np.array([_EAST, _EAST, _NORTH]), np.array([0.9, 0.8, 0.5]), [0], 1, 0.5),
        (np.array([_EAST, _NORTH, _WEST]), np.array([0.9, 0.6, 0.5]), [0], 1, 0.5),
        (np.array([_EAST, _NORTH, _EAST, _BETWEEN]), _FALLING, [0, 1], 1, 0.5),
        (np.array([_EAST, _NORTH, _NORTH, _BETWEEN]), _FALLING, [0, 1], 1, 0.5),
        (np.array([_EAST, _NORTH, _NORTH, _BETWEEN]), _FALLING, [0], 2, 0.5),
    ],
    hints=[
        "Start with `picks = list(shown)`: a copy, so that the caller's list is left alone.",
        "Each new pick joins `picks`, and so counts in the redundancy of the next.",
        "Only `len(vectors) - len(shown)` candidates are left. Return the new rows alone.",
    ],
    mistakes=slips(
        _flawed_page,
        **{slip: _MMR_SLIPS[slip] for slip in ("mean", "last", "swapped", "clipped")},
        frozen="You measure redundancy against page one alone, so the new picks can repeat "
        "each other. Measure it again after each pick.",
        overrun="When the candidates run out, you pick a row again. Stop, and return fewer than k.",
        whole="You return the rows already shown too. Return only the new ones.",
    ),
)

"""Lesson 8: weigh reads by their age, push away from dislikes, merge several interests."""

from itertools import chain
from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips


def half_life_shares(days: Floats, half_life_days: float) -> Floats:
    """Each read's share of the total weight."""
    ages = days.max() - days
    weights = 0.5 ** (ages / half_life_days)
    shares: Floats = weights / weights.sum()
    return shares


def _flawed_shares(made: set[str], days: Floats, half_life_days: float) -> Any:
    ages = days - days.min() if "backwards" in made else days.max() - days
    halvings = ages // half_life_days if "whole" in made else ages / half_life_days
    weights = 0.5**ages if "daily" in made else (1 / np.e if "exp" in made else 0.5) ** halvings
    return weights if "unscaled" in made else weights / weights.sum()


def _draw_days(draw: Draw) -> Arguments:
    days = draw.several(lambda: draw.randrange(0, 100, 10 if draw.small else 1), draw.count(1, 6))
    return np.array(days), draw.choice([10, 20, 30] if draw.small else [2.5, 7, 14, 30, 365])


HALF_LIFE_SHARES = Exercise(
    half_life_shares,
    examples=[
        (np.array([0, 30]), 30),
        (np.array([0, 30, 30]), 30),
        (np.array([10, 25]), 30),
        (np.array([27, 3, 20]), 7),
    ],
    generator=_draw_days,
    hints=[
        "A read's age is the latest day, `days.max()`, minus its own day.",
        "Its weight is `0.5 ** (age / half_life_days)`. Then divide the weights by their sum.",
    ],
    mistakes=slips(
        _flawed_shares,
        backwards="Your oldest read weighs most. A day number isn't an age: count back from the "
        "latest day.",
        daily="Your weights halve every day, whatever the half-life. The whole of "
        "`(age / half_life_days)` is the exponent, brackets included.",
        whole="Your weights drop only after a whole half-life. Divide with `/`, not `//`, so that "
        "they fade every day.",
        exp="After one half-life, your weight has fallen to 0.37, not to a half. Raise 0.5 to the "
        "power, instead of using `np.exp`.",
        unscaled="Your weights don't add up to 1. Divide them by their sum.",
    ),
)


def push_from_nearest(pull: Floats, cosines: Floats, strength: float) -> Floats:
    """Each article's pull, less `strength` times its highest cosine with a dislike."""
    scores: Floats = pull - strength * cosines.max(axis=1)
    return scores


def _flawed_push(made: set[str], pull: Floats, cosines: Floats, strength: float) -> Any:
    push = cosines.mean(axis=1) if "mean" in made else cosines.max(axis=1)
    push = np.maximum(push, 0) if "clipped" in made else push
    push = push * (1 if "no_strength" in made else strength)
    return pull + push if "added" in made else pull - push


def _draw_dislikes(draw: Draw) -> Arguments:
    articles, dislikes = draw.count(1, 5), draw.count(1, 4)
    cosines = draw.scores(articles * dislikes).reshape(articles, dislikes)
    return draw.scores(articles), cosines, draw.number(0, 2)


PUSH_FROM_NEAREST = Exercise(
    push_from_nearest,
    examples=[
        (np.array([0.8]), np.array([[0.6]]), 0.5),
        (np.array([0.8]), np.array([[0.2, 0.6]]), 0.5),
        (np.array([0.8, 0.7, 0.5]), np.array([[0.9, 0.1], [0.2, 0.4], [-0.2, -0.6]]), 0.25),
    ],
    generator=_draw_dislikes,
    hints=[
        "An article's nearest dislike is the one with the highest cosine in its row.",
        "`cosines.max(axis=1)` gives one maximum for each row.",
    ],
    mistakes=[
        *slips(
            _flawed_push,
            mean="You average the dislikes, so a far one excuses a near one. Take the maximum.",
            no_strength="You push at full strength. Multiply the cosine by `strength`.",
            clipped="You never let the highest cosine fall below 0. Keep a negative one as it is.",
            added="You add the push, so a dislike attracts. Subtract it.",
        ),
        Mistake(
            "You take one maximum for the whole table, so every article is pushed alike. Give "
            "`max` the argument `axis=1`.",
            lambda pull, cosines, strength: pull - strength * cosines.max(),
        ),
        Mistake(
            "You push by the farthest dislike. The nearest has the highest cosine.",
            lambda pull, cosines, strength: pull - strength * cosines.min(axis=1),
        ),
        Mistake(
            "You add up the dislikes, so the push grows with their number. Take the maximum.",
            lambda pull, cosines, strength: pull - strength * cosines.sum(axis=1),
        ),
        Mistake(
            "You take each dislike's highest cosine, down a column. Take each article's, along "
            "its row: `axis=1`.",
            lambda pull, cosines, strength: pull - strength * cosines.max(axis=0),
        ),
    ],
)


def take_turns(lists: list[list[str]], k: int) -> list[str]:
    """Up to k ids: each list in turn gives its best one that isn't taken yet."""
    taken: list[str] = []
    for _ in range(k):  # a round adds at least one id, if any is left
        for ranked in lists:
            free = [article for article in ranked if article not in taken]
            taken += free[:1]
    return taken[:k]


def _flawed_turns(made: set[str], lists: list[list[str]], k: int) -> list[str]:
    taken: list[str] = []
    for place in range((min if "shortest" in made else max)(map(len, lists))):
        for ranked in lists:
            offered = ranked[place : place + 1] if made & {"lost_turn", "twice"} else ranked
            taken += [a for a in offered if "twice" in made or a not in taken][:1]
        if len(taken) >= k and "no_stop" not in made:
            break
    return taken if made & {"no_stop", "no_cut"} else taken[:k]


def _draw_interests(draw: Draw) -> Arguments:
    ids = list("abcdefgh"[: draw.count(2, 8)])
    return [draw.some(ids) for _ in range(draw.count(1, 4))], draw.count(1, len(ids) + 1)


TAKE_TURNS = Exercise(
    take_turns,
    examples=[
        ([["a", "b"], ["c", "d"]], 4),
        ([["a", "b"], ["c", "d"]], 3),
        ([["a", "b"], ["a", "c"]], 3),
        ([["a"], ["b", "c", "d"]], 4),
        ([["a", "b"], ["b", "a"]], 5),
        ([["a", "b", "e"], [], ["a", "b", "c", "d"]], 4),
    ],
    generator=_draw_interests,
    hints=[
        "Keep a list `taken`, and go round the lists several times.",
        "On a list's turn, find its ids that aren't in `taken`, and add the first, if any.",
        "`k` rounds are always enough. Cut the result to `k` ids at the end.",
    ],
    mistakes=[
        *slips(
            _flawed_turns,
            twice="An article that two lists want appears twice. Skip the ids already taken.",
            lost_turn="A list loses its turn when its id is already taken. It should give its "
            "next free one.",
            shortest="You stop at the end of the shortest list, as `zip` does. The others should "
            "go on.",
            **dict.fromkeys(
                ["no_stop", "no_cut"],
                "You return more than `k` ids. Cut the result, even in the middle of a round.",
            ),
        ),
        Mistake(
            "You use up one list before starting the next, so one interest can fill every place.",
            lambda lists, k: list(dict.fromkeys(chain(*lists)))[:k],
        ),
    ],
)

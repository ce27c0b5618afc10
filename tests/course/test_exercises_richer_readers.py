from collections import deque
from itertools import zip_longest

import numpy as np
from exercise_kit import Answers, suite


def shares(weights):
    return weights / sum(weights)


def turns_from_a_queue(lists, k):
    waiting, taken = deque(map(iter, lists)), []
    while waiting and len(taken) < k:
        ranked = waiting.popleft()
        if article := next((a for a in ranked if a not in taken), None):
            taken.append(article)
            waiting.append(ranked)
    return taken


def zip_then_drop_repeats(lists, k):
    merged = [a for one_round in zip_longest(*lists) for a in one_round if a is not None]
    return sorted(set(merged), key=merged.index)[:k]


def the_lessons_zip(lists, k):
    return [a for pair in zip(*lists, strict=False) for a in pair][:k]


ANSWERS = {
    "half_life_shares": Answers(
        right=[lambda days, half: shares(2 ** (days / half))],
        wrong=[
            (lambda days, half: shares(0.5 ** (days / half)), "oldest read weighs most"),
            (lambda days, half: shares(np.exp((days - max(days)) / half)), "0.37"),
            (lambda days, half: 2 ** ((days - max(days)) / half), "add up to 1"),
            (lambda d, half: 0.5 ** ((max(d) - d) // half), "whole half-life", "add up to 1"),
            (lambda d, half: shares(0.5 ** (max(d) - d) / half), "every day"),
        ],
        equivalent={
            "days.max -> days.min": "Another starting day scales all the weights alike.",
            "days.max -> days.sum": "Another starting day scales all the weights alike.",
        },
    ),
    "push_from_nearest": Answers(
        right=[lambda pull, c, s: [min(p - s * c[row]) for row, p in enumerate(pull)]],
        wrong=[
            (lambda pull, c, s: pull - s * np.mean(c, 1), "You average"),
            (lambda pull, c, s: pull - s * np.max(c), "whole table"),
            (lambda pull, c, s: pull - s * np.min(c, 1), "farthest"),
            (lambda pull, c, s: pull + np.max(c, 1), "full strength", "attracts"),
        ],
    ),
    "take_turns": Answers(
        right=[turns_from_a_queue],
        wrong=[
            (zip_then_drop_repeats, "loses its turn"),
            (the_lessons_zip, "appears twice", "shortest list"),
            (lambda lists, k: turns_from_a_queue(lists, 99), "more than `k`"),
            (
                lambda lists, k: zip_then_drop_repeats(lists, None),
                "loses its turn",
                "more than `k`",
            ),
        ],
    ),
}

TestAnswers = suite(ANSWERS)

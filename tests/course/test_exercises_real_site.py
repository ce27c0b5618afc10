import numpy as np
from exercise_kit import Answers, suite


def unit(vector):
    return vector / np.sqrt(np.sum(vector**2))


def rate(both_ways=True, skip_unlinked=True, score=any):
    def link_hit_rate(boxes, links):
        def linked(a, b):
            return b in links[a] or (both_ways and a in links[b])

        posts = [a for a in boxes if not skip_unlinked or any(linked(a, b) for b in boxes)]
        return np.mean([score(linked(a, b) for b in boxes[a]) for a in posts])

    return link_hit_rate


ANSWERS = {
    "whole_post": Answers(
        right=[lambda vectors, weights: unit(np.average(vectors, axis=0, weights=weights))],
        wrong=[
            (lambda vectors, weights: unit(vectors.sum(axis=0)), "same weight"),
            (lambda vectors, weights: weights @ vectors / sum(weights), "shorter than 1"),
            (lambda vectors, weights: vectors.mean(axis=0), "same weight", "shorter than 1"),
            (lambda vectors, weights: vectors.T @ weights, "weighted sum"),
            (lambda vectors, weights: vectors[0], "opening passage alone"),
        ],
    ),
    "link_hit_rate": Answers(
        right=[rate()],
        wrong=[
            (rate(both_ways=False), "one way only"),
            (rate(skip_unlinked=False), "no link at all"),
            (rate(score=sum), "one hit"),
            (rate(both_ways=False, skip_unlinked=False), "one way only", "no link at all"),
        ],
        equivalent={"links -> boxes": "Both have every post's id as a key."},
    ),
}

TestAnswers = suite(ANSWERS)

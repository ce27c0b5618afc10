"""Lesson 12: one vector for a long text, and right answers from a site's links."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips

Lists = dict[str, list[str]]


def whole_post(passage_vectors: Floats, weights: Floats) -> Floats:
    """The weighted mean of the passages' vectors, scaled to length 1."""
    total = weights @ passage_vectors  # no need to divide by the weights' sum: scaling undoes it
    vector: Floats = total / np.linalg.norm(total)
    return vector


def _flawed_post(made: set[str], passage_vectors: Floats, weights: Floats) -> Any:
    mean = np.average(passage_vectors, axis=0, weights=None if "equal" in made else weights)
    return mean if "short" in made else mean / np.linalg.norm(mean)


def _draw_passages(draw: Draw) -> Arguments | None:
    count = draw.count(1, 5)
    vectors = draw.unit_vectors(count, draw.count(2, 4))
    weights = np.array(draw.choices([0.25, 0.5, 1.0, 2.0, 3.0], k=count))
    cancels_out = min(np.linalg.norm(weights @ vectors), np.linalg.norm(vectors.sum(axis=0))) < 0.1
    return None if cancels_out else (vectors, weights)


WHOLE_POST = Exercise(
    whole_post,
    examples=[
        (np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([4.0, 3.0])),
        (np.array([[0.6, 0.8]]), np.array([2.0])),
    ],
    generator=_draw_passages,
    hints=[
        "`weights @ passage_vectors` multiplies each row by its weight, and adds the rows up.",
        "Divide that vector by its length, which is `np.linalg.norm(...)`.",
    ],
    mistakes=[
        *slips(
            _flawed_post,
            equal="You give every passage the same weight. Multiply each by its own weight.",
            short="You return the mean, which is shorter than 1 when the passages differ, so long "
            "posts would get low scores. Divide it by its length.",
        ),
        Mistake(
            "You return the weighted sum. Divide it by its length.",
            lambda vectors, weights: weights @ vectors,
        ),
        Mistake(
            "You return the opening passage alone. Every passage must count.",
            lambda vectors, weights: vectors[0],
        ),
    ],
)


def link_hit_rate(boxes: Lists, links: Lists) -> float:
    """Among the posts that are linked to or from another, the share whose box has such a post."""
    pairs = {(post, other) for post in links for other in links[post]}
    pairs |= {(other, post) for post, other in pairs}  # a link relates both of its ends
    judged = {post for post, _ in pairs}  # of the other posts, the links say nothing
    hits = {post for post, other in pairs if other in boxes[post]}
    return len(hits) / len(judged)


def _flawed_rate(made: set[str], boxes: Lists, links: Lists) -> float:
    def related(post: str) -> set[str]:
        incoming = () if "one_way" in made else (other for other in links if post in links[other])
        return {*links[post], *incoming}

    judged = [post for post in boxes if related(post) or "every_post" in made]
    found = [len(related(post).intersection(boxes[post])) for post in judged]
    return sum(found if "each_hit" in made else map(bool, found)) / len(judged)


def _draw_site(draw: Draw) -> Arguments | None:
    posts = draw.ids(draw.count(3, 7))

    def lists(most: int) -> Lists:
        others = {post: [other for other in posts if other != post] for post in posts}
        return {post: draw.some(others[post])[: draw.randint(0, most)] for post in posts}

    boxes, links = lists(3), lists(2)
    return (boxes, links) if any(links.values()) else None


LINK_HIT_RATE = Exercise(
    link_hit_rate,
    examples=[
        ({"a": ["b"], "b": ["c"], "c": ["a"]}, {"a": ["b"], "b": [], "c": []}),
        ({"a": ["b", "c"], "b": ["a"], "c": ["b"]}, {"a": ["b", "c"], "b": [], "c": []}),
    ],
    generator=_draw_site,
    hints=[
        "First find each post's related posts: those that it links to, and those that link to it.",
        "Skip a post that has no related post. For the others, ask whether `any` of their related "
        "posts is in their box.",
    ],
    mistakes=slips(
        _flawed_rate,
        one_way="You follow each link one way only. If A links to B, then A is related to B too.",
        every_post="You count a post with no link at all as a miss. The links say nothing about "
        "its box, so leave it out.",
        each_hit="You count every related post in a box. A box is one hit, however many it has.",
    ),
)

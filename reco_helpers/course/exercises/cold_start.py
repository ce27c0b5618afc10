"""Lesson 6: find the cold articles, count what is read next, and give a new article a chance."""

from collections import Counter
from itertools import pairwise
from typing import Any

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Mistake, slips
from reco_helpers.course.checker.ties import OneOf

Histories = list[list[str]]


def cold_articles(ids: list[str], histories: Histories, min_readers: int) -> list[str]:
    """The ids that fewer than `min_readers` different readers have read."""
    # Start from the catalog: an article that nobody has read is in no history.
    return [a for a in ids if sum(a in history for history in histories) < min_readers]


def _flawed_cold(made: set[str], ids: list[str], histories: Histories, least: int) -> list[str]:
    counts = Counter(a for reads in histories for a in (reads if "rereads" in made else {*reads}))
    known = [a for a in ids if counts[a] or "only_logged" not in made]
    return [a for a in known if counts[a] < least + ("at_most" in made)]


def _draw_readers(draw: Draw) -> Arguments:
    ids = draw.ids(draw.count(1, 6))
    return ids, [draw.rereads(ids, 5) for _ in range(draw.count(1, 5))], draw.count(1, 4)


COLD_ARTICLES = Exercise(
    cold_articles,
    examples=[
        (["a1", "n1"], [["a1"], ["a1"]], 1),
        (["a1", "a2"], [["a1", "a2"], ["a1"]], 2),
        (["a1"], [["a1", "a1", "a1"]], 2),
        (["a1", "a2", "a3", "n1"], [["a1", "a2", "a2"], ["a1", "a3"], ["a3", "a1"]], 2),
        (["a1", "a2"], [], 1),
    ],
    generator=_draw_readers,
    hints=[
        "Go through `ids`, and count the readers of each.",
        "`article in history` is True once for a reader, however often they read it.",
        "`sum(article in history for history in histories)` is an article's number of readers.",
    ],
    mistakes=slips(
        _flawed_cold,
        only_logged="You miss the articles that nobody has read, the coldest of all. They are in "
        "no history, so start from `ids`.",
        rereads="You count reads, not readers. One person who comes back three times is still "
        "one reader.",
        at_most="An article with exactly `min_readers` readers has enough: use `<`, not `<=`.",
    ),
    any_order=True,
)


def read_right_after(histories: Histories, article: str) -> dict[str, int]:
    """For each id, how many times it was read straight after `article`."""
    steps = (step for history in histories for step in pairwise(history))
    return dict(Counter(after for before, after in steps if before == article))


def _flawed_after(made: set[str], histories: Histories, article: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    if "joined" in made:
        histories = [[each for history in histories for each in history]]
    for history in histories:
        reads = history[::-1] if "backwards" in made else history
        places = [place for place, each in enumerate(reads) if each == article]
        for place in places[: 1 if "first_only" in made else None]:
            counts.update(reads[place + 1 : None if "all_later" in made else place + 2])
    return dict(counts)


def _draw_steps(draw: Draw) -> Arguments:
    ids = draw.ids(draw.count(2, 5))
    return [draw.rereads(ids, 7) for _ in range(draw.count(1, 4))], draw.choice(ids)


READ_RIGHT_AFTER = Exercise(
    read_right_after,
    examples=[
        ([["a1", "a2"]], "a1"),
        ([["a1", "a2", "a3"]], "a1"),
        ([["a2", "a1"], ["a3", "a2"]], "a1"),
        ([["a1", "a2", "a1", "a3"]], "a1"),
        ([["a1", "a2", "a3"], ["a3", "a1", "a2"], ["a1", "a4"]], "a1"),
        ([["a1", "a2"]], "n1"),
    ],
    generator=_draw_steps,
    hints=[
        "Take one history at a time, and look at each pair of neighbours in it.",
        "`zip(history, history[1:])` gives those pairs, and stops safely at the end.",
        "When the first of a pair is `article`: `counts[second] = counts.get(second, 0) + 1`.",
    ],
    mistakes=[
        *slips(
            _flawed_after,
            backwards="You count what came before the article. Histories run oldest first.",
            all_later="You count every later read. Count only the very next one.",
            first_only="You miss a reader's second visit to the article: `index` finds only the "
            "first. Look at every pair of neighbours.",
            joined="You run on from one reader's last read to the next reader's first. Take "
            "each history on its own.",
        ),
        Mistake(
            "You count everything that the article's readers read, in any order. That is "
            "'people also read'; here only the very next read counts.",
            lambda histories, article: Counter(
                a for reads in histories if article in reads for a in reads if a != article
            ),
        ),
        Mistake(
            "You look past the end of a history when `article` is its last read. Stop one place "
            "earlier, or use `zip(history, history[1:])`.",
            lambda histories, article: Counter(
                reads[at + 1] for reads in histories for at, a in enumerate(reads) if a == article
            ),
        ),
        Mistake(
            "You keep ids with a count of 0. Leave out those that never came straight after.",
            lambda histories, article: (
                {a: 0 for reads in histories for a in reads} | read_right_after(histories, article)
            ),
        ),
    ],
)


def give_a_chance(ranked: list[str], new: list[str], k: int) -> list[str]:
    """The first k of `ranked`. If none is new, the best new article takes the last place."""
    top = ranked[:k]
    waiting = [article for article in ranked if article in new]
    if not waiting or waiting[0] in top:
        return top
    return [*top[:-1], waiting[0]]


def _flawed_chance(made: set[str], ranked: list[str], new: list[str], k: int) -> list[Any]:
    top = ranked[:k]
    below = [a for a in (new if "order_of_new" in made else ranked) if a in new and a not in top]
    below = below[::-1] if "worst" in made and "order_of_new" not in made else below
    if "none_new" in made and not new:
        return OneOf([IndexError, ValueError, StopIteration, UnboundLocalError])
    if not below or ("always" not in made and set(top) & set(new)):
        return top
    kept = top if "too_long" in made else top[:-1]
    return [below[0], *kept] if "first_place" in made else [*kept, below[0]]


def _always_last(ranked: list[str], new: list[str], k: int) -> list[str]:
    waiting = [article for article in ranked if article in new]
    return ranked[: k - 1] + waiting[:1] if waiting else ranked[:k]


def _draw_ranking(draw: Draw) -> Arguments:
    new = [f"n{number + 1}" for number in range(draw.count(0, 3))]
    ranked = draw.ids(draw.count(0 if new else 1, 6))
    for article in new:  # more often low than high, so that there is something to do
        ranked.insert(max(draw.choices(range(len(ranked) + 1), k=2)), article)
    return ranked, draw.some(new, least=len(new)), draw.count(1, len(ranked) + 1)


GIVE_A_CHANCE = Exercise(
    give_a_chance,
    examples=[
        (["a1", "a2", "n1"], ["n1"], 2),
        (["a1", "a2", "a3"], [], 2),
        (["n1", "a1", "n2"], ["n1", "n2"], 2),
        (["a1", "a2", "n2", "n1"], ["n1", "n2"], 2),
        (["a1", "a2", "a3", "a4", "n1"], ["n1"], 3),
        (["a1", "n1"], ["n1"], 5),
    ],
    generator=_draw_ranking,
    hints=[
        "Start from `ranked[:k]`. In which two situations is there nothing to change?",
        "`[a for a in ranked if a in new]` lists the new articles, best first. It may be empty.",
        "If the first of those isn't in the top k, return `ranked[: k - 1]` followed by it.",
    ],
    mistakes=[
        *slips(
            _flawed_chance,
            too_long="Your list has k + 1 articles. The new one takes the place of the last.",
            first_place="You put the new article first. It is a gamble, so it takes the last "
            "place, which costs the reader least.",
            worst="You give the place to the worst-ranked new article. Take the first "
            "that you meet in `ranked`, and stop there.",
            none_new="Your code fails when there is no new article at all. Return the first "
            "k as they are.",
            always="You bring in another new article when the top k already has one. Leave that "
            "list alone.",
            order_of_new="You follow the order of `new`, which means nothing. The best new "
            "article is the one that comes first in `ranked`.",
        ),
        Mistake(
            "You give away the last place even when the top k already has a new article, so it "
            "can appear twice. Leave that list alone.",
            _always_last,
        ),
    ],
)

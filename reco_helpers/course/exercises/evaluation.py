"""Lesson 7: score lists, hold out a read, and test a baseline with no leak."""

from collections import Counter

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Mistake, slips
from reco_helpers.course.checker.ties import OneOf

Lists = list[list[str]]


def hit_rate(lists: Lists, held_out: list[str], k: int) -> float:
    """The share of readers whose held-out article is in the first k of their own list."""
    hits = [answer in shown[:k] for shown, answer in zip(lists, held_out, strict=True)]
    return sum(hits) / len(hits)


def _flawed_rate(made: set[str], lists: Lists, held_out: list[str], k: int) -> float:
    tops = [shown[: None if "whole_list" in made else k + ("one_more" in made)] for shown in lists]
    if "any_list" in made:
        tops = [[article for top in tops for article in top]] * len(tops)
    hits = sum(answer in top for top, answer in zip(tops, held_out, strict=True))
    return hits / (1 if "count" in made else len(lists)) / (k if "per_place" in made else 1)


def _first_readers(lists: Lists, held_out: list[str], k: int) -> OneOf:
    hits = [answer in shown for shown, answer in zip(lists[:k], held_out, strict=False)]
    return OneOf([sum(hits) / len(hits), sum(hits) / len(lists)])


def _draw_lists(draw: Draw) -> Arguments:
    ids, readers = draw.ids(draw.count(2, 6)), draw.count(1, 6)
    lists = draw.several(lambda: draw.some(ids, least=1), readers)
    return [list(shown) for shown in lists], draw.choices(ids, k=readers), draw.count(1, 5)


HIT_RATE = Exercise(
    hit_rate,
    examples=[
        ([["a1", "a2"]], ["a2"], 2),
        ([["a1", "a2"]], ["a2"], 1),
        ([["a1", "a2", "a3"]], ["a3"], 1),
        ([["a1"], ["a2"]], ["a1", "a1"], 1),
        ([["a1", "a2", "a3"], ["a4", "a5", "a6"], ["a2"]], ["a2", "a6", "a2"], 2),
    ],
    generator=_draw_lists,
    hints=[
        "`zip(lists, held_out)` gives each reader's list together with their held-out article.",
        "One reader's hit is `answer in shown[:k]`. True counts as 1 in a sum.",
    ],
    mistakes=[
        *slips(
            _flawed_rate,
            whole_list="You search the whole list. Only its first k places count.",
            one_more="You search k + 1 places. Python counts from 0, so the first k are `[:k]`.",
            any_list="You count a hit when the article is in anybody's list. It must be in that "
            "reader's own.",
            count="You return the number of hits. Divide it by the number of readers.",
            per_place="You divide by k, which gives another measure, precision@k. A hit is worth 1 "
            "whatever the list's length.",
        ),
        Mistake(
            "You keep the first k readers, and search the whole of their lists. Cut each "
            "reader's own list to k instead.",
            _first_readers,
        ),
        Mistake(
            "Your code fails when the held-out article isn't in the reader's list at all, as "
            "`index` does. That is simply a miss.",
            lambda lists, held_out, k: (
                sum(shown.index(answer) < k for shown, answer in zip(lists, held_out, strict=True))
                / len(lists)
            ),
        ),
    ],
)


def hold_out_last(reads: list[str]) -> tuple[list[str], str]:
    """The earlier first-time reads, oldest first, and the last first-time read."""
    firsts = list(dict.fromkeys(reads))  # a dict keeps each key where it first came
    return firsts[:-1], firsts[-1]


def _last_of(reads: list[str]) -> tuple[list[str], str]:
    return reads[:-1], reads[-1]


def _draw_rereads(draw: Draw) -> Arguments:
    return (draw.rereads(draw.ids(draw.count(2, 6)), 9),)


HOLD_OUT_LAST = Exercise(
    hold_out_last,
    examples=[
        (["a1", "a2"],),
        (["a2", "a1"],),
        (["a1", "a2", "a1"],),
        (["a1", "a1", "a2"],),
        (["a3", "a1", "a3", "a2", "a2", "a1"],),
    ],
    generator=_draw_rereads,
    hints=[
        "First remove the re-reads, keeping the order. Then split off the last.",
        "Build a new list, adding each read only if it isn't there yet. A set loses the order.",
    ],
    mistakes=[
        Mistake(
            "You keep the re-reads, so the held-out article can also be in the history. Read "
            "articles are never recommended, so nothing could find it.",
            _last_of,
        ),
        Mistake(
            "You keep each article's latest read. Keep its first: coming back to an article is "
            "no discovery.",
            lambda reads: _last_of(list(dict.fromkeys(reads[::-1]))[::-1]),
        ),
        Mistake(
            "You hold out the last read even when it is a re-read. Remove repeats, then split.",
            lambda reads: (list(dict.fromkeys(reads[:-1])), reads[-1]),
        ),
        Mistake(
            "You sort the ids, which loses the reading order.",
            lambda reads: _last_of(sorted(set(reads))),
        ),
        Mistake(
            "The held-out article is still in the history. Take it out.",
            lambda reads: (list(dict.fromkeys(reads)), hold_out_last(reads)[1]),
        ),
        Mistake(
            "You return the two parts the wrong way round. The history comes first.",
            lambda reads: hold_out_last(reads)[::-1],
        ),
    ],
)


def most_read_hits(histories: Lists, k: int) -> list[bool]:
    """For each reader, whether the most-read baseline finds their last read in its top k."""
    # Count without anyone's last read: those are the answers.
    counts = Counter(article for history in histories for article in history[:-1])
    ranked = sorted(counts, key=lambda article: (-counts[article], article))
    return [last in [a for a in ranked if a not in earlier][:k] for *earlier, last in histories]


def _flawed_baseline(made: set[str], histories: Lists, k: int) -> list[bool]:
    counts = Counter(a for reads in histories for a in (reads if "leak" in made else reads[:-1]))
    names = list(counts) if "ties" in made else sorted(counts, reverse="z_first" in made)
    ranked = sorted(names, key=counts.__getitem__, reverse="least_first" not in made)
    ranked = sorted(counts) if "no_counts" in made else ranked
    return [
        reads[-1] in [a for a in ranked if "read" in made or a not in reads[:-1]][:k]
        for reads in histories
    ]


def _draw_histories(draw: Draw) -> Arguments:
    ids = draw.ids(draw.count(3, 7))
    histories = [draw.some(ids, least=1)[: draw.count(2, 4)] for _ in range(draw.count(2, 7))]
    return histories, draw.count(1, 4)


MOST_READ_HITS = Exercise(
    most_read_hits,
    examples=[
        ([["a1", "a2"]], 2),
        ([["a1", "a2"], ["a2", "a1"]], 1),
        ([["a1", "a2", "a3"], ["a1", "a4"], ["a4", "a1"]], 1),
        ([["a3", "a4"], ["a2", "a4"], ["a1", "a2"], ["a4", "a1"]], 1),
        ([["a1", "a2", "a3"], ["a3", "a1"], ["a1", "a4"], ["a2", "a4", "a1"]], 2),
    ],
    generator=_draw_histories,
    hints=[
        "Three steps: count the training reads, rank the articles once, then test each reader.",
        "The training reads are every `history[:-1]`. `collections.Counter` can count them.",
        "`sorted(counts, key=lambda a: (-counts[a], a))` ranks them. For each reader, drop the "
        "articles of `history[:-1]`, and only then keep k.",
    ],
    mistakes=[
        *slips(
            _flawed_baseline,
            leak="A leak: you count the held-out reads too, so the baseline has seen the "
            "answers. Count `history[:-1]` alone.",
            read="Articles that the reader has already read take up places. Remove them before "
            "you keep k, or the baseline is too easy to beat.",
            no_counts="You rank in alphabetical order alone. Rank by the number of reads, and "
            "use the alphabet only for ties.",
            z_first="Your equal counts come in reverse alphabetical order: `reverse=True` "
            "reverses the ids too. Sort by `(-count, id)`.",
            least_first="You rank the least read first.",
            ties="Your equal counts stay in the order you met them. Put them in alphabetical "
            "order of id.",
        ),
        Mistake(
            "You never get a hit. One common cause is to leave out the reader's whole history, "
            "when their held-out read must stay a candidate.",
            lambda histories, k: [False] * len(histories),
        ),
    ],
)

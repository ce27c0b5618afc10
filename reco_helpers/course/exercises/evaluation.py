"""Lesson 7: score lists, hold out a read, and test a baseline with no leak."""

from collections import Counter

from reco_helpers.course.checker.exercise import Exercise, Mistake, slips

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


HIT_RATE = Exercise(
    hit_rate,
    cases=[
        ([["a1", "a2"]], ["a2"], 2),
        ([["a1", "a2"]], ["a2"], 1),
        ([["a1", "a2", "a3"]], ["a3"], 1),
        ([["a1"], ["a2"]], ["a1", "a1"], 1),
        ([["a1", "a2", "a3"], ["a4", "a5", "a6"], ["a2"]], ["a2", "a6", "a2"], 2),
    ],
    hints=[
        "`zip(lists, held_out)` gives each reader's list together with their held-out article.",
        "One reader's hit is `answer in shown[:k]`. True counts as 1 in a sum.",
    ],
    mistakes=slips(
        _flawed_rate,
        whole_list="You search the whole list. Only its first k places count.",
        one_more="You search k + 1 places. Python counts from 0, so the first k are `[:k]`.",
        any_list="You count a hit when the article is in anybody's list. It must be in that "
        "reader's own.",
        count="You return the number of hits. Divide it by the number of readers.",
        per_place="You divide by k, which gives another measure, precision@k. A hit is worth 1 "
        "whatever the list's length.",
    ),
)


def hold_out_last(reads: list[str]) -> tuple[list[str], str]:
    """The earlier first-time reads, oldest first, and the last first-time read."""
    firsts = list(dict.fromkeys(reads))  # a dict keeps each key where it first came
    return firsts[:-1], firsts[-1]


def _last_of(reads: list[str]) -> tuple[list[str], str]:
    return reads[:-1], reads[-1]


HOLD_OUT_LAST = Exercise(
    hold_out_last,
    cases=[
        (["a1", "a2"],),
        (["a2", "a1"],),
        (["a1", "a2", "a1"],),
        (["a1", "a1", "a2"],),
        (["a3", "a1", "a3", "a2", "a2", "a1"],),
    ],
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
    names = list(counts) if "ties" in made else sorted(counts)
    ranked = sorted(names, key=counts.__getitem__, reverse="least_first" not in made)
    return [
        reads[-1] in [a for a in ranked if "read" in made or a not in reads[:-1]][:k]
        for reads in histories
    ]


MOST_READ_HITS = Exercise(
    most_read_hits,
    cases=[
        ([["a1", "a2"]], 2),
        ([["a1", "a2"], ["a2", "a1"]], 1),
        ([["a1", "a2", "a3"], ["a1", "a4"], ["a4", "a1"]], 1),
        ([["a3", "a4"], ["a2", "a4"], ["a1", "a2"], ["a4", "a1"]], 1),
        ([["a1", "a2", "a3"], ["a3", "a1"], ["a1", "a4"], ["a2", "a4", "a1"]], 2),
    ],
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
            least_first="You rank the least read first.",
            ties="Your equal counts stay in the order you met them. Put them in alphabetical "
            "order of id.",
        ),
        Mistake(
            "You never get a hit. Do you leave out the reader's whole history? Their held-out "
            "read must stay a candidate.",
            lambda histories, k: [False] * len(histories),
        ),
    ],
)

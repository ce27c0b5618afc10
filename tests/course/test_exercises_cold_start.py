from collections import Counter

from exercise_kit import Answers, suite


def cold_by_subtraction(ids, histories, min_readers):
    readers = Counter(article for history in histories for article in set(history))
    return set(ids) - {article for article, count in readers.items() if count >= min_readers}


def cold_from_the_log(ids, histories, min_readers):
    counts = Counter(article for history in histories for article in history)
    return [article for article in counts if counts[article] < min_readers]


def neighbours(step):
    def read_right_after(histories, article):
        return Counter(
            history[place + step]
            for history in histories
            for place in range(len(history))
            if history[place] == article and 0 <= place + step < len(history)
        )

    return read_right_after


def after_the_first_visit(histories, article):
    return Counter(h[h.index(article) + 1] for h in histories if article in h[:-1])


def chance_in_a_loop(ranked, new, k):
    top = ranked[:k]
    if set(top).isdisjoint(new):
        for article in ranked[k:]:
            if article in new:
                top[-1] = article
                break
    return top


def first_of_new(ranked, new, k):
    return ranked[: k - 1] + new[:1] if new and set(ranked[:k]).isdisjoint(new) else ranked[:k]


def appended(ranked, new, k):
    return ranked[:k] + [a for a in ranked[k:] if a in new][:1]


def always_replaced(ranked, new, k):
    if not new:
        return ranked[:k]
    return [*ranked[: k - 1], min(new, key=ranked.index)]


ANSWERS = {
    "cold_articles": Answers(
        right=[cold_by_subtraction],
        wrong=[
            (cold_from_the_log, "nobody has read", "reads, not readers"),
            (lambda ids, hs, n: [a for a in ids if sum(h.count(a) for h in hs) < n], "not readers"),
            (lambda ids, hs, n: [a for a in ids if sum(a in h for h in hs) <= n], "exactly"),
        ],
    ),
    "read_right_after": Answers(
        right=[neighbours(1)],
        wrong=[
            (neighbours(-1), "came before"),
            (after_the_first_visit, "second visit"),
            (lambda hs, a: neighbours(1)([[x for h in hs for x in h]], a), "next reader's first"),
            (
                lambda hs, a: Counter(h[i + 1] for h in hs for i in range(len(h)) if h[i] == a),
                "past the end",
            ),
            (lambda hs, a: {x: neighbours(1)(hs, a)[x] for h in hs for x in h}, "count of 0"),
        ],
    ),
    "give_a_chance": Answers(
        right=[chance_in_a_loop],
        wrong=[
            (first_of_new, "order of `new`"),
            (appended, "k + 1 articles", "already has one"),
            (always_replaced, "appear twice"),
            (lambda ranked, new, k: new[0] and chance_in_a_loop(ranked, new, k), "no new article"),
            (
                lambda ranked, new, k: chance_in_a_loop(ranked[:k] + ranked[k:][::-1], new, k),
                "worst-ranked",
            ),
        ],
        equivalent={
            "waiting -> new": "Every new article is in `ranked`, so both are empty together.",
        },
    ),
}

TestAnswers = suite(ANSWERS)

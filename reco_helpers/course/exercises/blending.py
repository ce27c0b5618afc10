"""Lesson 9: share out a score, weigh words by their rarity, blend signals."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips
from reco_helpers.course.checker.ties import OneOf


def signal_shares(terms: Floats) -> Floats:
    """Each term's share of the score, negative if it counts against the article."""
    shares: Floats = terms / np.abs(terms).sum()
    return shares


def _draw_terms(draw: Draw) -> Arguments | None:
    terms = draw.several(
        lambda: draw.choice([0, 1, 1, 1, 5]) * draw.number() + 0.0, draw.count(1, 5)
    )
    return (np.round(terms, 2),) if any(terms) else None


SIGNAL_SHARES = Exercise(
    signal_shares,
    examples=[(np.array([0.3, 0.1]),), (np.array([0.3, -0.1]),), (np.array([0.1, -0.3, -0.1]),)],
    generator=_draw_terms,
    hints=[
        "Every term is divided by the same number, which must be positive.",
        "That number is `np.abs(terms).sum()`: take the absolute values first, then add.",
    ],
    mistakes=[
        Mistake(
            "You divide by the score itself, in which the terms cancel out. Add up their absolute "
            "values instead.",
            lambda terms: terms / terms.sum(),
        ),
        Mistake(
            "You take the absolute value after adding, when the terms have already cancelled out. "
            "Take it before.",
            lambda terms: terms / abs(terms.sum()),
        ),
        Mistake(
            "You lose the sign, so a signal that counts against the article seems to support it.",
            lambda terms: abs(signal_shares(terms)),
        ),
        Mistake(
            "You return percentages. Return fractions: 0.75, not 75.",
            lambda terms: 100 * signal_shares(terms),
        ),
    ],
)


def shared_rarity(texts: list[list[str]], row: int) -> list[float]:
    """For each text, the total rarity of the different words that it shares with `texts[row]`."""
    rarity = {word: np.log(len(texts) / sum(word in text for text in texts)) for word in texts[row]}
    return [sum(rarity[word] for word in rarity if word in text) for text in texts]


def _flawed_rarity(made: set[str], texts: list[list[str]], row: int) -> Any:
    def rarity(word: str) -> Any:
        found = sum(text.count(word) if "occurrences" in made else word in text for text in texts)
        ratio = len(texts) / found
        return ratio if "no_log" in made else np.log10(ratio) if "ten" in made else np.log(ratio)

    distinct = texts if "repeats" in made else [list(dict.fromkeys(text)) for text in texts]
    totals = [sum(rarity(word) for word in text if word in texts[row]) for text in distinct]
    if "divided" in made:
        shares = np.array(totals) / totals[row]
        return shares if totals[row] else OneOf([shares, totals, ZeroDivisionError])
    return totals


_REPEATS = "A repeated word scores several times. Count each shared word once: `set` helps."


def _draw_texts(draw: Draw) -> Arguments:
    words = ["sql", "api", "test", "tests", "index", "join"][: draw.count(2, 6)]
    texts = draw.several(lambda: draw.rereads(words, 5), draw.count(1, 6))
    return [list(text) for text in texts], draw.randrange(len(texts))


SHARED_RARITY = Exercise(
    shared_rarity,
    examples=[
        ([["sql", "index"], ["sql", "join"]], 0),
        ([["sql"], ["sql", "index"], ["api"]], 1),
        ([["sql", "sql"], ["sql"], ["api"], ["api"]], 0),
        ([["api", "rest"], ["sql", "api", "api"], ["sql", "index", "api"], ["test"]], 2),
    ],
    generator=_draw_texts,
    hints=[
        "First work out the rarity of each word of `texts[row]`, and keep them in a dict.",
        "`sum(word in text for text in texts)` counts the texts that have a word.",
        "The words that a text shares are `set(text) & set(texts[row])`.",
    ],
    mistakes=[
        *slips(
            _flawed_rarity,
            occurrences="You count a word's occurrences. Rarity counts the texts that have it.",
            no_log="You leave out the logarithm, so a word that is in every text still scores.",
            divided="You divide by the total rarity of `texts[row]`, as the lesson did for "
            "a query. Here, return the totals themselves.",
            ten="You take the logarithm in base 10. The lesson's ln is `np.log`.",
            repeats=_REPEATS,
        ),
        Mistake(
            _REPEATS,
            lambda texts, row: [
                sum(
                    np.log(len(texts) / sum(w in t for t in texts)) for w in texts[row] if w in text
                )
                for text in texts
            ],
        ),
        Mistake(
            "You count the shared words, so a common one is worth a rare one. Add their rarities.",
            lambda texts, row: [len(set(text) & set(texts[row])) for text in texts],
        ),
    ],
)


def blend_signals(signals: Floats, weights: Floats) -> Floats:
    """The weighted sum of the rows' z-scores, with the spread of the first row."""
    total = np.zeros(signals.shape[1])
    for signal, weight in zip(signals, weights, strict=True):
        if signal.max() > signal.min():  # a flat signal has no spread to divide by
            total += weight * (signal - signal.mean()) / signal.std()
    scores: Floats = total * signals[0].std() / total.std()
    return scores


def _flawed_blend(made: set[str], signals: Floats, weights: Floats) -> Any:
    axis = 0 if "columns" in made else 1
    rows = signals if "uncentred" in made else signals - signals.mean(axis, keepdims=True)
    if "raw" not in made:
        spreads = signals.std(axis, keepdims=True)
        rows = rows / (spreads if "flat" in made else np.where(spreads > 0, spreads, 1))
    total = rows.sum(axis=0) if "unweighted" in made else weights @ rows
    return total if "unscaled" in made else total * signals[0].std() / total.std()


def _draw_signals(draw: Draw) -> Arguments | None:
    articles = draw.count(2, 6)
    rows = [draw.scores(articles)]
    for _ in range(draw.count(0, 3)):
        rows.append(draw.choice([draw.scores(articles), np.round(50 * abs(draw.scores(articles)))]))
    if min(row.std() for row in rows) < 0.05:  # nearly flat: rounding would decide its z-scores
        return None
    if draw.random() < 0.3:  # a whole number, so that its mean is exact and its spread is 0
        rows.insert(draw.randint(1, len(rows)), np.full(articles, draw.choice([0.0, 3.0])))
    signals, weights = (
        np.array(rows),
        np.array(draw.choices([0, 0.5, 1.0, 2, 3], k=len(rows)), float),
    )
    is_flat = _flawed_blend({"unscaled"}, signals, weights).std() < 0.2
    return None if is_flat else (signals, weights)


BLEND_SIGNALS = Exercise(
    blend_signals,
    examples=[
        (np.array([[0.6, 0.8]]), np.array([1.0])),
        (np.array([[0.5, 0.6, 0.9], [40.0, 0.0, 10.0]]), np.array([1.0, 3.0])),
        (np.array([[0.5, 0.6, 0.9], [0.0, 0.0, 0.0]]), np.array([1.0, 3.0])),
        (np.array([[0.9, 0.5, 0.7], [0.0, 1.0, 0.0], [2.0, 8.0, 8.0]]), np.array([2.0, 1.0, 0.5])),
    ],
    generator=_draw_signals,
    hints=[
        "Start from zeros, and add `weight * (row - row.mean()) / row.std()` for each row.",
        "Skip a flat row: its spread is 0, and dividing by it gives NaN.",
        "Last, divide the total by its own spread, and multiply it by that of `signals[0]`.",
    ],
    mistakes=[
        *slips(
            _flawed_blend,
            raw="You don't divide each signal by its spread, so the widest one decides.",
            flat="A flat row has a spread of 0, and dividing by it gives NaN. Skip such a row.",
            uncentred="You don't subtract each signal's mean, so an average article doesn't get 0.",
            unweighted="You ignore the weights. Multiply each row's z-scores by its own.",
            unscaled="You don't go back to the cosine's spread, so λ would lose its meaning.",
        ),
        Mistake(
            "You multiply by the cosine's spread, but the sum's own spread isn't 1. Divide by "
            "that too.",
            lambda signals, w: _flawed_blend({"unscaled"}, signals, w) * signals[0].std(),
        ),
        Mistake(
            "You divide by the total weight. Signals that disagree make the sum narrower than "
            "that: divide by the sum's own spread.",
            lambda signals, w: _flawed_blend({"unscaled"}, signals, w) * signals[0].std() / w.sum(),
        ),
        Mistake(
            "You work out z-scores down each article's column. Work along each signal's row: "
            "`axis=1`.",
            lambda signals, weights: _flawed_blend({"columns"}, signals, weights),
        ),
    ],
)

"""Lesson 3: weigh a reader's history, and turn it into one vector."""

from typing import Any

import numpy as np

from reco_helpers.course.checker.draw import Draw
from reco_helpers.course.checker.exercise import Arguments, Exercise, Floats, Mistake, slips
from reco_helpers.course.checker.ties import OneOf

_OLDEST_FIRST = (
    "Your oldest read weighs the most. A history comes oldest first, so the exponents count "
    "down, and the last read gets `decay ** 0`."
)
_CATALOG_ORDER = (
    "Your weights follow catalog order, not reading order. A read's weight depends on its "
    "place in `history` alone."
)


def weight_shares(n: int, decay: float) -> Floats:
    """Each of n reads' share of the total weight, oldest first."""
    weights = decay ** np.arange(n - 1, -1, -1)
    shares: Floats = weights / weights.sum()
    return shares


def _flawed_shares(made: set[str], n: int, decay: float) -> Any:
    weights = decay ** np.arange(n) if "oldest" in made else decay ** np.arange(n)[::-1]
    if "raw" in made:
        return weights
    return weights / (n if "count" in made else weights.sum())


def _draw_decay(draw: Draw) -> Arguments:
    return draw.count(1, 10), draw.number(0, 1)


WEIGHT_SHARES = Exercise(
    weight_shares,
    examples=[(2, 0.25), (3, 0.5), (4, 1.0), (3, 0.0), (1, 0.5)],
    generator=_draw_decay,
    hints=[
        "Work out the weights first. For three reads, the exponents are 2, 1 and 0.",
        "Shares add up to 1, so divide each weight by the sum of them all.",
    ],
    mistakes=[
        *slips(
            _flawed_shares,
            oldest=_OLDEST_FIRST,
            raw="You return the weights themselves. Divide by their sum to get shares.",
            count="You divide by the number of reads. Divide by the sum of the weights, so "
            "that the shares add up to 1.",
        ),
        Mistake(
            "You scale the weights to unit length. Shares must add up to 1: divide by the sum.",
            lambda n, decay: (shares := weight_shares(n, decay)) / np.linalg.norm(shares),
        ),
        Mistake(
            "With a decay of 0, all your weights are 0, and so is their sum. The last read is 0 "
            "steps back, and weighs `decay ** 0`, which is always 1.",
            lambda n, decay: (
                weight_shares(n, decay) if decay else OneOf([[np.nan] * n, ZeroDivisionError])
            ),
        ),
    ],
)


def catalog_weights(ids: list[str], history: list[str], decay: float) -> Floats:
    """One weight for each article of `ids`: its weight in `history`, or 0 if it is unread."""
    weights = np.zeros(len(ids))
    # Walk through the history, which knows the reading order. The catalog doesn't.
    for steps_back, article in enumerate(reversed(history)):
        weights[ids.index(article)] = decay**steps_back
    return weights


def _flawed_weights(made: set[str], ids: list[str], history: list[str], decay: float) -> Any:
    reads = [each for each in ids if each in history] if "catalog" in made else history
    reads = reads[::-1] if "oldest" in made else reads
    weights = catalog_weights(ids, reads, decay) * (decay if "late" in made else 1)
    weights = weights / weights.sum() if "shares" in made else weights
    return weights[[ids.index(each) for each in history]] if "reads_only" in made else weights


def _draw_history(draw: Draw) -> Arguments:
    ids = draw.ids(draw.count(1, 8))
    return ids, draw.some(ids, least=1), draw.number(0, 1)


CATALOG_WEIGHTS = Exercise(
    catalog_weights,
    examples=[
        (["a1", "a2"], ["a1", "a2"], 0.5),
        (["a1", "a2"], ["a2", "a1"], 0.5),
        (["a1", "a2", "a3"], ["a2"], 0.5),
        (["a1", "a2", "a3", "a4"], ["a4", "a1", "a3"], 0.1),
        (["a1", "a2", "a3"], ["a3", "a2"], 0.0),
    ],
    generator=_draw_history,
    hints=[
        "Start from `np.zeros(len(ids))`, and fill in the articles that were read.",
        "Loop over `history`, not over `ids`. `ids.index(article)` is an article's row.",
        "`enumerate(reversed(history))` gives each read with its number of steps back.",
    ],
    mistakes=[
        *slips(
            _flawed_weights,
            catalog=_CATALOG_ORDER,
            oldest=_OLDEST_FIRST,
            shares="You divide the weights by their sum. Leave them as they are: the last "
            "read weighs 1.",
            late="Your exponents are one too high. The last read is 0 steps back, and weighs 1.",
            reads_only="You return one weight for each read. Return one for each article of "
            "`ids`, with 0 for the unread.",
        ),
        Mistake(
            _CATALOG_ORDER,
            lambda ids, history, decay: np.isin(ids, history) * decay ** np.arange(len(ids))[::-1],
        ),
    ],
)


def sturdy_profile(vectors: Floats, rows: list[int], decay: float) -> Floats:
    """The profile of the reads in `rows`, even if some repeat or they cancel out."""
    # Keep a read only if the same article doesn't come again later.
    rows = [row for place, row in enumerate(rows) if row not in rows[place + 1 :]]
    total = decay ** np.arange(len(rows) - 1, -1, -1) @ vectors[rows]
    length = np.linalg.norm(total)
    profile: Floats = vectors[rows[-1]] if length < 1e-6 else total / length
    return profile


def _flawed_profile(made: set[str], vectors: Floats, reads: list[int], decay: float) -> Any:
    rows = reads
    if "catalog" in made:
        rows = sorted(set(rows))
    elif "first_place" in made:
        rows = list(dict.fromkeys(rows))
    elif "twice" not in made:
        rows = list(dict.fromkeys(rows[::-1]))[::-1]
    total = decay ** np.arange(len(rows))[:: 1 if "oldest" in made else -1] @ vectors[rows]
    length = np.linalg.norm(total)
    if length < 1e-6 and "nan" not in made and not (length and "exactly" in made):
        if "zeros" in made:
            return total
        # "The last read" may be taken from the list as given, or from the wrongly cleaned one.
        ends = [-1] if "last_row" in made else [reads[-1], rows[-1]]
        return OneOf(vectors[[rows[0]] if "first_read" in made else ends])
    return total if "long" in made and length else total / length


_SQUARE = np.array([[1.0, 0.0], [0.0, 1.0]])


def _draw_reads(draw: Draw) -> Arguments:
    vectors = draw.unit_vectors(draw.count(2, 6), draw.count(2, 4))
    rows = list(range(len(vectors)))
    if draw.random() < 0.8:
        return vectors, draw.rereads(rows, 7), draw.number(0, 1)
    # Reads that cancel out, in one pair of opposites or in several.
    reads = draw.sample(rows, 2 * draw.randint(1, len(rows) // 2))
    if len(reads) > 2:  # whole numbers add up to exactly 0, in any order
        vectors[reads] = draw.choices(np.eye(vectors.shape[1]).tolist(), k=len(reads))
    vectors[reads[::2]] = 0 - vectors[reads[1::2]]
    reads += draw.some(reads)[:1]
    return vectors, draw.some(reads, least=len(reads)), 1.0


STURDY_PROFILE = Exercise(
    sturdy_profile,
    examples=[
        (_SQUARE, [0, 1], 0.75),
        (_SQUARE, [1, 0], 0.75),
        (_SQUARE, [0, 1, 0], 0.75),
        (np.array([[1.0, 0.0], [-1.0, 0.0]]), [0, 1], 1.0),
        (np.array([[1.0, 0.0], [0.0, 1.0], [0.6, 0.8]]), [2, 0, 1, 0, 0], 0.5),
        (np.array([[1.0, 0.0], [-1.0, 0.0]]), [1, 0], 1.0),
        (np.array([[1.0, 0.0], [-1.0, 5e-7]]), [0, 1], 1.0),  # just short of 1e-6
        (np.array([[1.0, 0.0], [-1.0, 2e-6]]), [0, 1], 1.0),
    ],
    generator=_draw_reads,
    hints=[
        "Clean `rows` first, and only then work out the weights.",
        "Keep the read at `place` only if its row is not in `rows[place + 1:]`.",
        "Measure the weighted sum's length before you divide by it.",
    ],
    mistakes=slips(
        _flawed_profile,
        catalog="Your weights follow catalog order, not reading order. `set` and `np.unique` "
        "drop repeats, but they lose the order too.",
        first_place="You keep a re-read article at its first place. Keep it at its latest.",
        twice="A re-read article counts each time. Count it once, at its latest place.",
        oldest=_OLDEST_FIRST,
        nan="When the reads cancel out, you divide by a length of 0 and get NaN. Return the "
        "last read's vector instead.",
        zeros="When the reads cancel out, you return zeros, which give every article the same "
        "score. Return the last read's vector instead.",
        last_row="When the reads cancel out, you return the last row of `vectors`. The last "
        "read's vector is `vectors[rows[-1]]`.",
        first_read="When the reads cancel out, you return the first read's vector. Return the "
        "last read's.",
        exactly="Your test for reads that cancel out is too strict. Any length below `1e-6` "
        "counts, since rounding seldom leaves exactly 0.",
        long="Your profile isn't of unit length. Divide the weighted sum by its length.",
    ),
)

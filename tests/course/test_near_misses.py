"""Wrong answers that agree with the solution, or with another mistake, on most small cases."""

import numpy as np
import pytest

from reco_helpers.course.checker.replies import mark
from reco_helpers.course.exercises.profiles import sturdy_profile


def page_by(value):
    def next_page(vectors, relevance, shown, k, mmr_lambda):
        picks = list(shown)
        while len(picks) < min(len(shown) + k, len(vectors)):
            values = value(mmr_lambda, relevance, vectors @ vectors[picks].T)
            values[picks] = -np.inf
            picks.append(values.argmax())
        return picks[len(shown) :]

    return next_page


right_page = page_by(lambda w, r, cosines: w * r - (1 - w) * cosines.max(axis=1))


def page_from_scratch(vectors, relevance, shown, k, mmr_lambda):
    first = [relevance.argmax()]
    picks = first + right_page(vectors, relevance, first, len(shown) + k - 1, mmr_lambda)
    return picks[len(shown) :]


def drops_the_top_rows(scores, k, excluded):
    return np.argsort(-scores, kind="stable")[len(excluded) : len(excluded) + k]


def falls_back_on_the_last_row(vectors, rows, decay):
    latest = list(dict.fromkeys(rows[::-1]))
    total = sum(decay**back * vectors[row] for back, row in enumerate(latest))
    return vectors[-1] if np.linalg.norm(total) < 1e-6 else sturdy_profile(vectors, rows, decay)


def ranks_alphabetically(histories, k):
    ranked = sorted({article for reads in histories for article in reads[:-1]})
    return [reads[-1] in [a for a in ranked if a not in reads[:-1]][:k] for reads in histories]


def slices_the_readers(lists, held_out, k):
    return np.mean([a in shown for shown, a in zip(lists[:k], held_out, strict=False)])


@pytest.mark.parametrize(
    ("name", "function", "words"),
    [
        ("next_page", page_by(lambda w, r, c: r - (1 - w) * c.max(axis=1)), "whole relevance"),
        ("next_page", page_by(lambda w, r, c: w * r - (1 - w) * c.min(axis=1)), "lowest cosine"),
        ("next_page", page_by(lambda w, r, c: w * r - c.max(axis=1)), "whole redundancy"),
        ("next_page", lambda *arguments: sorted(right_page(*arguments)), "by row number"),
        ("next_page", page_from_scratch, "from the start"),
        ("best_except", drops_the_top_rows, "whichever they are"),
        ("sturdy_profile", falls_back_on_the_last_row, "last row of `vectors`"),
        ("most_read_hits", ranks_alphabetically, "alphabetical order alone"),
        ("hit_rate", slices_the_readers, "first k readers"),
    ],
)
def test_it_is_rejected_with_its_own_diagnosis_and_no_other(name, function, words):
    message = mark(name, function)
    [diagnosis] = message.paragraphs
    assert message.kind == "failed" and words in diagnosis

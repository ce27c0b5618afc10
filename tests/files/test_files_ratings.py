"""A rating below the middle of its scale is a dislike, and an unclear scale is asked for."""

import pytest

from reco_helpers.files import load_log


def disliked(ratings, name="rating", **options):
    items = [f"a{n}" for n in range(len(ratings))]
    log = load_log({"user": ["u"] * len(items), "item": items, name: ratings}, **options)
    return [rating for rating, low in zip(ratings, log.disliked, strict=True) if low]


@pytest.mark.parametrize(
    ("ratings", "low"),
    [
        ([1, 2, 3, 4, 5], [1, 2]),
        ([0.5, 2.5, 3, 5], [0.5, 2.5]),
        ([3, 4, 5], []),
        ([0, 1, 2, 3, 5], [0, 1, 2]),
        ([2, 5, 6, 10], [2, 5]),
        (["9,5", "10", "18"], ["9,5"]),
        ([20, 50, 90], [20]),
        ([-1, 0, 1], [-1]),
        ([True, False], [False]),
        ([1, 1], []),
        ([None, "NA", 1, 5], [1]),
    ],
)
def test_usual_scales(ratings, low):
    assert disliked(ratings) == low
    assert disliked(ratings, rating=False) == []


@pytest.mark.parametrize(
    ("ratings", "name", "message", "answer", "low"),
    [
        ([1, 3, 4, 7], "stars", "rating_scale", {"rating_scale": (1, 7)}, [1, 3]),
        ([0, 0, 2, 5], "note", "not rated", {"rating_scale": (1, 5)}, [2]),
        ([0, 0, 2, 5], "note", "not rated", {"rating_scale": (0, 5)}, [0, 0, 2]),
        ([1, 5], "score", "rating='score'", {"rating": "score"}, [1]),
        ([0, 1], "liked", "rating=False", {"rating": False}, []),
        ([5, "good"], "rating", "record 2 .'good'", {"rating": False}, []),
    ],
)
def test_questions_and_their_answers(ratings, name, message, answer, low):
    with pytest.raises(ValueError, match=message):
        disliked(ratings, name)
    assert disliked(ratings, name, **answer) == low


def test_remarks_are_not_ratings():
    assert disliked(["read on the train", ""], "note") == []


def test_a_wrong_scale():
    with pytest.raises(ValueError, match="record 2 isn't from 1 to 5"):
        disliked([1, 9], rating_scale=(1, 5))
    with pytest.raises(ValueError, match="rating_scale must be"):
        disliked([1, 5], rating_scale=5)


def test_a_dislike_outlasts_a_later_visit_and_a_round_trip():
    days = ["2026-01-03", "2026-01-01", "2026-01-02"]
    log = load_log({"user": [1] * 3, "item": [*"aab"], "date": days, "rating": [None, 1, 5]})
    assert log.disliked.tolist() == [True, False, True]
    assert load_log(log.to_frame()).disliked.tolist() == [True, False, True]

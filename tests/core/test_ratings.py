"""Low ratings in a log, and histories taken from a log."""

import numpy as np
import pytest
from core_kit import at_angles, log_of, reco_of

from reco_helpers import evaluate, load_log
from reco_helpers.data.log import Log

FAN = at_angles(0, 20, -25, 60, 70, 90)


def rated(**readers):
    """rated(ann="a1 -a2"): a minus sign marks a low rating."""
    rows = [(reader, a) for reader, reads in readers.items() for a in reads.split()]
    articles, low = [a.lstrip("-") for _, a in rows], [a.startswith("-") for _, a in rows]
    return Log.from_columns([reader for reader, _ in rows], articles, None, np.array(low))


@pytest.mark.parametrize("keywords", [False, True])
def test_a_low_rating_is_a_dislike(keywords):
    reco, log = reco_of(FAN, keywords=keywords), rated(r="a1 -a4", sour="-a4")
    for line, (reader, liked) in enumerate([("r", ["a1"]), ("sour", [])]):
        expected = reco.for_reader(liked, 3, disliked=["a4"]).rows.tolist()
        assert reco.for_reader(log.history(reader), 3).rows.tolist() == expected
        assert reco.for_all_readers(log, 3).rows[line].tolist() == expected


def test_the_latest_rating_counts():
    log = rated(r="-a1 a2 a1 -a2")
    assert set(log.history("r")) == {"a1"} and set(log.history("r").disliked) == {"a2"}


def test_a_dislike_is_no_evidence_for_the_article():
    reco = reco_of(FAN, log=rated(r="a1 -a6 a2", s="a1 -a6", t="-a6"))
    assert reco.only("co-reading").similar("a1").ids == ["a2"]
    assert reco.for_reader([], 2).ids == ["a1", "a2"]


def test_a_dislike_is_never_held_out():
    report = evaluate(reco_of(FAN), rated(r="a1 -a2 a3 -a4", s="-a1 -a2 a3"), min_history=1)
    assert report.held_out.tolist() == [2]
    assert not any(1 in lists for lists in report.lists.values())


def test_a_logged_history_may_hold_a_deleted_article():
    reco, log = reco_of(FAN), log_of(r="a1 gone a2", s="gone")
    result = reco.for_reader(log.history("r"))
    assert result.ids == reco.for_reader(["a1", "a2"]).ids and "1 read not in" in result.note
    assert reco.for_reader(log.history("s")).ids == reco.for_reader([]).ids
    with pytest.raises(KeyError, match="'gone'"):
        reco.for_reader(["a1", "gone"])


def test_a_part_of_a_logged_history_keeps_its_dislikes_and_times():
    reco, history = reco_of(FAN), rated(r="a1 -a4 a2").history("r")
    assert all("a4" not in reco.for_reader(each) for each in (history[-1:], history + ["a3"]))
    timed = reco.for_reader(log_of(r="a1 a6").history("r"), half_life_days=1)
    assert timed.scores == pytest.approx(reco.for_reader(["a1", "a6"]).scores)


def test_a_rating_after_the_cutoff_is_not_known_before_it():
    rows = [("a1", "2026-01-01", 5), ("a2", "2026-03-01", 5), ("a1", "2026-12-01", 1)]
    log = load_log([{"user": "r", "item": a, "date": d, "rating": n} for a, d, n in rows])
    report = evaluate(reco_of(FAN), log, 1, cutoff="2026-02-01", min_history=1)
    assert report["recommender"]["hit@1"].value == 1

from datetime import date

import numpy as np
import pandas as pd
import pytest
from core_kit import at_angles, reco_of

FAN = at_angles(0, 90, 10, 80, 45, 44, 12, 78)


def test_a_read_one_half_life_older_weighs_half():
    reco = reco_of(FAN)
    timed = reco.for_reader([("a1", "2026-01-01"), ("a2", "2026-01-31")], half_life_days=30)
    assert timed.scores == pytest.approx(reco.for_reader(["a1", "a2"], decay=0.5).scores)


def test_times_set_the_reading_order_in_any_form():
    reco = reco_of(FAN)
    expected = reco.for_reader(["a1", "a2"]).ids
    for later, earlier in [
        (date(2026, 3, 1), "2026-02-01"),
        (pd.Timestamp("2026-01-02"), np.datetime64("2026-01-01T00:00:00.000000001")),
        ("2026-01-01T11:00Z", "2026-01-01T12:00+02:00"),
    ]:
        assert reco.for_reader([("a2", later), ("a1", earlier)]).ids == expected


def test_a_very_old_read_does_not_overflow():
    result = reco_of(FAN).for_reader([("a1", "1990-01-01"), ("a2", "2000-01-01")], half_life_days=1)
    assert result.scores == pytest.approx(FAN[result.rows, 1], abs=1e-6)


def test_two_interests_take_turns_where_the_mean_lands_between():
    reco = reco_of(FAN)
    assert set(reco.for_reader(["a1", "a2"], 2, decay=1).ids) == {"a5", "a6"}
    both = reco.for_reader(["a1", "a2"], 4, decay=1, interests=2)
    assert both.ids == ["a4", "a3", "a8", "a7"]
    assert [list(each.because.reads) for each in both] == [["a2"], ["a1"]] * 2


def two_subjects():
    """a1 to a20 are on one subject, and a21 to a40 on another."""
    return reco_of(at_angles(*np.linspace(0, 10, 20), *np.linspace(80, 90, 20)))


@pytest.mark.parametrize("options", [{"half_life_days": 7}, {}])
def test_a_forgotten_interest_gets_no_place(options):
    recent = [(f"a{n}", f"2026-12-{n:02}") for n in range(1, 16)]
    result = two_subjects().for_reader([("a40", "2020-12-01"), *recent], 5, interests=2, **options)
    assert sorted(result.ids) == ["a16", "a17", "a18", "a19", "a20"]


def test_nor_does_it_fill_a_list_that_runs_short():
    history = [("a40", "2020-12-01"), ("a1", "2026-12-01")]
    options = {"interests": 2, "half_life_days": 7, "min_score": 0.9999}
    assert two_subjects().for_reader(history, **options).ids == ["a2"]


@pytest.mark.parametrize(("reads", "places"), [(1, 1), (2, 2), (4, 4), (6, 6)])
def test_places_follow_an_interests_weight(reads, places):
    history = [f"a{n}" for n in [*range(1, reads + 1), *range(21, 29 - reads)]]
    result = two_subjects().for_reader(history, 8, interests=2, decay=1)
    assert (result.rows < 20).sum() == places


def test_one_stray_click_does_not_fill_half_the_list():
    history = [*(f"a{n}" for n in range(1, 11)), "a40"]
    assert (two_subjects().for_reader(history, 8, interests=2).rows >= 20).sum() == 2


def test_more_interests_than_different_reads():
    reco = reco_of([[1, 0], [1, 0], [1, 1], [0, 1]])
    assert reco.for_reader(["a1", "a2"], interests=5).ids == ["a3", "a4"]


def test_a_dislike_pushes_away_and_is_never_returned():
    reco = reco_of(at_angles(0, 20, -25, 60))
    assert reco.similar("a1").ids == ["a2", "a3", "a4"]
    result = reco.similar("a1", disliked=["a4"])
    assert result.ids == ["a3", "a2"]
    assert result[1].because.dislikes == pytest.approx(-0.5 * np.cos(np.radians(40)))


def test_a_disliked_read_no_longer_pulls():
    reco = reco_of(FAN)
    with_it, without = (reco.for_reader(h, disliked=["a2"]) for h in (["a1", "a2"], ["a1"]))
    assert with_it.to_frame().equals(without.to_frame())


def test_a_query_counts_as_much_as_the_history():
    reco = reco_of(FAN, embedder=lambda texts: [[0, 1]])
    result = reco.for_reader(["a1"], query="nord")
    assert result.scores == pytest.approx(FAN[result.rows].mean(axis=1), abs=1e-6)
    assert reco.for_reader([], query="nord").ids == reco.search("nord").ids

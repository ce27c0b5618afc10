"""Evaluation with no log: related pairs and judged queries."""

import numpy as np
import pytest
from core_kit import at_angles, catalog_of, reco_of

from reco_helpers import Recommender, evaluate, inspect_catalog, load_catalog, sweep
from reco_helpers.data.judgments import Pairs, Queries, pairs_in

FAN = at_angles(0, 10, 30, 60, 100)


def test_links_relate_articles_in_both_directions():
    pairs = pairs_in(catalog_of(4, links=["a2, a3, a1", "a1", "", "gone"]), "links")
    assert pairs.to_frame().to_numpy().tolist() == [["a1", "a2"], ["a1", "a3"]]
    assert len(pairs) == 2 and pairs.related_to("a3") == {"a1"}
    assert len(pairs_in(catalog_of(3, voir=["a2", "a3", ""]), "voir")) == 2


def test_a_tag_relates_articles_unless_more_than_a_tenth_have_it():
    tags = ["rare, common", "rare", "common", "common", "a1"] + [""] * 15
    assert pairs_in(catalog_of(20, tags=tags), "tags").to_frame().values.tolist() == [["a1", "a2"]]


def test_numbers_that_could_be_ids_or_codes_raise_a_question():
    catalog = load_catalog(catalog_of(3, rubrique=[2, 2, 3]).to_frame().assign(id=[1, 2, 3]))
    with pytest.raises(ValueError, match="ids of related articles, or the codes"):
        pairs_in(catalog, "rubrique")


def test_pairs_judge_similar():
    # At k = 2, a1 finds a3 second, a3 finds a1 second and misses a5, and a5 finds a3 second.
    report = evaluate(
        reco_of(at_angles(0, 10, 30, 65, 100)), Pairs([("a1", "a3"), ("a5", "a3")]), 2
    )
    second = 1 / np.log2(3)
    assert report["recommender"]["hit@2"].value == 1
    assert report["recommender"]["nDCG@2"].value == pytest.approx(
        (2 * second + second / (1 + second)) / 3
    )
    assert report.caption.startswith("3 articles")


def test_baselines_fit_the_answers():
    blank = [""] * 18
    columns = {"links": ["a20", "", *blank], "tags": ["x", *blank, "x"], "date": "2026-01-01"}
    reco = reco_of(at_angles(*range(20)), **columns)
    by_links = evaluate(reco, pairs_in(reco.catalog, "links"), 1)
    assert set(by_links.lists) == {
        "recommender",
        "random",
        "newest",
        "shared tags",
        "keywords alone",
    }
    assert by_links["shared tags"]["hit@1"].value == 1
    assert "shared tags" not in evaluate(reco, pairs_in(reco.catalog, "tags")).lists


def test_options_and_functions_are_judged_too():
    reco = reco_of(FAN, lang=["fr", "en", "en", "en", "fr"])
    entries = {"plain": reco, "same": (reco, {"same": "lang"}), "it": lambda article, k: ["a5"]}
    hits = evaluate(entries, Pairs([("a1", "a5")]), 1).to_frame()["hit@1"]
    assert hits[["plain", "same", "it"]].tolist() == [0, 1, 0.5]
    with pytest.raises(ValueError, match="can't evaluate the option 'decay'"):
        sweep(reco, Pairs([("a1", "a5")]), "decay")
    with pytest.raises(ValueError, match="are for a log"):
        evaluate(reco, Pairs([("a1", "a5")]), cold_start=True)


def test_queries_judge_search_and_a_sweep_weighs_the_keywords():
    reco = reco_of(FAN, embedder=lambda texts: [[1, 0]], text=["", "", "Alembic", "", ""])
    queries = Queries(["alembic", "est", "est"], ["a3", "a1", "a2"])
    report = evaluate(reco, queries, 2)
    assert report["recommender"]["nDCG@2"].value == 0.5 and report.caption.startswith("2 queries")
    tried = sweep(reco, queries, "keywords", [0, 2], k=2)
    assert tried.best == 2 and tried.to_frame()["nDCG@2"].tolist() == [0.5, 1]


def test_answers_outside_the_catalog_are_counted_or_refused():
    with pytest.warns(UserWarning, match="Left out 1 of the 4 articles.*'gone'"):
        assert evaluate(reco_of(FAN), Pairs([("a1", "a2"), ("a3", "gone")])).caption[0] == "2"
    with pytest.raises(ValueError, match="No article of the judged queries"):
        evaluate(reco_of(FAN), Queries(["x"], ["gone"]))
    with pytest.raises(ValueError, match="Nothing can be tested"):
        evaluate(reco_of(FAN), Pairs([]))


@pytest.mark.parametrize("columns", [{}, {"lang": ["fr", "en", "fr", "fr"]}])
def test_lists_that_mix_languages_are_pointed_out(columns):
    titles = ["Le chat et la souris", "The cat and the mouse", "Un chien", "Les chiens de garde"]
    reco = reco_of(at_angles(0, 5, 60, 65), title=titles, **columns)
    checkup = inspect_catalog(reco, 1)
    assert checkup.mixed_languages["id"].tolist() == ["a1", "a2"] and "same=" in repr(checkup)
    if columns:
        assert inspect_catalog(reco, 1, same="lang").mixed_languages.empty


def test_other_scripts_are_other_languages():
    reco = reco_of(at_angles(0, 5, 60, 65), title=["西红柿", "طماطم", "The cat", "The dog"])
    assert inspect_catalog(reco, 1).mixed_languages["id"].tolist() == ["a1", "a2"]


def test_a_catalog_in_one_language_is_not():
    assert "mix" not in repr(inspect_catalog(Recommender(load_catalog())))

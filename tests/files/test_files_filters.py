"""`where=` sees a column's tags, numbers and dates, rather than its raw text."""

import pickle
from datetime import date

import numpy as np
import pytest

from reco_helpers import Article, load_catalog
from reco_helpers.data.filters import matching
from reco_helpers.paths import DATA


def catalog_of(cells, name="x", **options):
    return load_catalog({"title": ["t"] * len(cells), name: cells}, id=False, **options)


def passing(cells, condition, name="x", **options):
    mask, _ = matching(catalog_of(cells, name, **options), {name: condition})
    return [cell for cell, passes in zip(cells, mask, strict=True) if passes]


@pytest.mark.parametrize(
    "cell",
    [
        "php, symfony",
        "symfony;php",
        "symfony | php",
        '["php", "a, b"]',
        "['Accounting', 'php']",
        ["a very long tag, with a comma", "php"],
        [{"id": 1, "name": "php"}],
        "Arts &amp; crafts, php",
    ],
)
def test_a_value_matches_a_cell_that_lists_it(cell):
    assert passing([cell, "php", "phpunit", ""], "php") == [cell, "php"]


@pytest.mark.parametrize(
    ("cells", "items"),
    [
        (["Salt, pepper, and a great deal of patience besides.", ""], 1),
        (["Doe, Jo; Roe, Al", "Poe, Ed"], 2),
        (["March 3, 2026", "April 9, 2026"], 1),
        (["4,5", "3"], 1),
        (["[draft] notes", "x"], 1),
        (["[]", "['a']"], 0),
    ],
)
def test_not_every_comma_makes_a_list(cells, items):
    assert len(catalog_of(cells).listed("x")[0]) == items


def test_titles_are_never_lists_and_blanks_can_be_asked_for():
    assert load_catalog({"title": ["Sel, poivre"]}).listed("title") == (("Sel, poivre",),)
    assert passing(["a, b", "", "[]"], "") == ["", "[]"]
    assert passing(["a, b", "a"], "a, b") == ["a, b"]


@pytest.mark.parametrize(
    "cells",
    [
        ["9", "120", ""],
        ["9.5", "1,200.5", "NA"],
        ["9,5", "1 200,5", "-"],
        ["-3", "1e+03", "null"],
        ["9,5", "1.200", "#DIV/0!"],
    ],
)
def test_numbers_compare_as_numbers(cells):
    assert passing(cells, lambda v: v > 50) == [cells[1]]
    assert passing(cells, lambda v: v < 50) == [cells[0]]


def test_values_match_however_they_are_written():
    assert passing(["12.0", "12.5"], 12) == ["12.0"]
    assert passing(["TRUE", "false", "true"], True) == ["TRUE", "true"]
    assert passing(["31/03/2026", "01/04/2026"], date(2026, 4, 1)) == ["01/04/2026"]
    assert passing(["007", "7"], lambda code: code.startswith("0")) == ["007"]
    assert passing(["1.2.10", "10.3.11"], lambda v: v.startswith("1."), "version") == ["1.2.10"]


def test_dates_compare_as_iso_text():
    blog = load_catalog(DATA / "examples" / "blog.csv")
    assert not matching(blog, {"Publié le": lambda d: d >= "2026-06"})[0].any()
    cells = ["mar. 3 mars 2026", "2026-06-01T00:30:00+02:00", "13/07/2026", ""]
    assert passing(cells, lambda d: d >= "2026-06") == cells[1:3]
    assert passing(cells, lambda d: d < "2026-06") == cells[:1]


@pytest.mark.parametrize(
    ("cells", "error", "message"),
    [
        (["01/02/2026", "03/04/2026"], ValueError, "day_first=True"),
        (["1,200", "3"], ValueError, "thousands or decimals"),
        (["12", "1.5", "many"], TypeError, "'many' isn't"),
        (["2026-01-01"], TypeError, "ISO text"),
    ],
)
def test_unclear_columns_are_explained(cells, error, message):
    with pytest.raises(error, match=message):
        passing(cells, lambda v: v > 50)


def test_each_distinct_value_is_tested_once():
    seen = []
    passing(["1", "2"] * 500, seen.append)
    assert seen == [1, 2]


def test_publication_dates_outlast_selecting_adding_and_pickling():
    catalog = catalog_of(["01/02/2026", ""], "Publié le", day_first=True)
    new = Article("n", "New", fields={"Publié le": date(2026, 5, 4), "tags": ["a", "b"], "n": 2.0})
    assert new.fields == {"Publié le": "2026-05-04", "tags": "a, b", "n": "2"}
    assert catalog.published is not None and catalog["1"] in catalog and new not in catalog
    catalog = pickle.loads(pickle.dumps(catalog)).with_articles([new]).select(["n", "2", "1"])
    days = np.datetime_as_string(catalog.published, "D").tolist()
    assert days == ["2026-05-04", "NaT", "2026-02-01"]
    assert catalog_of(["yes", "no"], "published").published is None

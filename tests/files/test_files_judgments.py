"""Related pairs and judged queries come from any table."""

import pytest

from reco_helpers import load_catalog, load_pairs, load_queries


@pytest.mark.parametrize(
    "table",
    [
        {"one": ["007", "007"], "other": ["b", "c"]},
        [("007", "b"), ("c", "007")],
        {"post": ["007"], "related": [["b", "c"]]},
        {"by": [1, 2, 3], "source": ["007"] * 3, "target": [*"bcd"], "label": [1, 2, 0]},
    ],
)
def test_pairs(table):
    assert load_pairs(table).related_to("007") == {"b", "c"}


@pytest.mark.parametrize(
    "text",
    [
        'query,id\n"sel, poivre",007\n"sel, poivre",b\n',
        "answer;Question\n007;sel, poivre\nb;sel, poivre\n",
        "words\tdoc_id\nsel, poivre\t007|b\n",
        "query_id;query;doc_id;relevance\n1;sel, poivre;007, b;1\n1;sel, poivre;c;0\n",
    ],
)
def test_queries(tmp_path, text):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    assert load_queries(tmp_path / "a.csv").answers == {"sel, poivre": {"007", "b"}}


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (load_pairs, "a1,a2\na3,a4\n", "Add a header"),
        (load_pairs, "x,y,z\na,b,c\n", r"article=\.\.\. and related="),
        (load_pairs, "x,y\na,\n", "no id in row 2"),
        (load_queries, "x,y\nsel,b\n", r"query=\.\.\. and id="),
    ],
)
def test_errors(tmp_path, load, text, message):
    (tmp_path / "a.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        load(tmp_path / "a.csv")


def test_a_folders_text_and_links_are_taken_as_they_are(tmp_path):
    (tmp_path / "sel, poivre.md").write_text("# Sel\n\nUse `<b>x</b>`.", encoding="utf-8")
    (tmp_path / "ail.md").write_text("# Ail\n\nVoir [ici](<sel, poivre.md>).", encoding="utf-8")
    catalog = load_catalog(tmp_path)
    assert catalog["sel, poivre"].text == "Use <b>x</b>."
    assert catalog.pairs("links").related_to("ail") == {"sel, poivre"}

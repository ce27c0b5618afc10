import csv
import errno
import json
import os
import pickle
import sys

import pytest
from core_kit import at_angles, log_of, reco_of

from reco_helpers import evaluate, inspect_catalog
from reco_helpers.support import progress

TITLES = ["Été", "<script>alert(1)</script> 5 $ à 9 $", "=1+1", "x;@SUM(A1)\x1b[2J"]


@pytest.fixture
def reco():
    return reco_of(at_angles(0, 10, 30, 60), title=TITLES, score=list("wxyz"), **{"<b>": TITLES})


def test_catalog_text_stays_text(reco):
    result = reco.for_reader(["a1"])
    for shown in (result, reco.similar("a2").why(), reco.catalog, reco.similar_for_all()):
        html = shown._repr_html_()
        assert "<script" not in html and "<b>" not in html and "&lt;script" in html
        assert "mathjax_ignore" in html and "\x1b" not in repr(shown)


def test_only_lasting_lists_show_progress(reco, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "QUIET_SECONDS", 3600)
    reco.similar_for_all()
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    reco.similar_for_all()
    assert "/4 lists" in capsys.readouterr().err


def test_a_result_prints_as_a_table():
    assert repr(reco_of(at_angles(0, 60, 90)).similar("a1")).splitlines() == [
        "#  id  title     score",
        "1  a2  Titre a2   0.50",
        "2  a3  Titre a3   0.00",
    ]


def test_a_result_is_a_sequence(reco):
    result = reco.similar("a1")
    assert [each.article.title for each in result] == TITLES[1:]
    assert result[-1].article.id == "a4" and result[1:].ids == ["a3", "a4"]
    assert result[1:][0].because == result[1].because


def test_a_result_knows_what_it_holds(reco):
    result = reco.similar("a1", 2)
    assert all(each in result for each in ("a2", reco.catalog["a3"], result[0]))
    assert not any(each in result for each in ("a1", "a4", "absent", reco.catalog["a4"], None))


@pytest.mark.parametrize("options", [{}, {"interests": 2, "disliked": ["a4"], "query": "été"}])
def test_results_pickle_with_their_reasons_but_not_the_recommender(options):
    reco = reco_of(at_angles(*range(9)), embedder=lambda texts: [[1, 0]], keywords=True)
    result = reco.for_reader(["a1", "a9"], **options)
    for sent in (result, result[1:]):
        back = pickle.loads(pickle.dumps(sent))
        assert (repr(back), repr(back[1:].why())) == (repr(sent), repr(sent[1:].why()))
        assert back.diversity == sent.diversity
    assert pickle.loads(pickle.dumps(result[0])).because == result[0].because


def test_a_recommender_and_all_that_it_makes_pickle():
    log = log_of(r="a1 a2 a3 a4 a5", s="a2 a1 a3 a5 a4")
    reco = reco_of(at_angles(*range(0, 90, 10)), keywords=True, log=log)
    assert pickle.loads(pickle.dumps(reco)).similar("a1").ids == reco.similar("a1").ids
    for value in (log, reco.similar_for_all(), evaluate(reco, log), inspect_catalog(reco)):
        assert repr(pickle.loads(pickle.dumps(value))) == repr(value)


@pytest.mark.parametrize("method", ["to_csv", "to_json"])
def test_a_failed_export_leaves_the_last_one_whole(reco, tmp_path, monkeypatch, method):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "out").write_text("the last export")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space left.*out"):
        getattr(reco.similar_for_all(), method)(tmp_path / "out")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["the last export"]


def test_a_column_named_score_does_not_hide_the_score(reco):
    frame = reco.similar("a1", 1).to_frame()
    assert frame.loc[0, "score"] == pytest.approx(0.9848, abs=1e-4)
    assert frame.loc[0, "score (catalog)"] == "x"


@pytest.mark.parametrize("sep", [",", ";"])
def test_the_csv_opens_safely_whichever_separator_excel_expects(reco, tmp_path, sep):
    reco.similar_for_all(3).to_csv(tmp_path / "out.csv", sep=sep)
    raw = (tmp_path / "out.csv").read_bytes()
    assert raw.startswith(b"\xef\xbb\xbf") and "Été".encode() in raw
    lines = raw.decode("utf-8-sig").splitlines()
    cells = [cell for guess in ",;" for row in csv.reader(lines, delimiter=guess) for cell in row]
    assert "'=1+1" in cells and not any(cell.startswith(("=", "@")) for cell in cells)
    assert ("0,9848" if sep == ";" else "0.9848") in cells


def test_json_keeps_text_exact_and_lists_every_key(reco, tmp_path):
    reco.for_all_readers(log_of(r="a1", s="a1 a2 a3 a4"), 2).to_json(tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text("utf-8")) == {
        "r": [
            {"id": "a2", "title": TITLES[1], "score": 0.9848},
            {"id": "a3", "title": "=1+1", "score": 0.866},
        ],
        "s": [],
    }


def test_exports_carry_other_columns_as_text(tmp_path):
    lists = reco_of(at_angles(0, 10), **{"=url": ["/un", "=2"]}).similar_for_all()
    lists.to_json(tmp_path / "out.json", columns=["=url"])
    assert json.loads((tmp_path / "out.json").read_text("utf-8"))["a1"][0]["=url"] == "=2"
    lists.to_csv(tmp_path / "out.csv", columns=["=url"])
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "article,rank,id,title,score,'=url",
        "a1,1,a2,Titre a2,0.9848,'=2",
    ]


def test_an_article_with_no_title_goes_by_its_text():
    reco = reco_of(at_angles(0, 10), title=["", ""], text=["Premier", "Second"])
    assert "Premier" in repr(reco.similar("a1").why()) and "Second" in repr(reco.similar("a1"))
    assert reco.similar_for_all().to_frame()["title"].tolist() == ["Second", "Premier"]


def test_the_table_shows_columns_that_group_articles():
    columns = {"language": ["fr"] * 40, "views": range(40), "topic": ["x", "y"] * 20}
    assert reco_of(at_angles(*range(40)), **columns).similar("a1").table().header[4:] == ["topic"]


def test_a_reader_of_deleted_articles_gets_the_cold_start_list(reco):
    with pytest.warns(UserWarning, match="Left out 1"):
        frame = reco.for_all_readers(log_of(old="gone", r="a1"), 2).to_frame()
    assert frame[frame["reader"] == "old"]["id"].tolist() == reco.for_reader([], 2).ids
    assert frame[frame["reader"] == "r"]["id"].tolist() == ["a2", "a3"]

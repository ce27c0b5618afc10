"""load_catalog gives the same catalog whatever the format, and loses nothing silently."""

import csv
import io
import json
import unicodedata
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reco_helpers.data.catalog import Catalog
from reco_helpers.files import load_catalog, reader

ROWS = [
    ["id", "titre", "contenu", "Thème"],
    ["007", "Crème brûlée, œufs", 'Le "vrai" goût ;\nà l’ancienne, pour 5 €', "dessert"],
    ["12", "NA", "null", ""],
    ["a3", "=Été à Sète", "", "plat"],
]
COLUMNS = zip(["id", "title", "text", "Thème"], zip(*ROWS[1:], strict=True), strict=True)
EXPECTED = Catalog(dict(COLUMNS))
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


@pytest.fixture
def load(tmp_path):
    def write_and_load(content, name="catalog.csv", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_catalog(path, **options)

    return write_and_load


def as_csv(rows, separator=","):
    text, width = io.StringIO(), max(map(len, rows))
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([*row, *[""] * (width - len(row))] for row in rows)
    return text.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_spreadsheets_csv_equals_a_clean_one(load, separator, encoding, line_end):
    rows = [["Mon blog, en 2026"], [], *ROWS[:2], [], *ROWS[2:], []]
    assert load(as_csv(rows, separator).replace("\n", line_end).encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    "change",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "sep=,\n" + text,
        lambda text: "Titre,Mon blog\nDate,2026-01-01\n\n" + text,
        lambda text: text.replace("id,titre,contenu", " ID , Titre ,CONTENU"),
        lambda text: text.replace(",NA,", ", NA ,"),
        lambda text: text.replace("null,", "null"),
        lambda text: text + "\t\n , ,\xa0,\n",
    ],
)
def test_harmless_changes(load, change):
    assert load(change(as_csv(ROWS))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS),
        json.dumps({"count": 3, "articles": RECORDS}, indent=2),
        "\n\n".join(map(json.dumps, RECORDS)),
        json.dumps({r["id"]: {k: v for k, v in r.items() if k != "id"} for r in RECORDS}),
        json.dumps(pd.DataFrame(RECORDS).to_dict("list")),
        pd.DataFrame(RECORDS).to_json(),
        pd.DataFrame(RECORDS).set_index("id").to_json(),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_json_shapes(load, text, name):
    assert load(text, name) == EXPECTED


def test_json_values_become_text(load):
    records = [
        {"id": 12, "title": {"rendered": "A"}, "text": None},
        {"id": 13.0, "title": {"rendered": "B"}, "tags": ["x", "y"]},
    ]
    assert load("\n".join(map(json.dumps, records)), "a.jsonl").columns == {
        "id": ("12", "13"),
        "title": ("A", "B"),
        "text": ("", ""),
        "tags": ("", "x, y"),
    }


def test_excel_cells_become_text(tmp_path):
    rows = [
        [],
        [None, "Mon blog"],
        [None, "Réf", "Titre", "Publié le", "Prix"],
        [None, 12, "NA", date(2026, 2, 1), 1.5],
        [None, "007", 1984, datetime(2026, 2, 1, 9, 30), None],
    ]
    assert load_catalog(workbook(tmp_path / "a.xlsx", blog=rows)).columns == {
        "id": ("12", "007"),
        "title": ("NA", "1984"),
        "text": ("", ""),
        "Publié le": ("2026-02-01", "2026-02-01 09:30:00"),
        "Prix": ("1.5", ""),
    }


def test_several_sheets_need_a_choice(tmp_path):
    rows = [[], ["id", "titre"], [1, "A"], [], [1, "B"]]
    path = workbook(tmp_path / "a.xlsx", Été=[["titre"], ["A"]], Hiver=rows)
    with pytest.raises(ValueError, match="'Été', 'Hiver'.*sheet='Été'"):
        load_catalog(path)
    assert load_catalog(path, sheet="ete").column("title") == ("A",)
    with pytest.raises(ValueError, match="'1' in rows 3, 5"):
        load_catalog(path, sheet="Hiver")


def test_a_sheet_of_remarks_needs_no_choice(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Notes=[["Export de mars"], ["À relire"]], Blog=ROWS[:3])
    assert load_catalog(path) == EXPECTED.select(["007", "12"])


def test_ids_that_pandas_saved_as_floats(load):
    assert load("id,titre\n12.0,a\n13.0,b\n").ids == ("12", "13")
    assert load("id,titre\n12.0,a\n12.1,b\n").ids == ("12.0", "12.1")


def test_dataframe_cells_become_text():
    frame = pd.DataFrame(
        {
            "id": [12, 13],
            "title": ["A", None],
            "text": pd.Categorical([None, "b"]),
            "views": [12, None],
            "pages": pd.array([2**60 + 1, None], "Int64"),
            "score": np.array([0.1, 2], np.float32),
            "date": pd.to_datetime(["2026-02-01", None]),
        }
    )
    before = frame.copy()
    assert load_catalog(frame).to_frame().to_numpy().tolist() == [
        ["12", "A", "", "12", str(2**60 + 1), "0.1", "2026-02-01"],
        ["13", "", "b", "", "", "2", ""],
    ]
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize(
    ("index", "ids"),
    [
        (None, ("1", "2")),
        ([1, 0], ("1", "2")),
        ([0, 0], ("1", "2")),
        (["x", "y"], ("x", "y")),
        ([510, 511], ("1", "2")),
        (pd.Index([0, 1], name="matricule"), ("0", "1")),
    ],
)
def test_an_index_may_hold_the_ids(index, ids):
    catalog = load_catalog(pd.DataFrame({"titre": ["A", "B"]}, index=index))
    assert (catalog.ids, catalog.field_names) == (ids, [])


@pytest.mark.parametrize("title", ["L’arrosage", "Ça va", "Où aller", "Œuf à 5 €"])
def test_one_accent_in_a_short_windows_file(load, title):
    assert load(f"id;titre\r\n1;{title}\r\n2;Autre\r\n".encode("cp1252"))["1"].title == title


def test_a_mac_file_asks_for_its_encoding(load):
    data = "titre\nLa crème\n".encode("mac-roman")
    with pytest.raises(ValueError, match="mac-roman"):
        load(data)
    assert load(data, encoding="mac-roman")["1"].title == "La crème"


def test_a_filtered_dataframe_gains_no_column():
    assert load_catalog(pd.DataFrame(RECORDS)[1:]) == EXPECTED.select(["12", "a3"])


@pytest.mark.parametrize(
    "header",
    [
        "item_id,name,description",
        " Réf ,Titre,Résumé",
        "movieId,title,overview",
        "ID,post_title,post_content",
        "N°,Titre de l'article,Corps",
        "job_id,Intitulé,Descriptif",
    ],
)
def test_usual_names(load, header):
    catalog = load(f"author_id,{header}\n9,a,b,c\n")
    assert catalog.columns == {"id": ("a",), "title": ("b",), "text": ("c",), "author_id": ("9",)}


def test_named_columns_and_the_ones_they_displace(load):
    catalog = load("id,x,Y,text,z\n1,a,b,c,d\n", id="x", title="y", text=["z", "Y"])
    assert catalog.columns == {
        "id": ("a",),
        "title": ("b",),
        "text": ("d\nb",),
        "id (original)": ("1",),
        "text (original)": ("c",),
    }


def test_repeated_headers_all_survive(load):
    assert load("titre,tag,tag,\nA,x,y,z\n")["1"].fields == {
        "tag": "x",
        "tag (2)": "y",
        "column 4": "z",
    }


@pytest.mark.parametrize(
    "titles",
    [
        ["Sel, poivre", "Ail, thym, laurier", "Un; deux"],
        ['"Clean Code" en bref', 'Écran 27"'],
        ["A", "Description", "Nom, prénom"],
    ],
)
def test_one_column_of_titles(load, titles):
    assert load("\n".join(["titre", *titles])).column("title") == tuple(titles)
    assert load(as_csv([["titre"], *zip(titles)])).column("title") == tuple(titles)


def test_texts_only_and_very_long(load):
    assert load(f'id,contenu\n1,"{"mot, " * 99_999}fin"\n')["1"].text == "mot, " * 99_999 + "fin"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_megabytes_in(load, encoding):
    text = "titre,contenu\n" + f"A,{'plain words ' * 50}\n" * 4000 + "Crème,fin\n"
    assert load(text.encode(encoding))["4001"].title == "Crème"


def test_encoding_and_separator_can_be_named(load):
    catalog = load("id:title\n1:Борщ\n".encode("cp1251"), encoding="cp1251", separator=":")
    assert catalog["1"].title == "Борщ"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('Blog\n\nid;titre\na;"x\ny"\n\nb;z\na;w\n', "Duplicate id 'a' in rows 4, 7"),
        ("id,titre\na,x\n,y\n", "no id in row 3"),
        ("id,titre,texte\na,x,\nb, ,\n", "neither a title nor a text in row 3"),
        ('id,titre\na,x\nb,"y\nc,z\n', "quote in row 3"),
        ('id,titre\na,"x\nb,"y"\nc,z\n', "quote in row 2"),
        ('id\ttitre\ttexte\na\t"x\ny"\tz\nb\t"y\tz\n', "row 2"),
        ("id,titre\na,x\nb,y,z\n", "2 columns, but row 3 has 3"),
        ("id,titre\na,x,1\nb,y,2\n", "2 columns, but row 2 has 3"),
        ("id,titre,texte\na,x,y\nb,Sel, poivre,\n", "3 columns, but row 3 has 4"),
        ("id,titre,texte\na,x,début\nsuite, fin\n", "3 columns, but row 3 has 2"),
        ("id,titre\na,x\nid,titre\nb,y\n", "header is repeated in row 3"),
        ("titre,titre\na,b\n", r"'titre', 'titre \(2\)'.*title='titre'"),
        ("titre,résumé,contenu\na,b,c\n", r"text=\['résumé', 'contenu'\]"),
        ("titre,blabla\na," + "mot " * 30, "text='blabla'"),
        ("foo,bar\na,b\nc,description\nd,e\n", "title=.*'foo', 'bar'"),
        ("", "no articles"),
        ("id,titre\n\n", "no articles"),
        ('[{"titre": "a"},\n{"titre": }]', "line 2"),
        ('{"titre": "a"}\n\n{"titre": ""}\n{"id": 1', "line 4"),
        ('[{"titre": "a", "titre": "b"}]', "'titre' twice"),
        ('{"a": [{"titre": "a"}], "b": [{"titre": "b"}]}', "several lists"),
        (b"PK\x03\x04 cut short", "workbook"),
        (b"\x1f\x8b\x08\x00" + bytes(range(256)), "is damaged"),
        (bytes(range(256)), "isn't CSV"),
    ],
)
def test_errors_say_where_and_what_to_do(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_bad_sources_and_arguments(load, tmp_path):
    with pytest.raises(ValueError, match="Did you mean 'titre'"):
        load("id,titre\n1,a\n", title="titer")
    with pytest.raises(FileNotFoundError, match="Did you mean 'catalog.csv'"):
        load_catalog(tmp_path / "catalogue.csv")
    with pytest.raises(ValueError, match="only local files"):
        load_catalog((tmp_path / "catalog.csv").as_uri())
    with pytest.raises(TypeError, match="path of a file, a DataFrame or a list of dicts"):
        load_catalog(3)
    with pytest.raises(TypeError, match="title must be"):
        load_catalog(title=3)


def test_limits(load, monkeypatch):
    monkeypatch.setitem(reader.LIMITS, "articles", 2)
    assert len(load("titre\na\nb\n")) == 2
    for content in ("titre\na\nb\nc\n", as_csv(ROWS), json.dumps(RECORDS)):
        with pytest.raises(ValueError, match="limit is 2 articles"):
            load(content)
    with pytest.raises(ValueError, match="limit is 2 articles"):
        load_catalog(pd.DataFrame(RECORDS))
    monkeypatch.setitem(reader.LIMITS, "bytes", 5)
    with pytest.raises(ValueError, match="limit is 5 bytes"):
        load("titre\na\n")


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(
    rows=st.lists(st.tuples(*[st.text('aé,;\t|"\n ', max_size=8)] * 2), min_size=1, max_size=6),
    separator=st.sampled_from(",;\t"),
)
def test_any_text_survives_a_csv(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerows([("titre", "contenu"), *((title + "x", text) for title, text in rows)])
    catalog = load_catalog(path)
    assert catalog.column("title") == tuple((title + "x").strip() for title, _ in rows)
    assert catalog.column("text") == tuple(text.strip() for _, text in rows)

"""Inputs that could be misread in silence give the right value, or a question."""

import gzip
import json
import sys

import pandas as pd
import polars as pl
import pytest

from reco_helpers.files import load_catalog, load_log, reader

POSTS = [{"id": "a", "title": "Roses"}, {"id": "b", "title": "Crème"}]


@pytest.fixture
def file(tmp_path):
    def write(content, name="a.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    "header", ["title,format,premium", "title,format,", "Blog\n\ntitle,format,premium"]
)
@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_row_of_data_is_never_taken_for_the_header(file, header, gap):
    path = file(f"{header}\nRoses,Video,Yes\n{gap}Compost,Text,No\nSlugs,Audio,Yes\n")
    assert load_catalog(path).column("title") == ("Roses", "Compost", "Slugs")


@pytest.mark.parametrize("gap", ["", "\n"])
def test_nor_when_the_header_has_no_usual_name(file, gap):
    with pytest.raises(ValueError, match="'what', 'format', 'premium'"):
        load_catalog(file(f"what,format,premium\nRoses,Video,Yes\n{gap}Compost,Text,No\na,b,c\n"))


@pytest.mark.parametrize(
    "value",
    [
        {"name": "Blog", "data": {"articles": POSTS}},
        {"data": {"name": "Blog", "articles": POSTS}},
        {"site": {"name": "Blog"}, "data": {"page": {"posts": POSTS}}},
        {"name": "Blog", "articles": {"a": {"title": "Roses"}, "b": {"title": "Crème"}}},
        {"name": "Blog", "data": {"id": ["a", "b"], "title": ["Roses", "Crème"]}},
        [{"name": "Blog", "posts": POSTS}],
        {"a": {"title": "Roses", "tags": [{"name": "x"}]}, "b": {"title": "Crème", "tags": []}},
    ],
)
def test_articles_are_found_however_deep(file, value):
    for source in (value, file(json.dumps(value), "a.json")):
        catalog = load_catalog(source)
        assert (catalog.ids, catalog.column("title")) == (("a", "b"), ("Roses", "Crème"))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"name": "Blog", "articles": []}, "no list of records"),
        ({"db": {"posts": POSTS, "tags": [{"name": "x"}]}}, r"data\['db'\]\['posts'\]"),
        ([{"name": "Potager", "posts": POSTS}, {"name": "Verger", "posts": POSTS}], "several"),
        ({"id": [1, 2], "title": ["a"]}, "differ in length"),
    ],
)
def test_json_that_could_mean_two_things(value, message):
    with pytest.raises(ValueError, match=message):
        load_catalog(value)


@pytest.mark.parametrize("row", ["Crème,à l’ancienne\n", "Gel,5 °C\n", "Œufs,cœur\n"])
@pytest.mark.parametrize(("before", "after"), [(0, 200), (200, 0), (9000, 1)])
def test_a_stray_byte_in_utf8_is_located(file, row, before, after):
    good = row.encode()
    data = b"titre,texte\n" + good * before + b"Caf\xe9,x\n" + good * after
    with pytest.raises(ValueError, match=f"0xe9 in line {before + 2},"):
        load_catalog(file(data))


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("mac-roman", "Réussir un semis d’été"),
        ("iso8859-15", "Le cœur de bœuf à 5 €"),
        ("iso8859-15", "La crème brûlée se prépare à la vanille. " * 50 + "Un œuf."),
        ("cp850", "Learn to share your files with the team. " * 50 + "Write a résumé."),
        ("cp850", "La crème brûlée à la vanille"),
        ("cp1251", "Как посадить томаты"),
        ("cp1250", "Pielęgnacja róż zimą"),
        ("shift_jis", "トマトの育て方"),
    ],
)
def test_other_encodings_are_asked_for(file, encoding, title):
    path = file(f"id;titre\n1;{title}\n".encode(encoding))
    with pytest.raises(ValueError, match="encoding="):
        load_catalog(path)
    assert load_catalog(path, encoding=encoding)["1"].title == title


@pytest.mark.parametrize(
    ("cell", "seen"),
    [
        ("L&rsquo;&eacute;t&#233; &amp; nous", "L’été & nous"),
        ('<!-- wp:image --><figure><img src="a.jpg"></figure><p>Un</p><p>Deux</p>', "Un\n\nDeux"),
        ("<style>p { color: red }</style><p>Du <b>basi</b>lic</p>", "Du basilic"),
        ("Un<br>deux", "Un\ndeux"),
        ("Un <em>vrai</em> pesto\n\nDeux", "Un vrai pesto\n\nDeux"),
        ('[caption id="a" width="3"]<img src="a.jpg"> Rose[/caption]', "Rose"),
        ('Voir [gallery ids="1,2"] ici', "Voir ici"),
        ("<p>Use <code>List&lt;T&gt;</code></p>", "Use List<T>"),
        ("<p>Open paragraph", "Open paragraph"),
        ("<strong>Note: </strong>water", "Note: water"),
        ("List<T> &amp; co", "List<T> & co"),
    ],
)
def test_html_becomes_what_a_reader_sees(cell, seen):
    article = load_catalog([{"title": cell, "text": cell}])["1"]
    assert (article.title, article.text) == (seen, seen)
    assert load_catalog([{"title": cell}], keep_html=True)["1"].title == cell


@pytest.mark.parametrize(
    "cell",
    [
        "if a < b and c > d",
        "a<b and b>c",
        "List<T> or Map<K, V>",
        "The <br> tag, and <div> or </div> in HTML",
        "R&D; AT&T; ?a=1&copy=2",
        "Jo <jo@example.org> wrote [video] notes",
        "<script>alert(1)</script>",
    ],
)
def test_plain_text_is_left_alone(cell):
    assert load_catalog([{"title": cell}])["1"].title == cell


def test_a_json_file_is_never_read_as_csv(file):
    with pytest.raises(ValueError, match="JSON is broken at line 1"):
        load_catalog(file("// title\n" + json.dumps(POSTS), "a.json"))


def test_numbers_that_may_be_ids(file):
    assert load_catalog(file("title,nid\nA,2\nB,7\n")).ids == ("2", "7")
    assert load_catalog(file("views,title\n2,A\n7,B\n")).ids == ("1", "2")
    for text in ("node,title\n2,A\n7,B\n", "title,node\n" + "".join(f"A,{n}\n" for n in range(12))):
        with pytest.raises(ValueError, match="id='node'.*id=False"):
            load_catalog(file(text))
        assert load_catalog(file(text), id=False).ids[0] == "1"


@pytest.mark.parametrize(
    "rows",
    [
        "u,d,2026-03-02 v,x,2026-03-02 u,c,2026-03-02 u,b,2026-03-01 u,a,2026-03-01",
        "u,d,2026-03-02 u,c,2026-03-02 u,b,2026-03-01 u,a,2026-03-01 v,x,2026-03-09",
        "u,a,2026-03-01 u,b,2026-03-01 u,c,2026-03-02 u,d,2026-03-02 v,x,2026-01-01",
        "u,a,2026-03-01 u,b,2026-03-01 u,c,2026-03-01 u,d,2026-03-01",
    ],
)
def test_reads_of_one_day_follow_the_files_direction(file, rows):
    log = load_log(file("user,item,date\n" + rows.replace(" ", "\n")))
    assert log.history("u") == ["a", "b", "c", "d"]


@pytest.mark.parametrize("day", ["26/03/31", "26-03-31", "26.03.31"])
def test_a_year_that_could_come_first(day):
    reads = [{"user": "u", "item": "a", "date": day}]
    with pytest.raises(ValueError, match="year_first=True"):
        load_log(reads)
    assert load_log(reads, year_first=True).times[0] == pd.Timestamp("2026-03-31")


@pytest.mark.parametrize(
    "ids",
    [
        ["1,23457E+17", "12"],
        ["1.23457e+17", "1E+17"],
        [1.23456789e17, 5.0],
        ["123456789012345000", "123456789012346000"],
    ],
)
def test_ids_that_a_spreadsheet_rounded(ids):
    with pytest.raises(ValueError, match="'user' have lost their last digits"):
        load_log({"user": ids, "item": ["a", "b"]})
    with pytest.raises(ValueError, match="spreadsheet"):
        load_catalog({"id": ids, "title": ["a", "b"]})


@pytest.mark.parametrize("name", ["a.csv.gz", "a.jsonl.gz", "a.parquet"])
def test_packed_files(tmp_path, name):
    frame = pd.DataFrame(POSTS)
    if "csv" in name:
        frame.to_csv(tmp_path / name, index=False)
    elif "json" in name:
        frame.to_json(tmp_path / name, orient="records", lines=True)
    else:
        frame.to_parquet(tmp_path / name)
    assert load_catalog(tmp_path / name) == load_catalog(POSTS)


def test_parquet_without_pyarrow(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ImportError, match="pip install pyarrow"):
        load_catalog(file(b"PAR1 and more", "a.parquet"))


def test_the_size_is_checked_before_the_content(file, monkeypatch):
    monkeypatch.setitem(reader.LIMITS, "bytes", 1000)
    for content in (bytes(1001), gzip.compress(bytes(100_000))):
        with pytest.raises(ValueError, match="limit is 1,000 bytes"):
            load_catalog(file(content, "a.json"))


@pytest.mark.parametrize(
    "convert",
    [
        pl.from_pandas,
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.astype({"title": pd.StringDtype("python"), "id": "category"}),
        lambda frame: frame.to_dict("records"),
    ],
)
@pytest.mark.parametrize("zone", [None, "UTC"])
def test_every_kind_of_frame_gives_the_same(convert, zone):
    when = pd.to_datetime(["2026-03-31 14:05", "2026-01-01 00:00"]).tz_localize(zone)
    frame = pd.DataFrame({"id": [2**60, 7], "title": ["A", "B"], "n": [1.5, None], "date": when})
    frame["tags"] = [["x", "y"], []]
    assert load_catalog(convert(frame)) == load_catalog(frame)
    log = load_log(convert(frame), reader="id", article="title")
    assert (log.history(2**60), log.times.max()) == (["A"], pd.Timestamp("2026-03-31 14:05"))


def test_days_as_pyarrow_and_polars_keep_them():
    frame = pd.DataFrame({"user": ["u"], "item": ["a"], "date": pd.to_datetime(["2026-03-31"])})
    frame = frame.astype({"date": "date32[pyarrow]"})
    for source in (frame, pl.from_pandas(frame)):
        assert load_log(source).times[0] == pd.Timestamp("2026-03-31")
        assert load_catalog(source, title="item").column("date") == ("2026-03-31",)


@pytest.mark.parametrize(
    "title",
    ["It’s", "naïve", "Ça", "20 °C", "“Best” – soil…", "Acme™", "«\xa0été\xa0»", "Œuf à 5 €"],
)
def test_one_row_from_french_or_english_excel(file, title):
    assert load_catalog(file(f"id;titre\r\n1;{title}\r\n".encode("cp1252")))["1"].title == title


@pytest.mark.parametrize("good", ["l’eau", "5 °C", "Борщ", "トマト", "Bravo 🎉"])
def test_one_utf8_row_among_windows_rows_is_refused(file, good):
    data = b"titre,texte\n" + b"Caf\xe9,x\n" * 9000 + f"{good},x\n".encode()
    with pytest.raises(ValueError, match="0xe9 in line 2,"):
        load_catalog(file(data))


@pytest.mark.parametrize(
    "record",
    [
        {
            "nid": [{"value": 4}],
            "title": [{"value": "A"}],
            "body": [{"value": "<p>b</p>", "format": "full"}],
        },
        {"id": 4, "attributes": {"title": "A", "body": {"value": "<p>b</p>", "format": "html"}}},
        {"nid": 4, "title": "A", "field_body": "b"},
        {"id": 4, "uuid": "f-1", "title": "A", "html": "<p>b</p>"},
        {"id": 4, "title": "A", "html": "<p>c</p>", "plaintext": "b"},
        {"ID": 4, "guid": "/?p=4", "post_title": "A", "post_content": "<![CDATA[<p>b</p>]]>"},
        {"post_uuid": "f-1", "post_id": 4, "title": "A", "body": "b", "field_body": "c"},
        {"id": 4, "title": "A", "body": "b", "related_posts": [{"id": 5, "title": "C"}]},
        {"node": {"id": 4, "title": "A", "body": "b"}},
    ],
)
def test_records_as_drupal_ghost_and_wordpress_write_them(record):
    article = load_catalog([record])["4"]
    assert (article.title, article.text) == ("A", "b")


def test_a_site_with_a_name_is_not_an_article(file):
    line = json.dumps({"name": "Blog", "data": {"blog_posts": POSTS}})
    assert load_catalog(file(line, "a.jsonl")).ids == ("a", "b")
    with pytest.raises(ValueError, match=r"data\['data'\]\['posts'\]"):
        load_catalog({"site": {"name": "Blog"}, "data": {"name": "Export", "posts": POSTS}})


def test_other_lists_of_objects_are_kept_whole():
    options = [{"label": "Colour", "value": "red"}]
    assert json.loads(load_catalog([{"title": "A", "x": options}]).column("x")[0]) == options


def test_a_title_may_name_a_tag():
    title = "How to centre a <div></div> in CSS"
    assert load_catalog([{"title": title}])["1"].title == title


@pytest.mark.parametrize(
    "cell", ["[27, web]", '{27,"web"}', "<27><web>", '"27", "web"', "27\nweb", "('27', 'web')"]
)
def test_tags_as_other_programs_list_them(cell):
    assert load_catalog([{"title": "A", "tags": cell}]).listed("tags") == (("27", "web"),)


def test_a_comma_sets_numbered_tags_apart_but_not_a_price():
    catalog = load_catalog([{"title": "A", "tags": "27,7", "prix": "12,50 €"}])
    assert (catalog.kind("tags"), catalog.listed("tags")) == ("text", (("27", "7"),))
    assert catalog.listed("prix") == (("12,50 €",),)


@pytest.mark.parametrize(
    "cell",
    [
        "2026033114",
        "Tue Mar 31 16:00:00 +0200 2026",
        "Tue Mar 31 2026 16:00:00 GMT+0200 (Central European Summer Time)",
    ],
)
def test_times_from_analytics_and_javascript(cell):
    log = load_log([{"user": "u", "item": "a", "date": cell}])
    assert log.times[0] == pd.Timestamp("2026-03-31 14:00")


def test_a_month_of_publication_counts_as_its_first_day():
    catalog = load_catalog([{"title": "A", "date": "mars 2025"}])
    assert catalog.published[0] == pd.Timestamp("2025-03-01")


@pytest.mark.parametrize(
    "name", ["ratings", "rating_value", "Rating (1-5)", "Note sur 5", "nb_etoiles"]
)
def test_ratings_count_under_longer_names(name):
    log = load_log({"user": ["u", "u"], "item": ["a", "b"], name: [1, 5]})
    assert log.history("u").disliked == ["a"]


@pytest.mark.parametrize("name", ["pageviews", "Lectures", "downloads", "year", "score"])
def test_a_count_is_not_asked_about_as_an_id(name):
    assert load_catalog([{"title": "A", name: 7 * n} for n in range(12)]).ids[0] == "1"

"""The explorer, driven through its controls, on tiny made-up vectors."""

import itertools
import subprocess
import sys

import ipywidgets as widgets
import numpy as np
import pytest
from bs4 import BeautifulSoup

import reco_helpers
from reco_helpers import EmbeddingError, Recommender, explore
from reco_helpers.data.catalog import Catalog

MARKUP = '<img src=x onerror="alert(1)"></title></svg> 5 $ & 10 $'
AWKWARD = ["l'été", 'say "hi"', "back\\slash", "both ' and \"", "<b>{x}</b>", "007"]


def embedder(texts):
    return [np.random.default_rng(list(text.encode())).normal(size=8) for text in texts]


def catalog_of(size, **columns):
    numbers = range(size)
    plain = {"id": [f"n{n}" for n in numbers], "title": [f"Titre {n}" for n in numbers]}
    return Catalog({**plain, "text": [""] * size, **columns})


def from_vectors(catalog):
    return Recommender(catalog, vectors=np.random.default_rng(1).normal(size=(len(catalog), 8)))


@pytest.fixture
def reco():
    columns = {
        "site": ["blog"] * 60,
        "url": [f"/L'Été/{n}" if n % 2 else f"/hiver/{n}" for n in range(60)],
        "topic": ["l'eau", "feu", ""] * 20,
    }
    return Recommender(catalog_of(60, **columns), embedder)


def change(panel, **values):
    for name, value in values.items():
        panel.controls[name].value = value


def soup(html):
    return BeautifulSoup(html, "html.parser")


def shown(widget):
    return widget.layout.display != "none"


def listed(panel):
    return [row.title.description for row in panel.list.rows if shown(row)]


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def buttons(widget):
    return [each for each in descendants(widget) if isinstance(each, widgets.Button)]


def test_the_package_loads_no_widget_or_plot_until_explore_is_asked_for():
    code = (
        "import sys, reco_helpers; heavy = {'ipywidgets', 'matplotlib'};"
        "print(len(heavy & {*sys.modules})); reco_helpers.explore;"
        "print('ipywidgets' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"0", b"True"]
    assert "explore" in set(reco_helpers.__all__) & set(dir(reco_helpers))
    assert not hasattr(reco_helpers, "explorer")


def test_a_catalog_is_refused_with_the_call_to_make(reco):
    with pytest.raises(TypeError, match=r"explore\(Recommender\(catalog\)\)"):
        explore(reco.catalog)


@pytest.mark.parametrize(
    ("mode", "own"),
    [("article", {"article"}), ("reader", {"history", "decay"}), ("query", {"query"})],
)
def test_only_the_controls_that_apply_are_shown(reco, mode, own):
    panel = explore(reco)
    change(panel, mode=mode)
    visible = {name for name, control in panel.controls.items() if shown(control)}
    assert visible == own | {"mode", "k", "mmr_lambda", "where"}


def test_it_shows_the_list_its_reasons_and_its_figures(reco):
    panel = explore(reco)
    change(panel, mode="reader", history=["n3", "n9"], k=7, decay=0.25, mmr_lambda=0.4)
    expected = reco.for_reader(["n3", "n9"], 7, decay=0.25, mmr_lambda=0.4)
    assert listed(panel) == [f"{n}. {each.article.title}" for n, each in enumerate(expected, 1)]
    for row, each in zip(panel.list.rows, expected, strict=False):
        assert each.because.sources in soup(row.details.value).text
    figures = f"relevance {expected.scores.mean():.2f}, diversity {expected.diversity:.2f}"
    assert figures in panel.output.value
    badges = soup(panel.map.marks.value).select("g title")
    assert [badge.text for badge in badges] == [each.article.title for each in expected]
    assert [mark.text for mark in soup(panel.map.marks.value).select("path")] == [
        "Titre 3",
        "Titre 9",
    ]


def test_clicking_results_builds_a_history_in_this_explorer_alone(reco):
    panel, other = explore(reco), explore(reco)
    clicked = []
    for place in (1, 0):
        clicked.append(panel.results.ids[place])
        panel.list.rows[place].title.click()
    panel.controls["where"].choice.value = "feu"
    assert panel.call.startswith(f"reco.for_reader({clicked}, ")
    change(other, mode="reader")
    assert other.call == "reco.for_reader([], k=5, decay=0.5, mmr_lambda=0.7)"
    assert "Cold start" in other.output.value


@pytest.mark.parametrize("text", AWKWARD)
@pytest.mark.parametrize("mode", ["article", "reader", "query"])
def test_the_call_on_show_reproduces_the_list(mode, text):
    ids = AWKWARD + [f"n{n}" for n in range(54)]
    columns = {text: [text, text, "no"] * 20, "url": [f"{text * (n % 2)}/{n}" for n in range(60)]}
    my_blend = Recommender(catalog_of(60, id=ids, **columns), embedder, keywords=True)
    panel = explore(my_blend)
    filters = panel.controls["where"]
    filters.choice.value = text
    filters.column.value = "url"
    filters.part.value = text.upper()
    change(panel, mode=mode, article=text, history=[text, "n1"], query=text)
    change(panel, k=6, decay=0.15, mmr_lambda=0.35)
    again = eval(soup(panel.output.value).pre.text, {"my_blend": my_blend})
    assert len(again) == 6
    assert (again.ids, again.scores.tolist()) == (panel.results.ids, panel.results.scores.tolist())
    assert all(text == each.article.fields[text] in each.article.fields["url"] for each in again)


@pytest.mark.parametrize(
    ("code", "written"),
    [
        ("panel = explore(reco)", "reco."),
        ("alias = reco; panel = explore(alias)", "alias."),
        ("panel = explore(reco=reco.only('keywords'))", "reco.only('keywords')"),
        ("é = 1; panel = explore(\n  Recommender(c, e, keywords=True))", "Recommender(c, e, keyw"),
        ("all = {'a': reco.only('keywords')}; panel = explore(all['a'])", "all['a']"),
        ("def show(r): return explore(r)\npanel = show(reco)", "reco."),
        ("panel = explore(reco); kept, reco = reco, reco.only('keywords')", "kept."),
        ("panel = explore(reco); reco = reco.only('keywords')", "your_recommender"),
        ("panel = explore(Recommender(c, e)); c = None", "your_recommender"),
        ("all = [reco.only('keywords')]; panel = explore(all[0]); all[0] = reco", "your_rec"),
        ("panel = explore([reco, reco.only('keywords')].pop())", "your_recommender"),
        ("[panel] = map(explore, [reco.only('keywords')])", "your_recommender"),
    ],
)
def test_the_call_never_names_another_recommender(reco, code, written, tmp_path):
    (tmp_path / "cell.py").write_text(code, encoding="utf-8")
    variables = {"reco": reco, "c": reco.catalog, "e": embedder}
    variables |= {"explore": explore, "Recommender": Recommender}
    exec(compile(code, tmp_path / "cell.py", "exec"), variables)
    panel = variables["panel"]
    change(panel, k=6)
    assert panel.call.startswith(written)
    if not written.startswith("your_"):
        assert eval(panel.call, variables).scores.tolist() == panel.results.scores.tolist()


def test_the_menu_lists_single_tags():
    tags = [f"php, tag{n}" if n % 2 else f"phpunit, tag{n}" for n in range(39)] + [""]
    panel = explore(from_vectors(catalog_of(40, tags=tags)))
    menu = panel.controls["where"].choice
    assert [text for text, _ in menu.options[1:4]] == ["(blank) (1)", "php (19)", "phpunit (20)"]
    change(panel, k=20)
    menu.value = "php"
    assert sorted(panel.results.rows) == list(range(1, 39, 2))


@pytest.mark.parametrize(
    ("column", "low", "high", "rows"),
    [
        ("views", "90", "120", [9, 10, 11, 12]),
        ("views", "", "20.5", [1, 2]),
        ("views", "0", "10", [1]),
        ("date", "2025-12", "2026-01", [23, 24]),
        ("date", "2027-03-15", "2027", [38]),
    ],
)
def test_numbers_and_dates_are_filtered_by_a_range(column, low, high, rows):
    dates = [f"15/{n % 12 + 1:02}/{2024 + n // 12}" for n in range(39)] + [""]
    views = [str(10 * n) for n in range(39)] + [""]
    reco = from_vectors(catalog_of(40, views=views, date=dates))
    panel = explore(reco)
    filters = panel.controls["where"]
    filters.column.value = column
    assert (shown(filters.part), shown(filters.low)) == (False, True)
    filters.low.value, filters.high.value = low, high
    assert sorted(panel.results.rows) == rows
    assert eval(panel.call).ids == panel.results.ids
    filters.low.value = "1,000"
    assert "applied" in filters.complaint.value and sorted(panel.results.rows) == rows


def test_dates_that_could_be_read_two_ways_get_the_question_only_when_filtered_on():
    dates = [f"{n % 12 + 1:02}/03/{2020 + n // 12}" for n in range(40)]
    panel = explore(from_vectors(catalog_of(40, date=dates)))
    assert panel.error is None
    panel.controls["where"].part.value = "2021"
    assert isinstance(panel.error, ValueError) and listed(panel) == []


def test_filters_add_up_and_can_be_lifted_one_by_one(reco):
    panel = explore(reco)
    filters = panel.controls["where"]
    assert filters.columns == ["topic", "url"]  # every article has the same site
    change(panel, k=20)
    filters.choice.value = "feu"
    filters.choice.value = ""
    assert {each.article.fields["topic"] for each in panel.results} == {"feu", ""}
    assert filters.choice.label == "choose a value…"
    filters.column.value = "url"
    assert (shown(filters.choice), shown(filters.part)) == (False, True)
    assert len(filters.choice.options) == 1  # many values are never sent to the browser
    filters.part.value = "nowhere"
    assert "No article to recommend" in panel.output.value
    assert listed(panel) == []
    buttons(filters.chips)[2].click()
    buttons(filters.chips)[0].click()
    assert {each.article.fields["topic"] for each in panel.results} == {""}
    buttons(filters.chips)[0].click()
    assert "where" not in panel.call


def test_a_catalog_with_no_other_column_offers_no_filter():
    assert not shown(explore(from_vectors(catalog_of(5))).controls["where"])


def test_with_no_embedder_a_query_gets_words_and_the_rest_works():
    panel = explore(from_vectors(catalog_of(9)))
    change(panel, mode="query")
    assert "Type a query" in panel.output.value
    change(panel, query="tomates")
    assert "no embedder=" in panel.output.value
    assert (listed(panel), panel.call, soup(panel.map.marks.value).g) == ([], "", None)
    change(panel, mode="article")
    assert len(listed(panel)) == 5


def test_keywords_alone_answer_a_query_with_no_embedder():
    panel = explore(from_vectors(catalog_of(30)).only("keywords"))
    change(panel, mode="query", query="Titre 17")
    assert listed(panel)[0] == "1. Titre 17"


def test_a_failing_embedder_is_reported_in_the_panel(reco):
    def failing(texts):
        raise EmbeddingError("The server is down.")

    panel = explore(Recommender(reco.catalog, failing, vectors=reco.vectors))
    change(panel, mode="query", query="tomates")
    assert "The server is down." in panel.output.value


@pytest.mark.parametrize("vectors", [[[1.0, 0.0]], [[1.0], [2.0]], np.ones((25, 4))])
def test_one_article_or_identical_ones_still_get_a_map(vectors):
    panel = explore(Recommender(catalog_of(len(vectors)), vectors=vectors))
    assert len(panel.results) == min(5, len(vectors) - 1)
    assert ("Only 1 of 5" in panel.output.value) == (len(vectors) == 2)
    assert len(soup(panel.map.background.value).select("circle")) == len(vectors)
    assert "nan" not in panel.map.background.value + panel.map.marks.value + panel.output.value


def test_badges_never_hide_each_other():
    panel = explore(Recommender(catalog_of(25), vectors=np.ones((25, 4))))
    change(panel, k=20)
    places = [g["transform"][10:-1].split() for g in soup(panel.map.marks.value).select("g")]
    pairs = itertools.combinations(np.array(places, float), 2)
    assert min(np.linalg.norm(one - other) for one, other in pairs) > 16


def test_a_result_is_marked_on_its_own_dot(reco):
    panel = explore(reco)
    dots = {dot.text: dot for dot in soup(panel.map.background.value).select("circle")}
    for pin, each in zip(soup(panel.map.marks.value).select("line"), panel.results, strict=True):
        dot = dots[each.article.title]
        assert [float(pin["x1"]), float(pin["y1"])] == pytest.approx(
            [float(dot["cx"]), float(dot["cy"])], abs=0.11
        )


def test_a_slider_changes_little_and_makes_no_widget_on_a_large_catalog():
    panel = explore(from_vectors(catalog_of(20_000, url=[f"/{n}" for n in range(20_000)])))
    assert len(soup(panel.map.background.value).select("circle")) == 2000
    assert "2,000 of 20,000" in panel.map.legend.value
    before, changes = list(descendants(panel)), []
    for widget in before:
        widget.observe(lambda change: changes.append(change["new"]), widget.keys)
    change(panel, k=10)
    assert len(listed(panel)) == 10
    assert list(descendants(panel)) == before
    assert 1_000 < len(str(changes)) < 15_000


@pytest.mark.parametrize("mode", ["article", "reader", "query"])
def test_markup_stays_text(mode):
    marked = [f"{MARKUP}{n}" for n in range(4)]
    columns = {MARKUP: [MARKUP] * 3 + ["x"], "id": marked, "title": marked, "text": marked}
    panel = explore(Recommender(catalog_of(4, **columns), embedder))
    panel.controls["where"].choice.value = MARKUP
    change(panel, mode=mode, history=marked[:1], query=MARKUP)
    pages = [each.value for each in descendants(panel) if isinstance(each, widgets.HTML)]
    assert not any("<img" in page for page in [*pages, panel._repr_mimebundle_()["text/html"]])
    assert soup(panel.map.marks.value).select_one("g title").text.startswith(MARKUP)


def test_the_snapshot_is_the_list_and_its_call_with_no_map(reco):
    panel = explore(reco)
    bundle, again = panel._repr_mimebundle_(), explore(reco)._repr_mimebundle_()
    for kind in ("text/html", "text/plain"):
        assert bundle[kind] == again[kind]
        assert len(bundle[kind]) < 3000
    page = soup(bundle["text/html"])
    assert [cell.text for cell in page.select("td:nth-child(2)")] == panel.results.ids
    assert (page.pre.text, page.svg) == (panel.call, None)

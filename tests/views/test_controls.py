import pytest

from reco_helpers.data.catalog import Catalog, UnknownIdError
from reco_helpers.views import ArticlePicker, HistoryEditor, QueryBox, Slider, k_slider

CATALOG = Catalog(
    {
        "id": ["a1", "a2", "a3"],
        "title": ["Déployer une API", "Tester une API", "5 $ <b>ou</b> 10 $"],
        "text": ["", "", ""],
    }
)


def items(row):
    return row.children[1].children


def test_a_slider_follows_both_ways():
    control = k_slider(3)
    assert control.value == 3 and isinstance(control.value, int)
    control.value = 7
    assert control.slider.value == 7
    control.slider.value = 2
    assert control.value == 2


@pytest.mark.parametrize(("step", "shown"), [(1, ".0f"), (0.1, ".1f"), (0.005, ".3f")])
def test_the_readout_has_the_decimals_of_the_step(step, shown):
    assert Slider("x", 0, 0, 1, step).slider.readout_format == shown


def test_a_preset_fills_the_box_and_typing_waits_for_enter():
    box = QueryBox(["un", "deux"])
    assert box.value == "un" and not box.text.continuous_update
    box.buttons[1].click()
    assert box.value == box.text.value == "deux"


@pytest.mark.parametrize(
    ("typed", "ids"), [("api", ["a1", "a2"]), (" API deploy", ["a1"]), ("a3", ["a3"])]
)
def test_a_search_ignores_case_accents_and_word_order(typed, ids):
    picker = ArticlePicker(CATALOG, "a2")
    picker.search.text.value = typed
    matches = items(picker.search.matches)
    assert [each.description[:2] for each in matches] == ids
    matches[0].click()
    assert (picker.value, picker.search.text.value) == (ids[0], "")
    assert matches[0].comm is None  # closed, so the kernel doesn't keep it


def search_in(titles, typed, **columns):
    ids = [str(n) for n in range(len(titles))]
    catalog = Catalog({"id": ids, "title": titles, "text": [""] * len(ids), **columns})
    picker = ArticlePicker(catalog, "0")
    picker.search.text.value = typed
    return picker


def offered(picker):
    return [each.description.partition(" · ")[2] for each in items(picker.search.matches)[:10]]


@pytest.mark.parametrize(
    ("typed", "first"),
    [("tests", "3"), ("les tests", "2"), ("2", "2"), ("l'ete", "4"), ("L’ÉTÉ", "4"), ("oeuf", "5")],
)
def test_enter_takes_the_best_match(typed, first):
    titles = ["Zéro", "Tests : les 2 sortes", "Lancer les tests", "Tests", "L’été", "Œufs"]
    assert search_in(titles, f"{typed}\n").value == first


def test_articles_that_look_alike_are_told_apart_and_each_can_be_reached():
    texts = [f"{'Same banner. ' * 30}About topic{n}." for n in range(40)]
    titles, parts = ["Introduction"] * 40, ["Basics"] * 39 + ["Annex"]
    picker = search_in(titles, "introduction", text=texts, part=parts)
    assert len(set(offered(picker))) == 10
    assert "30 more" in items(picker.search.matches)[-1].value
    for typed, found in [("intro annex\n", "39"), ("intro topic27\n", "27")]:
        picker.search.text.value = typed
        assert picker.value == found
    series = [f"{'A very long title ' * 30}part {n}" for n in (1, 2)]
    assert [text[-6:] for text in offered(search_in(series, "long"))] == ["part 1", "part 2"]


@pytest.mark.parametrize("typed", ["zèbre", "zèbre\n"])
def test_a_search_with_no_match_says_so(typed):
    search = ArticlePicker(CATALOG, "a1").search
    search.text.value = typed
    assert search.text.value == "zèbre"
    assert [each.value for each in items(search.matches)] == ["No title has these words."]


def test_the_chosen_title_is_escaped():
    [current] = items(ArticlePicker(CATALOG, "a3").children[0])
    assert current.value == "a3 · 5 $ &lt;b&gt;ou&lt;/b&gt; 10 $"


def test_a_reread_moves_to_the_end_and_the_given_list_is_left_alone():
    given = ["a1", "a2"]
    editor, other = HistoryEditor(CATALOG, given), HistoryEditor(CATALOG, given)
    editor.add("a1")
    assert editor.value == ["a2", "a1"]
    items(editor.chips)[0].click()
    assert editor.value == ["a1"]
    assert given == other.value == ["a1", "a2"]


@pytest.mark.parametrize(("control", "value"), [(ArticlePicker, "a9"), (HistoryEditor, ["a9"])])
def test_an_unknown_id_is_named(control, value):
    with pytest.raises(UnknownIdError, match="'a9'"):
        control(CATALOG, value)


def test_a_lone_id_is_no_history():
    with pytest.raises((TypeError, ValueError), match="history"):
        HistoryEditor(CATALOG, "a1")

"""The definitions and the edge cases of the three methods."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars
import pytest
from core_kit import at_angles, catalog_of, log_of, reco_of

from reco_helpers import Article, Recommender, load_catalog, load_log

FAN = at_angles(0, 20, 90, 70, 45, 180)


def east(texts):
    return [[2, 0]] * len(texts)


@pytest.fixture
def reco():
    return reco_of(FAN, embedder=east, level=list("xyxyxy"))


@pytest.fixture(params=["similar", "for_reader", "search"])
def method(request):
    """Each method, asked for what is near a1, which is left out."""
    first = {"similar": "a1", "for_reader": ["a1"], "search": "est"}[request.param]

    def call(reco, exclude=(), **options):
        mine = ["a1"] if request.param == "search" else []
        return getattr(reco, request.param)(first, exclude=[*mine, *exclude], **options)

    return call


def test_scores_are_cosines(reco, method):
    result = method(reco, k=3)
    assert result.ids == ["a2", "a5", "a4"]
    assert result.scores == pytest.approx(np.cos(np.radians([20, 45, 70])), abs=1e-6)


def test_the_text_indexed_is_title_dot_text():
    seen = []
    Recommender(catalog_of(1, text=["Corps"]), lambda texts: seen.extend(texts) or east(texts))
    assert seen == ["Titre a1. Corps"]


@pytest.mark.parametrize(("decay", "weights"), [(0.5, [1, 2]), (1, [1, 1]), (0, [0, 1])])
def test_the_profile_is_the_weighted_mean(reco, decay, weights):
    result = reco.for_reader(["a1", "a3"], 4, decay=decay)
    expected = FAN[result.rows] @ weights / np.linalg.norm(weights)
    assert result.scores == pytest.approx(expected, abs=1e-6)


def test_reading_order_matters_and_catalog_order_does_not(reco):
    assert reco.for_reader(["a1", "a3"], 1).ids == ["a4"]
    assert reco.for_reader(["a3", "a1"], 1).ids == ["a2"]


def test_a_reread_counts_once_at_its_latest_place(reco):
    again, once = reco.for_reader(["a1", "a3", "a1"]), reco.for_reader(["a3", "a1"])
    assert again.to_frame().equals(once.to_frame())


@pytest.mark.parametrize("lam", [1, 0.7, 0])
def test_a_large_k_gives_every_candidate_and_no_excluded_one(reco, method, lam):
    result = method(reco, k=10**12, exclude=["a2"], mmr_lambda=lam)
    assert sorted(result.ids) == ["a3", "a4", "a5", "a6"]  # a6 scores -1


@pytest.mark.parametrize("lam", [1, 0.5])
def test_nothing_to_give_is_an_empty_result(reco, method, lam):
    for empty in (
        method(reco, k=0, mmr_lambda=lam),
        reco.for_reader(reco.catalog.ids, mmr_lambda=lam),
    ):
        assert (empty.ids, len(empty.to_frame()), empty.diversity) == ([], 0, 0)
        assert "No article" in repr(empty) and "No article" in repr(empty.why())


@pytest.mark.parametrize("lam", [1, 0.7])
@pytest.mark.parametrize("level", ["x", ["x"], {"x", "absent"}, lambda value: value < "y"])
def test_filters_come_before_ranking(reco, method, lam, level):
    assert method(reco, k=2, where={"level": level}, mmr_lambda=lam).ids == ["a5", "a3"]


def test_filters_combine_and_take_numbers():
    reco = reco_of(FAN, year=[2024, 2024, 2025, 2024, 2024, 2025], level=list("xyxyxy"))
    assert reco.similar("a1", where={"year": 2024, "level": "y"}).ids == ["a2", "a4"]


def test_a_mistyped_filter_is_explained(reco):
    assert "No article has level 'X'. Did you mean 'x'?" in repr(
        reco.similar("a1", where={"level": "X"})
    )
    with pytest.warns(UserWarning, match="No article has level 'X'"):
        reco.similar_for_all(where={"level": "X"})
    with pytest.raises(ValueError, match="no column 'levl'. Did you mean 'level'"):
        reco.similar("a1", where={"levl": "x"})


@pytest.mark.parametrize("lam", [1, 0.5])
def test_ties_keep_catalog_order(method, lam):
    reco = reco_of([[1, 0]] + [[0, 1]] * 40, embedder=east)
    assert method(reco, k=3, mmr_lambda=lam).ids == ["a2", "a3", "a4"]


def test_mmr_keeps_the_order_picked_and_scores_stay_the_relevance(reco):
    result = reco.similar("a1", 3, mmr_lambda=0.3)
    assert result.ids == ["a2", "a6", "a3"]
    assert result.scores == pytest.approx(FAN[result.rows, 0], abs=1e-6)


def test_an_empty_history_gives_a_spread_that_says_so():
    result = reco_of(at_angles(0, 1, 2, 3, 88, 90)).for_reader([], 2)
    assert {article in ("a5", "a6") for article in result.ids} == {True, False}
    assert "Cold start" in repr(result) and "spread" in result.note


def test_an_empty_history_gives_the_most_read_with_a_log(reco):
    result = reco.with_log(log_of(x="a3 a2 a2 a2 a2", y="a3 a4", z="a4 a3")).for_reader([], 3)
    assert result.ids == ["a3", "a4", "a2"]
    assert "most read" in result.note


def test_an_unknown_id_is_named_with_the_nearest(reco):
    for call in (
        lambda: reco.similar("A4 "),
        lambda: reco.for_reader(["a1", "A4 "]),
        lambda: reco.search("x", exclude=["A4 "]),
        lambda: reco.similar("a1", disliked=["A4 "]),
    ):
        with pytest.raises(KeyError, match="'A4 '. Did you mean 'a4'"):
            call()


def test_an_integer_id_is_its_string():
    catalog = load_catalog(catalog_of(3).to_frame().assign(id=["1", "2", "3"]))
    assert Recommender(catalog, vectors=FAN[:3]).similar(np.int64(1), exclude=[2]).ids == ["3"]


@pytest.mark.parametrize(
    "bad",
    [
        {"history": "a1"},
        {"history": {"a1"}},
        {"history": ["a1", ("a2", "2026-01-01")]},
        {"history": [("a2", "01/02/2026")]},
        {"history": [("a2", 1701011200000)]},
        *({"k": k} for k in (-1, 2.5, "3", True)),
        *({name: v} for name in ("decay", "mmr_lambda") for v in (-0.1, 1.1, np.nan, "1")),
        *({"half_life_days": days} for days in (0, -1, np.nan, 30)),  # 30 has no times to use
        {"interests": 0},
        {"query": " \n"},
        {"exclude": "a2"},
        {"disliked": "a2"},
        {"where": "x"},
        {"min_score": np.nan},
        {"min_score": "0.5"},
    ],
    ids=repr,
)
def test_a_bad_argument_is_named(reco, bad):
    with pytest.raises((ValueError, TypeError), match=f"^{next(iter(bad))} "):
        reco.for_reader(**{"history": ["a1"], **bad})


def test_a_blank_search_is_refused(reco):
    with pytest.raises(ValueError, match="^query "):
        reco.search("  ")


@pytest.mark.parametrize("bad", [[0, 0], [np.nan, 1], [np.inf, 1], [1, 2, 3]])
def test_a_bad_vector_is_refused_with_its_article(bad):
    vectors = [[1, 0], bad, [0, 1]]
    with pytest.raises(ValueError, match="article 'a2'"):
        reco_of(vectors)
    with pytest.raises(ValueError, match="article 'a2'"):
        Recommender(catalog_of(3), lambda texts: vectors)


def test_too_few_vectors_name_the_article_left_out():
    with pytest.raises(ValueError, match="none for article 'a3'"):
        Recommender(catalog_of(3), vectors=np.eye(2))


def test_a_duplicate_id_is_refused(reco):
    with pytest.raises(ValueError, match="Duplicate id 'a2'"):
        reco.with_articles([Article("a2", "Encore")])


def test_vectors_from_elsewhere_need_their_embedder():
    reco = reco_of(FAN)
    for call in (lambda: reco.search("x"), lambda: reco.with_articles([Article("n", "Neuf")])):
        with pytest.raises(ValueError, match="embedder="):
            call()
    with pytest.raises(ValueError, match="3 dimensions"):
        reco_of(FAN, embedder=lambda texts: [[1, 2, 3]]).search("x")


def test_vectors_are_scaled_copied_and_read_only():
    mine = np.array([[3, 4], [0, 2]], np.float32)
    reco = reco_of(mine, embedder=east)
    assert mine.tolist() == [[3, 4], [0, 2]]
    mine[0] = 0
    assert reco.vectors.dtype == np.float32
    assert reco.vectors == pytest.approx(np.array([[0.6, 0.8], [0, 1]]))
    assert not reco.vectors.flags.writeable and not reco.embed(["x"]).flags.writeable


def test_vectors_labelled_with_ids_go_by_their_labels(reco):
    ids = list(reco.catalog.ids)
    for labelled in (pd.DataFrame(FAN, index=ids), pd.Series(list(FAN), index=ids)):
        assert (Recommender(reco.catalog, vectors=labelled[::-1]).vectors == reco.vectors).all()


NUMBERED = pd.DataFrame({"id": [10, 20, 30], "title": list("xyz")})
BACKWARDS = pd.DataFrame(np.eye(3)[::-1], index=[30, 20, 10])


@pytest.mark.parametrize(
    "vectors",
    [
        BACKWARDS,
        BACKWARDS.rename(index=str),
        BACKWARDS.reset_index(),
        BACKWARDS.reset_index(names="id"),
        BACKWARDS.reset_index(names="numéro"),
        BACKWARDS.reset_index(names="id").astype(float).reset_index(names="Unnamed: 0"),
        pd.concat([BACKWARDS, pd.DataFrame([[1, 1, 1]], index=[40])]),
        pd.DataFrame({"id": [30, 20, 10], "embedding": list(np.eye(3)[::-1])}),
        polars.DataFrame({"id": [30, 20, 10], "x": [0, 0, 1], "y": [0, 1, 0], "z": [1, 0, 0]}),
        dict(BACKWARDS.iterrows()),
        pd.DataFrame(np.eye(3)),
    ],
)
def test_numeric_labels_count_too_and_are_no_dimension(vectors):
    assert (Recommender(load_catalog(NUMBERED), vectors=vectors).vectors == np.eye(3)).all()


@pytest.mark.parametrize(
    ("vectors", "message"),
    [
        (BACKWARDS.rename(index={20: 21}), "no row labelled '20', but has one labelled '21'"),
        (BACKWARDS.set_axis(["30", "2O", "10"]), "no row labelled '20'"),
        (BACKWARDS.set_axis([30, 20, 20]), "several rows labelled '20'"),
        (BACKWARDS.assign(id=[1, 2, 3]), "no row labelled '10'"),
        (BACKWARDS.assign(movieId=[30, 20, 11]), "no row labelled '10'"),
        (BACKWARDS.assign(year=2026), "Column 'year'"),
        (pd.DataFrame(np.c_[[30, 20, 10], np.eye(3)]), "Column 0"),
        (BACKWARDS.assign(title=list("abc")), "column 'title'"),
    ],
)
def test_labels_that_do_not_fit_are_refused(vectors, message):
    with pytest.raises(ValueError, match=message):
        Recommender(load_catalog(NUMBERED), vectors=vectors)


def test_row_numbers_that_could_be_ids_raise_a_question():
    with pytest.raises(ValueError, match="rename_axis"):
        Recommender(load_catalog(NUMBERED.assign(id=[2, 1, 0])), vectors=pd.DataFrame(np.eye(3)))


@pytest.mark.parametrize("lam", [1, 0.5])
def test_a_floor_shortens_every_kind_of_list(reco, method, lam):
    assert sorted(method(reco, min_score=0.5, mmr_lambda=lam).ids) == ["a2", "a5"]
    assert reco.similar_for_all(3, min_score=0.5).rows[0].tolist() == [1, 4, -1]
    assert reco.for_all_readers(log_of(r="a1"), 3, min_score=0.8).rows.tolist() == [[1, -1, -1]]


def test_what_is_available_to_a_reader_is_checked(reco):
    lists = reco.for_all_readers(log_of(r="a1"), 2, available=lambda reader: np.arange(6) > 3)
    assert lists.rows.tolist() == [[4, 5]]
    with pytest.raises(ValueError, match="^available "):
        reco.for_all_readers(log_of(r="a1"), available=lambda reader: {"a5"})


def test_same_keeps_to_the_starting_articles_value():
    reco = reco_of(FAN, lang=["fr", "en", "fr", "", "en", ""], tags=["x, y", "z", "y", "x", "", ""])
    assert [reco.similar(a, same="lang").ids for a in ("a1", "a2", "a4")] == [
        ["a3"],
        ["a5"],
        ["a6"],
    ]
    assert reco.similar("a1", same="tags").ids == ["a4", "a3"]
    assert reco.similar_for_all(1, same="lang").rows.ravel().tolist() == [2, 4, 0, 5, 1, 3]
    with pytest.raises(ValueError, match="no column 'lng'"):
        reco.similar("a1", same="lng")


def test_a_history_that_cancels_out_is_its_last_read():
    reco = reco_of([[1, 0], [-1, 0], [1, 1], [-1, 1]])
    result = reco.for_reader(["a1", "a2"], decay=1)
    assert result.ids == ["a4", "a3"]
    assert result.scores == pytest.approx([0.5**0.5, -(0.5**0.5)])


def test_with_articles_embeds_only_the_new_text_and_leaves_the_original():
    seen = []
    reco = reco_of(FAN, embedder=lambda texts: seen.extend(texts) or east(texts))
    longer = reco.with_articles([Article(7, "Neuf", "Texte", {"level": "x"})])
    assert seen == ["Neuf. Texte"]
    assert longer.similar("a1", 1).ids == longer.search("x", where={"level": "x"}).ids == ["7"]
    assert len(reco.catalog) == len(reco.vectors) == len(reco.with_articles([]).vectors) == 6


@pytest.mark.parametrize("seed", range(15))
def test_properties_on_random_catalogs(seed):
    chance = np.random.default_rng(seed)
    vectors, order = chance.normal(size=(40, 12)), chance.permutation(40)
    reco = reco_of(vectors)
    ids = np.array(reco.catalog.ids)
    shuffled = Recommender(reco.catalog.select(ids[order]), vectors=vectors[order])
    history, exclude = list(chance.choice(ids, 5)), list(chance.choice(ids, 8))
    options = {"decay": chance.random(), "exclude": exclude, "interests": 1 + seed % 3}
    candidates = set(ids) - {*history, *exclude}
    for lam in (1, chance.random()):
        k = int(chance.integers(1, 45))
        found = reco.for_reader(history, k, mmr_lambda=lam, **options).ids
        assert len(found) == len(set(found)) == min(k, len(candidates))
        assert set(found) <= candidates
        assert shuffled.for_reader(history, k, mmr_lambda=lam, **options).ids == found
    best = np.argsort(-(reco.vectors @ reco.vectors[0]))[1:9]
    assert reco.similar("a1", 8, mmr_lambda=1).rows.tolist() == best.tolist()


def test_the_starter_set_with_the_real_model():
    reco = Recommender(load_catalog().select([f"a{n}" for n in range(1, 7)]))
    assert set(reco.similar("a1", 3).ids) == {"a2", "a5", "a6"}
    assert set(reco.for_reader(["a1", "a2"], 3).ids) > {"a5", "a6"}
    assert reco.search("créer des APIs web en Python", 1).ids == ["a3"]


def test_lambda_breaks_up_the_vision_cluster():
    reco, cluster = Recommender(load_catalog()), {"a41", "a79", "a120", "a160", "a211"}
    assert set(reco.similar("a5", 5).ids) == cluster
    assert len(cluster & set(reco.similar("a5", 5, mmr_lambda=0.5).ids)) <= 2


def test_the_bundled_data_is_as_described():
    frame = load_catalog().to_frame()
    assert len(frame) == frame["title"].nunique() == 240
    assert frame["topic"].value_counts().tolist() == [20] * 12
    assert frame["text"].str.split().str.len().between(50, 90).all()
    assert "simulated" in repr(load_log())


def test_a_first_recommendation_imports_nothing_heavy():
    heavy = {"matplotlib", "ipywidgets", "scipy", "sklearn", "openai", "ctranslate2"}
    code = (
        "import sys, reco_helpers as r; r.Recommender(r.load_catalog()).similar('a1');"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not heavy & set(loaded.decode().split())

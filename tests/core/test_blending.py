import numpy as np
import pytest
from core_kit import at_angles, log_of, reco_of

from reco_helpers import Article, Recommender, load_catalog, load_log

QUERY = "créer des APIs web en Python"


@pytest.fixture(scope="module")
def data():
    """The real vectors, and the simulated log without any read of a41."""
    catalog, reads = load_catalog(), load_log().to_frame()
    return catalog, load_log(reads[reads["article"] != "a41"])


@pytest.fixture(params=["plain", "keywords", "log", "both"])
def reco(request, data):
    log = data[1] if request.param in ("log", "both") else None
    return Recommender(data[0], keywords=request.param in ("keywords", "both"), log=log)


def test_keywords_find_a_name_that_the_embeddings_miss():
    texts = ["Les migrations", "Un schéma", "Avec l'Alembic", "Les index", "Un cache"]
    options = {"embedder": lambda texts: [[1, 0]], "text": texts}
    vectors = at_angles(0, 10, 30, 50, 70)
    assert reco_of(vectors, **options).search("alembic", 1).ids == ["a1"]
    blended = reco_of(vectors, keywords=True, **options)
    assert (
        blended.search("alembic", 1).ids == blended.only("keywords").search("alembic").ids == ["a3"]
    )
    assert blended.search("inconnu").ids == ["a1", "a2", "a3", "a4", "a5"]


def test_co_reading_follows_what_came_next():
    log = log_of(**{f"r{n}": "a3 a1 a5" for n in range(6)}, other="a2 a4")
    reco = reco_of(at_angles(0, 10, 80, 30, 80), log=log)
    assert reco.similar("a1", 2).ids == ["a5", "a3"]
    assert reco.only("co-reading").similar("a1").ids == ["a5", "a3"]


def test_one_reader_repeating_themselves_counts_once():
    vectors = at_angles(0, 10, 80)
    once, often = (reco_of(vectors, log=log_of(r="a1 a3 " * n)).similar("a1") for n in (1, 50))
    assert once.to_frame().equals(often.to_frame())


def test_an_unread_article_is_recommended_on_its_content(data):
    reco = Recommender(data[0], keywords=True, log=data[1])
    assert "a41" not in reco.only("co-reading").similar("a5", 240).ids
    assert "a41" in reco.similar("a5", 3).ids


def test_a_new_article_joins_every_signal():
    log = log_of(r="a1 a2", s="a1 a3")
    reco = reco_of(at_angles(0, 60, 90), embedder=lambda texts: [[1, 0]], keywords=True, log=log)
    longer = reco.with_articles([Article("n1", "Zythum")])
    assert longer.only("keywords").search("zythum").ids == ["n1"]
    assert "n1" in longer.similar("a1").ids


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"query": QUERY, "disliked": ["a4", "a9"], "mmr_lambda": 0.7},
        {"interests": 2, "decay": 0.8},
    ],
)
def test_reasons_add_up_to_the_score(reco, options):
    for each in reco.for_reader(["a3", "a1", "a5"], 12, **options):
        why = each.because
        assert sum(why.signals.values()) == pytest.approx(each.score, abs=1e-5)
        total = sum(why.reads.values()) + why.query + why.dislikes
        assert total == pytest.approx(each.score, abs=1e-5)
        assert list(why.reads.values()) == sorted(why.reads.values(), reverse=True)


def test_a_plain_reason_is_each_reads_weighted_cosine():
    why = reco_of([[1, 0], [0, 1], [3, 4]]).for_reader(["a1", "a2"])[0].because
    assert why.reads == pytest.approx({"a2": 0.8 * 2 / 5**0.5, "a1": 0.6 / 5**0.5})
    assert why.shares == {"embeddings": 1}


def test_blended_scores_have_the_cosines_spread(reco):
    plain = Recommender(reco.catalog)
    assert reco.search(QUERY, 240).scores.std() == pytest.approx(
        plain.search(QUERY, 240).scores.std(), 1e-3
    )
    ours, cosines = (r.for_reader(["a1", "a2"], 240).scores.std() for r in (reco, plain))
    assert 0.5 < ours / cosines < 1.5  # the reads themselves are in the spread, but not here


def test_lambda_still_bites(reco):
    top, varied = (reco.similar_for_all(10, mmr_lambda=lam).rows for lam in (1, 0.7))
    assert (np.sort(top) == np.sort(varied)).all(axis=1).mean() < 0.3


def test_shuffling_the_catalog_changes_nothing(data):
    catalog, log = data
    shuffled = catalog.select(np.random.default_rng(0).permutation(catalog.ids))
    one, other = (
        Recommender(c, keywords=True, log=log).for_reader(["a3", "a5"], 10)
        for c in (catalog, shuffled)
    )
    assert one.ids == other.ids
    assert one.scores == pytest.approx(other.scores, abs=1e-4)


def test_lists_for_all_are_those_of_one_by_one(reco, data):
    options = {"mmr_lambda": 0.8, "where": {"level": ["débutant", "avancé"]}, "exclude": ["a1"]}
    articles = reco.similar_for_all(4, **options)
    for row in range(0, 240, 37):
        assert (
            articles.rows[row].tolist()
            == reco.similar(articles.keys[row], 4, **options).rows.tolist()
        )
    readers = reco.for_all_readers(data[1], 4, interests=2, **options)
    for line in range(0, 600, 59):
        one = reco.for_reader(data[1].history(readers.keys[line]), 4, interests=2, **options)
        assert readers.rows[line].tolist() == one.rows.tolist()
        assert readers.scores[line] == pytest.approx(one.scores, abs=1e-4)


def test_keywords_do_not_scramble_a_tiny_catalog(data):
    starter = Recommender(data[0].select([f"a{n}" for n in range(1, 7)]), keywords=True)
    assert starter.similar("a1", 1).ids == ["a2"]
    assert set(starter.for_reader(["a1", "a2"], 2).ids) == {"a5", "a6"}


@pytest.mark.parametrize("vectors", [[[1, 0]], [[1, 0]] * 3, [[1, 0], [-1, 0]]])
@pytest.mark.filterwarnings("error")
def test_catalogs_with_nothing_to_tell_apart(vectors):
    reco = reco_of(
        vectors,
        embedder=lambda texts: [[1, 0]],
        keywords=True,
        log=log_of(r="a1"),
        title=["le"] * len(vectors),
    )
    for result, size in [(reco.similar("a1"), len(vectors) - 1), (reco.search("la"), len(vectors))]:
        assert len(result) == size and np.isfinite(result.scores).all()


def test_reads_of_unknown_articles_are_counted_in_a_warning():
    with pytest.warns(UserWarning, match="Left out 2 of the log's 4 reads.*'gone'"):
        reco_of(at_angles(0, 1), log=log_of(r="a1 gone a2", s="gone"))
    with pytest.raises(ValueError, match="No article of the log is in the catalog"):
        reco_of(at_angles(0, 1), log=log_of(r="x y"))


def test_a_number_scales_the_keywords_weight(data):
    once, twice = (Recommender(data[0], keywords=weight) for weight in (True, 2))
    for ask in (lambda reco: reco.similar("a5", 240), lambda reco: reco.search(QUERY, 240)):
        one, two = (ask(r).reasons[ask(r).ids.index("a41")].signals for r in (once, twice))
        ratios = [each["keywords"] / each["embeddings"] for each in (one, two)]
        assert ratios[1] == pytest.approx(2 * ratios[0], rel=1e-4)
    assert twice.with_keywords(0).similar("a5").ids == Recommender(data[0]).similar("a5").ids
    for bad in (-1, np.nan, "yes", ["python"]):
        with pytest.raises(ValueError, match="^keywords "):
            once.with_keywords(bad)

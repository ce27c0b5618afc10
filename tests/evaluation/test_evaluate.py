import runpy
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from core_kit import at_angles, log_of, reco_of
from scipy.stats import binomtest
from sklearn.metrics import ndcg_score, top_k_accuracy_score
from sklearn.metrics.pairwise import cosine_distances

from reco_helpers import Recommender, evaluate, inspect_catalog, load_catalog, load_log, sweep
from reco_helpers.evaluation import metrics
from reco_helpers.evaluation.intervals import mean_estimate, redraw
from reco_helpers.paths import DATA
from reco_helpers.ranking import diversity


@pytest.fixture
def reco():
    return Recommender(load_catalog())


@pytest.fixture(scope="module")
def log():
    return load_log()


class Spy:
    """An outside recommender that notes what it is shown."""

    def __call__(self, train):
        self.train, self.histories = train.to_frame(), []
        return lambda history, k: self.histories.append(history) or ["a1"]


def test_metrics_agree_with_scikit_learn():
    chance = np.random.default_rng(0)
    scores, held_out = chance.random((200, 30)), chance.integers(30, size=200)
    lists, right = np.argsort(-scores)[:, :10], metrics.RightAnswers(np.arange(200), held_out)
    theirs = top_k_accuracy_score(held_out, scores, k=10, labels=range(30))
    assert metrics.hits(lists, right).mean() == pytest.approx(theirs)
    theirs = ndcg_score(np.eye(30)[held_out], scores, k=10)
    assert metrics.ndcg(lists, right).mean() == pytest.approx(theirs)
    vectors = at_angles(*chance.integers(360, size=30))
    theirs = cosine_distances(vectors[lists[0]]).sum() / 90
    assert diversity(lists, vectors)[0] == pytest.approx(theirs)


def test_ndcg_with_several_right_answers_agrees_with_scikit_learn():
    chance = np.random.default_rng(1)
    scores, relevant = chance.random((50, 30)), chance.random((50, 30)) < chance.random((50, 1))
    relevant[:, 0] = True
    ours = metrics.ndcg(np.argsort(-scores)[:, :10], metrics.RightAnswers(*relevant.nonzero()))
    assert ours.mean() == pytest.approx(ndcg_score(relevant, scores, k=10))


def test_short_lists_are_measured_as_they_are():
    lists = np.array([[0, 1, -1], [2, -1, -1], [-1, -1, -1]])
    assert diversity(lists, at_angles(0, 60, 90, 180)) == pytest.approx([0.5, 0, 0])
    assert metrics.coverage(lists, 4) == 0.75


def test_the_interval_is_as_wide_as_theory_says():
    hits = (np.arange(800) < 200).astype(float)
    estimate, half = mean_estimate(hits, redraw(800, 0)), 1.96 * (0.25 * 0.75 / 800) ** 0.5
    assert estimate == pytest.approx((0.25, 0.25 - half, 0.25 + half), abs=0.004)


@pytest.mark.parametrize(("found", "readers"), [(2, 2), (0, 2), (1, 1), (3, 10), (0, 57)])
def test_with_few_readers_the_interval_is_the_exact_binomial_one(found, readers):
    exact = binomtest(found, readers).proportion_ci()
    ours = mean_estimate((np.arange(readers) < found).astype(float), redraw(readers, 0))
    assert ours == pytest.approx((found / readers, *exact), abs=0.04)


def test_two_readers_settle_nothing():
    reco, log = reco_of(np.eye(6)), log_of(r="a1 a2 a3 a4 a5", s="a2 a3 a4 a5 a6")
    report = evaluate({"plain": reco, "nothing": lambda train: lambda history, k: []}, log)
    assert report["plain"]["hit@10"].value == 1 and report["plain"]["hit@10"].low < 0.2
    assert all(each.high - each.low > 0.2 for each in report["plain"].values())
    assert report.gaps("plain", "nothing")["hit@10"].low < 0


def test_a_huge_k_costs_no_more_than_the_catalog(reco, log):
    report = evaluate(reco, log, k=10**9, max_readers=20)
    assert {lists.shape for lists in report.lists.values()} == {(20, 240)}
    assert report["recommender"][f"hit@{10**9}"].value == 1


def test_only_published_articles_are_candidates_after_a_cutoff(reco, log):
    everything = lambda train: lambda history, k: reco.catalog.ids[::-1][:k]  # noqa: E731
    entries = {"plain": (reco, {"mmr_lambda": 0.7}), "full": reco.with_log(log), "it": everything}
    reads = log.to_frame()
    later = reads[reads["time"] >= "2026-04-01"].groupby("reader", sort=False)["time"].first()
    before = reads[reads["time"] < "2026-04-01"].groupby("reader").size()
    times = later[before.reindex(later.index) >= 4].to_numpy()
    dates = np.array(reco.catalog.column("date"), "datetime64[us]")
    report = evaluate(entries, log, cutoff="2026-04-01")
    for name, lists in report.lists.items():
        assert not ((dates[lists] > times[:, None]) & (lists >= 0)).any(), name
    assert (report.lists["plain"] >= 0).all() and (report.lists["most read"] >= 0).all()
    unaware = evaluate(entries, log, cutoff="2026-04-01", published=False)
    assert (dates[unaware.lists["plain"]] > times[:, None]).any()


def test_an_article_dated_by_a_later_update_existed_when_it_was_read():
    reco = reco_of(np.eye(3), date=["2025-01-01", "2030-01-01", "2030-01-01"])
    report = evaluate(reco, log_of(r="a1 a2"), cutoff="2026-01-02", min_history=1)
    assert report.lists["recommender"].tolist() == [[1, -1, -1]]


def test_nothing_is_learnt_from_the_order_of_reads_on_one_date(reco):
    chance = np.random.default_rng(0)
    reads = [(r, a) for r in range(1500) for a in sorted(chance.choice(reco.catalog.ids, 8, False))]
    frame = pd.DataFrame(reads, columns=["reader", "article"]).assign(date="2026-03-01")
    hits = evaluate(reco, load_log(frame)).to_frame()["hit@10"]
    assert hits.to_numpy() == pytest.approx(10 / 233, abs=0.015)


def test_the_last_first_time_read_is_held_out():
    spy, log = Spy(), log_of(r="a1 a2 a3 a3 a1", short="a4 a5")
    report = evaluate({"plain": reco_of(np.eye(5)), "spy": spy}, log, min_history=2)
    assert spy.histories == [["a1", "a2"]] and report.held_out.tolist() == [2]
    assert spy.train["article"].tolist() == ["a1", "a2", "a4", "a5"]


def test_a_cutoff_shows_nothing_from_the_future():
    spy, log = Spy(), log_of(r="a1 a2 a1 a3 a4", gone="a4 a5", s="a5 a1 a2")
    entries = {"plain": reco_of(np.eye(5)), "spy": spy}
    report = evaluate(entries, log, cutoff="2026-01-03", min_history=1)
    assert spy.train["time"].max() < np.datetime64("2026-01-03")
    assert spy.histories == [["a1", "a2"], ["a5", "a1"]] and report.held_out.tolist() == [2, 1]


def test_co_reading_is_refitted_without_the_answers():
    # Everyone ends on a9, which is far from what they read: only a leak could find it.
    log = log_of(**{f"r{n}": "a1 a2 a3 a4 a9" for n in range(30)})
    reco = reco_of(at_angles(0, 1, 2, 3, 4, 5, 6, 7, 170), log=log)
    assert reco.for_reader(["a1", "a2", "a3", "a4"], 1).ids == ["a9"]
    assert (evaluate({"blend": reco}, log, k=1).to_frame().drop("random")["hit@1"] == 0).all()


def test_hidden_articles_are_unseen_in_training_and_reported_apart(reco, log):
    spy, content = Spy(), Recommender(reco.catalog, keywords=True)
    entries = {"content": content, "full": content.with_log(log), "spy": spy}
    report = evaluate(entries, log, cold_start=True)
    hidden = {reco.catalog.ids[row] for row in report.hidden.held_out}
    assert hidden and not hidden & set(spy.train["article"])
    assert not set(report.held_out) & set(report.hidden.held_out)
    hits = report.hidden.to_frame()["hit@10"]
    assert hits["co-reading alone"] == 0
    # Whatever content puts in its top three is lifted into the full blend's top ten.
    found = {
        name: rows == report.hidden.held_out[:, None] for name, rows in report.hidden.lists.items()
    }
    high_on_content = found["content"][:, :3].any(axis=1)
    assert high_on_content.any() and found["full"][high_on_content].any(axis=1).all()
    assert "hidden articles" in repr(report)


def test_the_table_has_baselines_and_intervals(reco, log):
    report = evaluate({"plain": reco, "same": (reco, {"decay": 0.5})}, log)
    frame = report.to_frame()
    assert {"random", "most read", "keywords alone"} < set(frame.index)
    for metric in ("hit@10", "nDCG@10", "diversity", "coverage"):
        assert (
            frame[metric]
            .between(frame[f"{metric} low"] - 1e-6, frame[f"{metric} high"] + 1e-6)
            .all()
        )
    assert report.gaps("plain", "same")["hit@10"] == pytest.approx((0, 0, 0), abs=0.01)
    assert report.gaps("plain", "random")["hit@10"].low > 0
    assert "simulated readers" in repr(report)
    assert frame.equals(evaluate({"plain": reco, "same": reco}, log).to_frame())


def test_co_reading_alone_can_come_first(reco, log):
    frame = evaluate(reco.with_log(log).only("co-reading"), log).to_frame()
    assert frame.loc["recommender"].equals(frame.loc["co-reading alone"])


def test_many_readers_are_sampled_and_the_table_says_so(reco, log):
    report = evaluate(reco, log, max_readers=50, baselines=False)
    assert len(report.held_out) == 50 and "drawn from" in repr(report)


def test_what_cannot_be_evaluated_is_explained(reco, log):
    with pytest.raises(ValueError, match="Lower min_history"):
        evaluate(reco, log_of(r="a1 a2"))
    with pytest.raises(ValueError, match="cutoff inside the log's dates"):
        evaluate(reco, log, cutoff="2001-01-01")
    with pytest.raises(ValueError, match="same articles"):
        evaluate({"one": reco, "other": reco_of(np.eye(3))}, log)
    with pytest.raises(ValueError, match="'disliked'. The options are: decay"):
        evaluate({"x": (reco, {"disliked": ["a1"]})}, log)
    with pytest.raises(ValueError, match="values must"):
        sweep(reco, log, "half_life_days", [None, 30])
    with pytest.raises(TypeError, match="load_log"):
        evaluate(reco, log.to_frame())


def test_a_sweep_never_sees_the_last_reads(reco, log):
    reads = log.to_frame()
    tested = reads.groupby("reader")["article"].transform("size") >= 5
    last = tested & ~reads["reader"].duplicated(keep="last")
    unread = reads.groupby("reader")["article"].transform(
        lambda a: min(set(reco.catalog.ids) - set(a))
    )
    altered = load_log(reads.assign(article=reads["article"].mask(last, unread)))
    one, other = (sweep(reco, each, "decay", [0, 0.5, 1]) for each in (log, altered))
    assert one.to_frame().equals(other.to_frame())
    assert one.best == one.to_frame()["nDCG@10"].idxmax()


def test_a_sweep_finds_the_most_diverse_lambda_that_keeps_enough(reco, log):
    result = sweep(reco, log, "mmr_lambda", [0.3, 0.6, 0.8, 1], keep=0.8)
    ndcg = result.to_frame()["nDCG@10"]
    assert result.best == ndcg[ndcg >= 0.8 * ndcg.max()].index.min() < 1


def test_the_simulated_log_is_what_its_generator_makes():
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "simulate_log.py"))
    assert tool["simulate"]() == (DATA / "simulated_log.csv").read_text("utf-8")


def test_a_look_at_the_catalog():
    # a1 is a hub that the next four lean on, and a6 repeats a5.
    hub = np.eye(5)[0]
    spokes = hub + np.eye(5)[1:]
    checkup = inspect_catalog(reco_of(np.vstack([hub, spokes, spokes[-1]])), k=1)
    assert checkup.near_duplicates[["id", "earlier id"]].to_numpy().tolist() == [["a6", "a5"]]
    assert checkup.never_recommended["id"].tolist() == ["a3", "a4"]
    assert checkup.always_recommended[["id", "lists"]].to_numpy().tolist() == [["a1", 3]]
    assert checkup.cut is None and "unknown" in repr(checkup)


def test_near_duplicates_are_found_across_blocks():
    vectors = np.random.default_rng(0).normal(size=(600, 64))
    vectors[599] = vectors[3]
    pairs = inspect_catalog(reco_of(vectors)).near_duplicates
    assert pairs[["id", "earlier id"]].to_numpy().tolist() == [["a600", "a4"]]

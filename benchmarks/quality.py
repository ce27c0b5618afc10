"""Accuracy on real data: the figures of docs/quality.md.

uv run --group peers python benchmarks/quality.py DATA_FOLDER [--tune]
"""

import argparse
import warnings
from pathlib import Path
from unittest.mock import patch

import numpy as np
import outside
import pandas as pd

from reco_helpers import Recommender, blend, evaluate, load_catalog, load_log
from reco_helpers.evaluation import metrics
from reco_helpers.evaluation.intervals import mean_estimate, redraw
from reco_helpers.evaluation.splits import by_last_read
from reco_helpers.support.tables import Table

FULL = "keywords + log"


def load_mars(folder):
    catalog = load_catalog(folder / "mars/items_en.csv")
    return catalog, load_log(folder / "mars/implicit_ratings_en.csv").within(catalog)


def without_last_reads(log):
    """What tuning may see. Its last reads are the second-last of the whole log."""
    return by_last_read(log, min_history=4).train


def figure(entry, log, metric, reco, **options):
    report = evaluate({"it": entry, "reference": reco}, log, baselines=False, **options)
    return (report.hidden or report)["it"][metric].value


def tuned(make, settings, reco, log):
    """An outside recommender, with the setting that does best on the second-last reads."""
    earlier = without_last_reads(log)
    best = max(settings, key=lambda each: figure(make(each), earlier, "nDCG@10", reco))
    return best, make(best)


def next_read(folder):
    catalog, log = load_mars(folder)
    plain, content = Recommender(catalog), Recommender(catalog, keywords=True)
    ours = {"plain": plain, "keywords": content, "log": plain.with_log(log)}
    ours[FULL] = content.with_log(log)
    others = {"plain, decay 1": (plain, {"decay": 1})}
    for name, make, settings in [
        ("implicit item kNN", outside.implicit_knn, (10, 20, 50, 200)),
        ("EASE", outside.ease, (10, 30, 100, 300)),
    ]:
        for decay in (1, 0.5):
            best, fit = tuned(lambda s, m=make, d=decay: m(catalog, s, d), settings, plain, log)
            others[f"{name} ({best}), decay {decay}"] = fit
    report = evaluate(ours | others, log)
    print(report, end="\n\n")
    pairs = [("keywords", "plain")] + [(FULL, name) for name in report.lists if name != FULL]
    rows = [[f"{a} - {b}", *list(report.gaps(a, b).values())[:2]] for a, b in pairs]
    print(Table(["paired difference", "hit@10", "nDCG@10"], rows), end="\n\n")

    cutoff = str(np.sort(log.times)[int(0.7 * len(log))].astype("datetime64[D]"))
    print(evaluate(ours | others, log, cutoff=cutoff), end="\n\n")
    print(evaluate(ours, log, cold_start=True), end="\n\n")
    for name in ("keywords", FULL):
        hits = [figure(ours[name], log, "hit@10", plain, cold_start=True, seed=s) for s in range(5)]
        print(f"hidden articles, seeds 0 to 4, {name}: {np.round(hits, 3)}")
    for name, reco in ours.items():
        histories = by_last_read(log, 4).histories
        top, varied = (reco.for_all_readers(histories, 10, mmr_lambda=m).rows for m in (1, 0.7))
        same = (np.sort(top) == np.sort(varied)).all(axis=1).mean()
        print(f"lists whose articles λ = 0.7 leaves unchanged, {name}: {same:.0%}")


def query_gains(reco, queries, answers):
    lists = np.full((len(queries), 10), -1)
    for line, query in zip(lists, queries, strict=True):
        found = reco.search(query, 10).rows
        line[: len(found)] = found
    return metrics.ndcg(lists, reco.catalog.rows(answers))


def text_queries(folder):
    catalog = load_catalog(folder / "piaf/paragraphs.csv")
    questions = pd.read_csv(folder / "piaf/questions.csv")
    plain, blended = Recommender(catalog), Recommender(catalog, keywords=True)
    plain.embed(questions["question"].tolist())  # all at once is quicker than one by one
    methods = {"plain": plain, "keywords alone": blended.only("keywords"), "keywords": blended}
    gains = {n: query_gains(r, questions["question"], questions["id"]) for n, r in methods.items()}
    for name in ("plain", "keywords alone"):
        gains[f"keywords - {name}"] = gains["keywords"] - gains[name]
    samples = redraw(len(questions), seed=0)
    rows = [[name, mean_estimate(each, samples)] for name, each in gains.items()]
    print(Table(["search", "nDCG@10"], rows, f"PIAF, {len(questions)} questions"))


def tune(folder):
    """The blend's weights, around their defaults, on data that the report doesn't test on."""
    catalog, log = load_mars(folder)
    earlier, content = without_last_reads(log), Recommender(catalog, keywords=True)
    for weight, values, reco in [
        ("KEYWORDS", (1, 2, 3), content),
        ("CO_READING", (6, 12, 24), content.with_log(earlier)),
    ]:
        for value in values:
            with patch.object(blend, weight, value):
                print(weight, value, evaluate({"it": reco}, earlier, baselines=False)["it"])
    # For queries: model-written questions, each answered by one section of the French course.
    reco = Recommender(load_catalog(folder / "hf-course-fr/sections.csv"), keywords=True)
    asked = pd.read_csv(Path(__file__).with_name("tuning_questions.csv"))
    for value in (0, 8, 16, 32):
        with patch.object(blend, "FULL_MATCH", value):
            gains = query_gains(reco, asked["question"], asked["id"])
            print("FULL_MATCH", value, f"nDCG@10 {gains.mean():.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds mars/, piaf/ and hf-course-fr/")
    parser.add_argument("--tune", action="store_true", help="try other weights instead")
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", module="implicit")
    for part in [tune] if arguments.tune else [next_read, text_queries]:
        part(arguments.folder)

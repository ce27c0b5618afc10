"""Accuracy on real data: the figures of docs/quality.md.

uv run --group peers python benchmarks/quality.py DATA_FOLDER [PART ...]
"""

import argparse
import os
import warnings
from pathlib import Path

import hugo
import numpy as np
import outside
import sets

from reco_helpers import LocalEmbedder, Recommender, evaluate
from reco_helpers.evaluation.splits import by_last_read, shuffle_ties
from reco_helpers.support.tables import Table

FULL = "keywords + log"


def without_last_reads(log):
    """What tuning may see. Its last reads are the second-last of the whole log."""
    return by_last_read(shuffle_ties(log, seed=0), min_history=4).train


def figure(entry, log, metric, reco, **options):
    report = evaluate({"it": entry, "reference": reco}, log, baselines=False, **options)
    return (report.hidden or report)["it"][metric].value


def tuned(make, settings, reco, log):
    """An outside recommender, with the setting that does best on the second-last reads."""
    earlier = without_last_reads(log)
    best = max(settings, key=lambda each: figure(make(each), earlier, "nDCG@10", reco))
    return best, make(best)


def show_gaps(report, pairs):
    rows = [[f"{a} - {b}", *list(report.gaps(a, b).values())[:2]] for a, b in pairs]
    print(Table(["paired difference", "hit@10", "nDCG@10"], rows), end="\n\n")


def reads(folder):
    catalog, log = sets.mars(folder)
    plain, content = Recommender(catalog), Recommender(catalog, keywords=True)
    ours = {"plain": plain, "keywords": content, "log": plain.with_log(log)}
    ours[FULL] = content.with_log(log)
    others = {"plain, decay 1": (plain, {"decay": 1}), "first 512 tokens": first_tokens(catalog)}
    others["first 512 tokens, keywords"] = others["first 512 tokens"].with_keywords(True)
    for name, make, settings in [
        ("implicit item kNN", outside.implicit_knn, (10, 20, 50, 200)),
        ("EASE", outside.ease, (10, 30, 100, 300)),
    ]:
        for decay in (1, 0.5):
            best, fit = tuned(lambda s, m=make, d=decay: m(catalog, s, d), settings, plain, log)
            others[f"{name} ({best}), decay {decay}"] = fit
    report = evaluate(ours | others, log)
    print(report, end="\n\n")
    show_gaps(report, [("keywords", "plain")] + [(FULL, n) for n in report.lists if n != FULL])

    cutoff = str(np.sort(log.times)[int(0.7 * len(log))].astype("datetime64[D]"))
    print(evaluate(ours | others, log, cutoff=cutoff), end="\n\n")
    print(evaluate(ours, log, cold_start=True), end="\n\n")
    for name in ("keywords", FULL):
        hits = [figure(ours[name], log, "hit@10", plain, cold_start=True, seed=s) for s in range(5)]
        print(f"hidden articles, seeds 0 to 4, {name}: {np.round(hits, 3)}")


def first_tokens(catalog):
    """A recommender that reads each text's first 512 tokens alone."""
    embedder = LocalEmbedder()
    return Recommender(catalog, embedder, vectors=embedder.embed_some(list(catalog.texts())))


def related(folder):
    for name, load in sets.PAIRS.items():
        catalog, pairs = load(folder)
        content = Recommender(catalog, keywords=True)
        ours = {"keywords": content, "plain": content.with_keywords(False)}
        ours["first 512 tokens"] = first_tokens(catalog)
        by_hugo = hugo.hugo_related(
            catalog, tags="tags" if "tags" in catalog.columns else "categories"
        )
        others = {"TF-IDF": outside.tf_idf(catalog), "Hugo": lambda a, k, lists=by_hugo: lists[a]}
        report = evaluate(ours | others, pairs)
        print(f"{name}, {len(catalog)} articles, {len(pairs)} pairs\n{report}\n")
        show_gaps(report, [("keywords", other) for other in ("TF-IDF", "Hugo", "plain")])
        for method, reco in ours.items():
            appearances = np.bincount(reco.similar_for_all(5).rows.ravel(), minlength=len(catalog))
            hub, never = appearances.max(), (appearances == 0).sum()
            print(f"{method}: one article is in {hub} lists of five, and {never} are in none")
        lists = content.similar_for_all(5).to_frame().query("article in @pairs.ids")
        right = [row.id in pairs.related_to(row.article) for row in lists.itertuples()]
        quarters = np.array_split(np.array(right)[lists["score"].argsort()], 4)
        print(f"share related, by quarter of the scores: {[f'{q.mean():.0%}' for q in quarters]}\n")


def queries(folder):
    for name, load in sets.QUERIES.items():
        catalog, judged = load(folder)
        content = Recommender(catalog, keywords=True)
        ours = {"keywords": content, "plain": content.with_keywords(False)}
        if name.endswith("late"):
            ours["first 512 tokens"] = first_tokens(catalog)
        report = evaluate(ours, judged)
        print(f"{name}\n{report}\n")
        show_gaps(report, [("keywords", "plain")])


def int8(folder):
    for name, load in (sets.PAIRS | sets.QUERIES).items():
        catalog, truth = load(folder)
        recommenders = {
            precision: Recommender(catalog, LocalEmbedder(precision=precision))
            for precision in ("float32", "int8")
        }
        gap = evaluate(recommenders, truth, baselines=False).gaps("int8", "float32")["nDCG@10"]
        cosine = np.vecdot(*(reco.vectors for reco in recommenders.values())).mean()
        print(f"{name}: int8 - float32, nDCG@10 {gap}; mean cosine {cosine:.4f}")


def tuning(folder):
    """The keywords' weight around its default, on the sets that the report doesn't use."""
    catalog, log = sets.mars(folder)
    loaders = {"MARS, second-last": lambda _: (catalog, without_last_reads(log))}
    weights, rows = (0, 0.25, 0.5, 1, 2, 4), []
    for name, load in (loaders | sets.TUNING_PAIRS | sets.TUNING_QUERIES).items():
        articles, truth = load(folder)
        reco = Recommender(articles)
        report = evaluate({str(w): reco.with_keywords(w) for w in weights}, truth, baselines=False)
        rows.append([name, *(f"{each:.3f}" for each in report.to_frame()["nDCG@10"])])
    print(Table(["keywords=", *map(str, weights)], rows, "nDCG@10"))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (reads, related, queries, int8, tuning)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the data that docs/quality.md lists")
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)}; by default, all")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    os.environ["RECO_EMBEDDER"] = "local"  # a benchmark must never run up a bill
    warnings.filterwarnings("ignore", module="implicit")
    for name in arguments.parts or parts:
        print(f"\n## {name}", flush=True)
        parts[name](arguments.folder)

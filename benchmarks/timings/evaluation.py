"""Evaluation on MARS, beside implicit's own, on the same split."""

import warnings

from implicit.als import AlternatingLeastSquares
from implicit.evaluation import ranking_metrics_at_k
from implicit.nearest_neighbours import CosineRecommender
from outside import interactions
from sets import mars

from reco_helpers import Recommender, evaluate
from reco_helpers.evaluation import metrics
from reco_helpers.evaluation.splits import by_last_read
from timings.clock import race


def run(folder):
    warnings.filterwarnings("ignore", module="implicit")
    catalog, log = mars(folder)

    def ours(reco):
        report = evaluate(reco, log, baselines=False)
        [lists] = report.lists.values()
        return metrics.hits(lists, report.right), metrics.ndcg(lists, report.right)

    def theirs(model):
        split = by_last_read(log, min_history=4)
        train, test = interactions(split.train), interactions(split.held_out)
        model.fit(train, show_progress=False)
        return ranking_metrics_at_k(model, train, test, K=10, show_progress=False)

    peers = {
        "implicit item kNN": lambda: theirs(CosineRecommender()),
        "implicit ALS": lambda: theirs(AlternatingLeastSquares()),
    }
    plain, full = Recommender(catalog), Recommender(catalog, keywords=True, log=log)
    race("evaluate plain, hit and nDCG", lambda: ours(plain), peers)
    race("evaluate keywords + log, hit and nDCG", lambda: ours(full), peers)
    race("evaluate plain, baselines and intervals", lambda: evaluate(plain, log).to_frame(), peers)

"""Other people's recommenders, in the form that `evaluate` takes."""

import numpy as np
from scipy import sparse

from reco_helpers.profile import recency_weights
from reco_helpers.ranking import top_k


def interactions(log):
    """Readers by articles, with a 1 for each read."""
    shape = len(log.reader_ids), len(log.article_ids)
    return sparse.csr_matrix((np.ones(len(log), np.float32), (log.readers, log.articles)), shape)


def from_scores(catalog, scorer_for, decay):
    """`scorer_for(matrix)` returns a function from one reader's weights to scores."""

    def fit(train):
        score = scorer_for(interactions(train))

        def recommend(history, k):
            rows, weights = catalog.rows(history), np.zeros(len(catalog), np.float32)
            weights[rows] = recency_weights(len(rows), decay)
            scores = np.array(score(weights), float)
            scores[rows] = -np.inf
            return [catalog.ids[row] for row in top_k(scores, k)]

        return recommend

    return fit


def implicit_knn(catalog, neighbours, decay):
    from implicit.nearest_neighbours import CosineRecommender

    def scorer_for(matrix):
        model = CosineRecommender(K=neighbours)
        model.fit(matrix, show_progress=False)
        return lambda weights: weights @ model.similarity  # what its `recommend` ranks by

    return from_scores(catalog, scorer_for, decay)


def ease(catalog, penalty, decay):
    """Steck's closed form (2019), written from the formula."""

    def scorer_for(matrix):
        inverse = np.linalg.inv((matrix.T @ matrix).toarray() + penalty * np.eye(len(catalog)))
        links = -inverse / inverse.diagonal()
        np.fill_diagonal(links, 0)
        return lambda weights: weights @ links

    return from_scores(catalog, scorer_for, decay)


def tf_idf(catalog):
    """scikit-learn's TF-IDF on the whole text, with sublinear counts, for related pairs."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    rows = TfidfVectorizer(sublinear_tf=True).fit_transform(catalog.texts())

    def similar(article, k):
        scores = (rows @ rows[catalog.row(article)].T).toarray().ravel()
        scores[catalog.row(article)] = -np.inf
        return catalog.cells("id", top_k(scores, k))

    return similar

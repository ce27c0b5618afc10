"""Cosines that play down what all the articles have in common."""

from collections.abc import Iterator

import numpy as np

from reco_helpers.support.vectors import Floats, Rows


class CentredEmbeddings:
    """Cosines measured from the catalog's mean, with its few dominant directions turned down.

    Raw vectors all lean one way, and then differ mostly by broad topic. Without those two
    effects, what is particular to an article counts more. The vectors aren't copied: the
    correction goes on the profile, and on one length for each article.
    """

    def __init__(self, vectors: Floats) -> None:
        self._vectors = vectors
        # A handful of articles can't show what is common to all: correct their cosines little.
        self.trust = len(vectors) / (len(vectors) + 20)
        self._mean = vectors.mean(axis=0, dtype=np.float64).astype(vectors.dtype)
        covariance = np.zeros((vectors.shape[1],) * 2)
        for block in self._centred_blocks():
            covariance += block.T @ block / len(vectors)
        self._covariance = covariance.astype(vectors.dtype)
        # Directions that vary more than is typical are damped; the others are nearly untouched.
        typical = max(np.sum(covariance**2) / max(covariance.trace(), 1e-12), 1e-6)
        damping = np.linalg.inv(np.eye(len(covariance)) + self.trust * covariance / typical)
        self._damping = damping.astype(vectors.dtype)
        self._mean *= self.trust
        squares = [np.vecdot(block @ self._damping, block) for block in self._centred_blocks()]
        self._lengths = np.sqrt(np.maximum(np.concatenate(squares), 1e-8))

    def of_reads(self, rows: Rows, weights: Floats, among: Rows | None = None) -> Floats:
        """The weighted sum of the centred cosines between the reads and each article."""
        articles = slice(None) if among is None else among
        reads = (self._vectors[rows] - self._mean) / self._lengths[rows, None]
        profiles = weights @ reads @ self._damping
        scores: Floats = profiles @ self._vectors[articles].T
        scores -= (profiles @ self._mean)[:, None]
        scores /= self._lengths[articles]
        return scores

    def cosine_spread(self, profiles: Floats) -> Floats:
        """The standard deviation of each profile's plain cosines, without computing them."""
        spread: Floats = np.sqrt(np.vecdot(profiles @ self._covariance, profiles).clip(0))
        return spread

    def _centred_blocks(self) -> Iterator[Floats]:
        for start in range(0, len(self._vectors), 4096):
            yield self._vectors[start : start + 4096] - self._mean

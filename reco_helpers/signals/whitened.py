"""Cosines that play down what all the articles have in common."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reco_helpers.support.vectors import Floats, Rows

FEW_ARTICLES = 20  # a catalog of this size gets half of the correction
MOST_DIMENSIONS, SAMPLE = 4096, 1024  # wider vectors get their directions from a sample


def shrinkage_for(catalog_size: int) -> float:
    """A handful of articles can't show what is common to all, so we correct them only a little."""
    return catalog_size / (catalog_size + FEW_ARTICLES)


class WhitenedCosines:
    """Cosines measured from the catalog's mean, with its few dominant directions turned down.

    Raw vectors all lean one way, and then differ mostly by broad topic. Taking off their mean is
    called centring, and evening out the directions in which they vary is called whitening. After
    both, what is particular to an article counts more.

    The vectors aren't copied: the correction goes on the profile, and on each article's length.
    """

    def __init__(self, vectors: Floats) -> None:
        self.vectors = vectors
        self.shrinkage = shrinkage_for(len(vectors))
        mean = vectors.mean(axis=0, dtype=np.float64).astype(vectors.dtype)
        variances, self._directions = _principal_directions(vectors, mean)
        self._mean = self.shrinkage * mean
        # A direction loses most of its weight if it varies much more than is typical.
        typical = max(float(variances @ variances) / max(float(variances.sum()), 1e-12), 1e-6)
        excess = self.shrinkage * variances / typical
        self._lost = (excess / (1 + excess)).astype(vectors.dtype)
        squares = [
            np.vecdot(block, block) - (block @ self._directions) ** 2 @ self._lost
            for block in _centred_blocks(vectors, self._mean)
        ]
        self._lengths = np.sqrt(np.maximum(np.concatenate(squares), 1e-8))

    def of_reads(self, reads: Any, among: Rows | None = None) -> Floats:
        """The weighted sum of the whitened cosines between the reads and each article."""
        articles = slice(None) if among is None else among
        weights = reads.copy()
        weights.data /= self._lengths[weights.indices]
        profiles = weights @ self.vectors - np.outer(weights.sum(axis=1), self._mean)
        profiles -= profiles @ self._directions * self._lost @ self._directions.T
        scores: Floats = profiles @ self.vectors[articles].T
        scores -= (profiles @ self._mean)[:, None]
        scores /= self._lengths[articles]
        return scores


def _principal_directions(vectors: Floats, mean: Floats) -> tuple[Floats, Floats]:
    """The variance along each direction in which the vectors vary, and those directions (PCA)."""
    count, dimensions = vectors.shape
    if dimensions <= min(count, MOST_DIMENSIONS):
        covariance = np.zeros((dimensions, dimensions))
        for block in _centred_blocks(vectors, mean):
            covariance += block.T @ block / count
        variances, directions = np.linalg.eigh(covariance)
        return variances.clip(0), directions.astype(vectors.dtype)
    # With more dimensions than articles, the covariance would be far larger than the vectors.
    sample = vectors[:: 1 if dimensions <= MOST_DIMENSIONS else count // SAMPLE + 1] - mean
    squares, mixes = np.linalg.eigh((sample @ sample.T).astype(np.float64))
    kept = squares > max(1e-5 * squares[-1], 1e-10)
    mixes = mixes[:, kept] / np.sqrt(squares[kept])
    return squares[kept] / len(sample), sample.T @ mixes.astype(vectors.dtype)


def _centred_blocks(vectors: Floats, mean: Floats) -> Iterator[Floats]:
    for start in range(0, len(vectors), 2048):
        yield vectors[start : start + 2048] - mean

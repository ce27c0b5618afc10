"""Everything that is computed once for a catalog: its vectors, and what is built on them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from reco_helpers.data.catalog import Article, Catalog
from reco_helpers.data.labelled_vectors import in_catalog_order
from reco_helpers.embeddings import Embedded, Embedder, default_embedder, embed_texts
from reco_helpers.embeddings.hubs import off_centre
from reco_helpers.signals.whitened import WhitenedCosines, shrinkage_for
from reco_helpers.support.vectors import Floats, Mask, read_only, unit_rows

if TYPE_CHECKING:
    from reco_helpers.signals.keywords import Keywords


@dataclass(frozen=True, eq=False)
class Index:
    """A catalog and its `vectors`: a row of length 1 for each article (lesson 1).

    `cut` marks the long texts, which were embedded in passages. It is None for vectors made
    elsewhere.
    """

    catalog: Catalog
    vectors: Floats
    cut: Mask | None
    embedder: Embedder | None

    def __post_init__(self) -> None:
        read_only(self.vectors)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        read_only(self.vectors)  # a pickle forgets that

    @classmethod
    def build(cls, catalog: Catalog, embedder: Embedder | None, vectors: Any) -> "Index":
        if not isinstance(catalog, Catalog):
            raise TypeError(
                f"catalog must come from load_catalog(...), but got a {type(catalog).__name__}."
            )
        if not len(catalog):
            raise ValueError("catalog has no article, so there is nothing to recommend.")
        names = _names(catalog.ids)
        if vectors is not None:
            rows = unit_rows(in_catalog_order(vectors, catalog), len(catalog), names)
            return cls(catalog, rows, None, embedder)
        embedder = default_embedder() if embedder is None else embedder
        new = embed_texts(embedder, catalog.texts(), names)
        return cls(catalog, _without_hubs(new.vectors, new.agreement), new.cut, embedder)

    def embed(self, texts: Sequence[str], name_of: Callable[[int], str] | None = None) -> Embedded:
        """Embed new texts in the same space as the catalog."""
        if self.embedder is None:
            raise ValueError(
                "This recommender was given vectors= and no embedder=, so it can't embed a new "
                "text. Pass the embedder that made those vectors: another would give noise."
            )
        new = embed_texts(self.embedder, texts, name_of)
        if len(new.cut) and new.vectors.shape[1] != self.vectors.shape[1]:
            raise ValueError(
                f"The embedder gives {new.vectors.shape[1]} dimensions, but the catalog's "
                f"vectors have {self.vectors.shape[1]}. Pass the embedder that made them."
            )
        return replace(new, vectors=new.vectors.reshape(-1, self.vectors.shape[1]))

    def with_articles(self, articles: Iterable[Article]) -> "Index":
        catalog, old = self.catalog.with_articles(articles), len(self.catalog)
        new = self.embed(catalog.texts()[old:], _names(catalog.ids[old:]))
        cut = None if self.cut is None else np.concatenate([self.cut, new.cut])
        agreement = np.concatenate([np.ones(old, np.float32), new.agreement])  # old rows stay
        rows = _without_hubs(np.vstack([self.vectors, new.vectors]), agreement)
        return Index(catalog, rows, cut, self.embedder)

    @cached_property
    def keywords(self) -> "Keywords":
        from reco_helpers.signals.keywords import Keywords

        return Keywords(self.catalog.texts())

    @cached_property
    def whitened(self) -> WhitenedCosines:
        return WhitenedCosines(self.vectors)

    @cached_property
    def typicality(self) -> Floats:
        """Each article's mean cosine with the whole catalog."""
        cosines: Floats = self.vectors @ self.vectors.mean(axis=0, dtype=float).astype(np.float32)
        return cosines


def _without_hubs(rows: Floats, agreement: Floats) -> Floats:
    """Correct the long texts in `rows`, a new array that is too large to copy."""
    if len(long := np.flatnonzero(agreement < 1)):
        centre = rows.mean(axis=0, dtype=np.float64)
        rows[long] = off_centre(rows[long], agreement[long], centre, shrinkage_for(len(rows)))
    return rows


def _names(ids: Sequence[str]) -> Callable[[int], str]:
    return lambda row: f"article {ids[row]!r}"

"""A look at a catalog through its recommendations. It needs no log."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from reco_helpers.data.catalog import Catalog
from reco_helpers.recommender import Recommender
from reco_helpers.signals.languages import LANGUAGE_COLUMNS, languages_of
from reco_helpers.support.arguments import fraction, whole_number
from reco_helpers.support.tables import Table, of_which_first
from reco_helpers.support.text import fold
from reco_helpers.support.vectors import Floats, Rows

MAX_ARTICLES = 200_000  # every pair is compared, which takes minutes at this size
OFTEN = 3  # "always recommended" is in at least this many times the average number of lists
_LANGUAGE_CODE = re.compile(r"(?i)[a-z]{2}([-_]\w+)?")


@dataclass(frozen=True, repr=False, eq=False)
class Checkup:
    """Five findings, each a DataFrame.

    `cut` lists the long texts, which were embedded in passages; it is None for vectors made
    elsewhere. `mixed_languages` lists the articles that are given one in another language.
    """

    near_duplicates: pd.DataFrame
    never_recommended: pd.DataFrame
    always_recommended: pd.DataFrame
    cut: pd.DataFrame | None
    mixed_languages: pd.DataFrame
    k: int
    threshold: float

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self._tables()))

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self._tables())

    def _tables(self) -> list[Table]:
        findings = {
            f"Near-duplicates (cosine of {self.threshold:g} or more)": self.near_duplicates,
            f"Never in another article's top {self.k}": self.never_recommended,
            f"Always recommended (in {OFTEN * self.k} lists or more)": self.always_recommended,
            "Long texts, embedded passage by passage": self.cut,
        }
        if len(self.mixed_languages):
            advice = "same= on a column of languages keeps them apart"
            findings[f"Lists that mix languages ({advice})"] = self.mixed_languages
        return [_summary(name, frame) for name, frame in findings.items()]


def inspect_catalog(
    reco: Recommender, k: int = 5, *, threshold: float = 0.95, same: str | None = None
) -> Checkup:
    """Look for trouble in the lists of `k` that `similar` gives, with `same` as in `similar`.

    It finds near-duplicates (a cosine of `threshold` or more with an earlier article), the
    articles that are never or always recommended, long texts, and lists that mix languages.
    """
    k, threshold = whole_number("k", k, minimum=1), fraction("threshold", threshold)
    catalog = reco.catalog
    if len(catalog) > MAX_ARTICLES:
        raise ValueError(
            f"inspect_catalog compares every pair, and takes up to {MAX_ARTICLES:,} articles; this "
            f"catalog has {len(catalog):,}. Inspect a part of it, with catalog.select(ids)."
        )
    articles = pd.DataFrame({"id": catalog.ids, "title": catalog.labels()})
    rows = reco.similar_for_all(k, same=same).rows
    counted = articles.assign(lists=np.bincount(rows[rows >= 0], minlength=len(catalog)))
    always = counted[counted["lists"] >= OFTEN * k]
    return Checkup(
        _near_duplicates(articles, reco.vectors, threshold),
        articles[counted["lists"] == 0].reset_index(drop=True),
        always.sort_values("lists", ascending=False, kind="stable", ignore_index=True),
        None if reco.cut is None else articles[reco.cut].reset_index(drop=True),
        _mixed_languages(articles, rows, _languages(catalog)),
        k,
        threshold,
    )


def _near_duplicates(articles: pd.DataFrame, vectors: Floats, threshold: float) -> pd.DataFrame:
    nearest, cosine = np.zeros(len(vectors), int), np.zeros(len(vectors))
    for start in range(0, len(vectors), 256):
        block = slice(start, start + 256)
        cosines = vectors[block] @ vectors[: block.stop].T
        cosines[:, start:][np.triu_indices(len(cosines))] = -1  # itself, and the later articles
        nearest[block], cosine[block] = cosines.argmax(axis=1), cosines.max(axis=1)
    twins = articles.iloc[nearest].reset_index(drop=True).add_prefix("earlier ")
    pairs = articles.join(twins).assign(cosine=cosine)[cosine >= threshold - 1e-6]
    return pairs.sort_values("cosine", ascending=False, kind="stable", ignore_index=True)


def _languages(catalog: Catalog) -> Sequence[str]:
    """Each article's language: as a column gives it or else, going by its words."""
    for name in catalog.field_names:
        named = fold(name) in LANGUAGE_COLUMNS
        # Codes such as "fr" or "en-GB": a column of that name may also hold "Python" or "Rust".
        if named and all(map(_LANGUAGE_CODE.fullmatch, catalog.distinct(name)[1])):
            return [code[:2].lower() for code in catalog.column(name)]
    texts = catalog.texts()
    return [_script(text) or usual for text, usual in zip(texts, languages_of(texts), strict=True)]


def _script(text: str) -> str | None:
    """The script of most of a text's first letters, such as "arabic"; None for Latin."""
    if not re.search("[\u0370-\u1dff\u2e80-\ud7ff]", text[:200]):  # a quick look for any other
        return None
    letters = filter(str.isalpha, text[:200])
    scripts = Counter(unicodedata.name(letter, "?").split()[0].lower() for letter in letters)
    if scripts["hiragana"] or scripts["katakana"]:
        return "japanese"  # which mixes three scripts
    script = max(scripts, key=scripts.__getitem__, default="latin")
    return None if script == "latin" else script


def _mixed_languages(articles: pd.DataFrame, rows: Rows, languages: Sequence[str]) -> pd.DataFrame:
    language = np.array(languages)
    foreign = ((language[rows] != language[:, None]) & (rows >= 0)).sum(axis=1)
    counted = articles.assign(**{"language": language, "in another language": foreign})
    return counted.iloc[np.flatnonzero(foreign)].reset_index(drop=True)


def _summary(name: str, frame: pd.DataFrame | None) -> Table:
    if frame is None or frame.empty:
        return Table([], [], f"{name}: {'unknown' if frame is None else 'none'}")
    rows = frame.head(5).to_numpy().tolist()
    shown = of_which_first(len(rows), len(frame))
    return Table(list(frame.columns), rows, f"{name}: {len(frame):,}{shown}")

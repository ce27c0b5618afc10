"""Right answers to measure lists against when there is no log: related pairs, judged queries."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import pandas as pd

from reco_helpers.support.arguments import as_id, some_text
from reco_helpers.support.tables import ShownAsTable, Table, counted, of_which_first
from reco_helpers.support.text import fold

if TYPE_CHECKING:
    from reco_helpers.data.catalog import Catalog

COMMON_TAG = 0.1  # a tag that more than this share of the catalog has relates nothing
TAG_COLUMN = r"(?<![a-z])(tags?(?![a-z])|categor|etiquette|mots.cles)"  # its name, folded


class Pairs(ShownAsTable):
    """Articles that are related, in both directions. `catalog.pairs` and `load_pairs` make them.

    Each item of `ids` is a pair of ids, or a larger group whose articles are all related to each
    other. `column` is the catalog's column that they came from, if any.
    """

    def __init__(self, ids: Iterable[Iterable[str | int]], column: str | None = None) -> None:
        self.column = column
        self._groups_of: dict[str, list[frozenset[str]]] = {}
        for members in ids:
            ordered = list(dict.fromkeys(map(as_id, members)))
            group = frozenset(ordered)
            for article in ordered if len(group) > 1 else ():
                self._groups_of.setdefault(article, []).append(group)

    @property
    def ids(self) -> list[str]:
        """The articles that are related to at least one other."""
        return list(self._groups_of)

    def related_to(self, article: str | int) -> set[str]:
        """The ids of the articles that are related to this one."""
        return set[str]().union(*self._groups_of.get(as_id(article), ())) - {as_id(article)}

    def __len__(self) -> int:
        """The number of different pairs."""
        return sum(len(self.related_to(article)) for article in self.ids) // 2

    def to_frame(self) -> pd.DataFrame:
        """A line for each pair, which is given once."""
        pairs = [(a, b) for a in self.ids for b in sorted(self.related_to(a)) if a < b]
        return pd.DataFrame(pairs, columns=["article", "related"])

    def table(self) -> Table:
        rows = [[a, ", ".join(sorted(self.related_to(a)))] for a in self.ids[:5]]
        shown = of_which_first(len(rows), len(self.ids))
        caption = f"{counted(len(self.ids), 'article')} with something related{shown}"
        return Table(["article", "related to"], rows, caption)


class Queries(ShownAsTable):
    """Queries, and the articles that answer them. `load_queries` makes them.

    `ids[i]` answers `queries[i]`. A query that is given several times has several answers.
    """

    def __init__(self, queries: Iterable[str], ids: Iterable[str | int]) -> None:
        self.answers: dict[str, set[str]] = {}
        for query, article in zip(queries, ids, strict=True):
            self.answers.setdefault(some_text("Each query", query), set()).add(as_id(article))

    def __len__(self) -> int:
        """The number of different queries."""
        return len(self.answers)

    def to_frame(self) -> pd.DataFrame:
        lines = [(query, article) for query, ids in self.answers.items() for article in sorted(ids)]
        return pd.DataFrame(lines, columns=["query", "id"])

    def table(self) -> Table:
        rows = [[query, ", ".join(sorted(ids))] for query, ids in islice(self.answers.items(), 5)]
        shown = of_which_first(len(rows), len(self))
        return Table(["query", "answered by"], rows, f"Judged queries: {len(self):,}{shown}")


def pairs_in(catalog: "Catalog", column: str) -> Pairs:
    """The articles that a column relates: by listing each other's ids, or by sharing a tag."""
    cells = dict(zip(catalog.ids, catalog.listed(column), strict=True))
    if _lists_ids(catalog, column):
        links = ((a, b) for a, items in cells.items() for b in items if b in catalog)
        return Pairs(links, column)
    tagged = defaultdict(list)
    for article, tags in cells.items():
        for tag in dict.fromkeys(tags):
            tagged[tag].append(article)
    return Pairs((ids for ids in tagged.values() if len(ids) <= COMMON_TAG * len(catalog)), column)


def _lists_ids(catalog: "Catalog", column: str) -> bool:
    """Whether a column's values are other articles' ids, rather than tags."""
    name = fold(column)
    if re.search(TAG_COLUMN, name):  # even if some tags have the names of posts
        return False
    if re.search(r"(?<![a-z])(link|lien|related)", name):
        return True
    values = {item for items in catalog.listed(column) for item in items}
    if sum(value in catalog for value in values) <= len(values) / 2:
        return False
    if all(value.isdigit() for value in values):
        raise ValueError(
            f"The numbers in {column!r} could be the ids of related articles, or the codes of "
            "categories. Name that column 'links' if they are ids, or 'tags' if they are codes."
        )
    return True

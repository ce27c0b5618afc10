"""Articles, and the catalog that holds them in order."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.data.cells import as_text
from reco_helpers.data.column import Column, Items, Kind
from reco_helpers.data.judgments import Pairs, pairs_in
from reco_helpers.support.arguments import as_id, as_list, did_you_mean
from reco_helpers.support.tables import ShownAsTable, Table, counted, of_which_first
from reco_helpers.support.text import fold
from reco_helpers.support.vectors import Rows, Times, read_only

Id = str | int
MAIN_COLUMNS = ("id", "title", "text")
MOST_GROUPS = 30
# Names for the date of publication, from the surest to the least sure.
_PUBLISHED = (
    r"(date|first)?(de|of)?(publi(shed|sh|cation|e)|pub|parution|paru|post(ed)?)(at|on|le|date|time)?",
    r"date",
    r"(date)?(de)?(created|creation|cree)(at|on|le|date)?",
)


class UnknownIdError(KeyError):
    """An id that isn't there. The message suggests the nearest ones."""

    def __str__(self) -> str:
        return str(self.args[0])  # a plain KeyError would wrap the message in quotes


@dataclass(frozen=True)
class Article:
    """One article. `fields` holds its other columns, such as its topic, as text."""

    id: str
    title: str
    text: str = ""
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", as_id(self.id))
        if not isinstance(self.title, str) or not isinstance(self.text, str):
            raise TypeError(f"The title and the text of article {self.id!r} must be strings.")
        for name in self.fields.keys() & MAIN_COLUMNS:
            raise ValueError(f"Article {self.id!r} can't have {name!r} in its fields as well.")
        fields = {name: as_text(value) for name, value in self.fields.items()}
        object.__setattr__(self, "fields", fields)


class Catalog(ShownAsTable):
    """Articles in a fixed order, looked up by id: `catalog["a1"].title`.

    It is made from columns of text: "id", "title", "text" and any others. Row `i` of a
    recommender's vectors belongs to `catalog.ids[i]`. `date_order` says how to read a date such
    as 01/02/2026, if the other dates of its column don't settle that.
    """

    def __init__(self, columns: Mapping[str, Iterable[str]], date_order: str | None = None) -> None:
        self._date_order = date_order
        self._columns = {name: tuple(values) for name, values in columns.items()}
        self._row_of = dict(zip(self.ids, range(len(self.ids)), strict=True))
        self._parsed: dict[str, Column] = {}
        if len(self._row_of) < len(self.ids):
            repeated = Counter(self.ids).most_common(1)[0][0]
            raise ValueError(f"Duplicate id {repeated!r}: each article needs an id of its own.")
        if not all(map(str.strip, self.column("title"))):
            for article_id, label in zip(self.ids, self.labels(), strict=True):
                if not label:
                    raise ValueError(f"Article {article_id!r} has neither a title nor a text.")

    @property
    def ids(self) -> tuple[str, ...]:
        return self._columns["id"]

    @property
    def columns(self) -> Mapping[str, tuple[str, ...]]:
        return MappingProxyType(self._columns)

    @property
    def field_names(self) -> list[str]:
        """The columns other than id, title and text."""
        return [name for name in self._columns if name not in MAIN_COLUMNS]

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[Article]:
        return map(self.__getitem__, self.ids)

    def __contains__(self, article: object) -> bool:
        """Whether an id is here, or an article with that id and title."""
        if isinstance(article, Article):
            return article.id in self and self[article.id].title == article.title
        return str(article) in self._row_of

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Catalog) and self._columns == other._columns

    def __getitem__(self, article_id: Id) -> Article:
        row = self.row(article_id)
        article_id, title, text = (self._columns[name][row] for name in MAIN_COLUMNS)
        fields = {name: self._columns[name][row] for name in self.field_names}
        return Article(article_id, title, text, fields)

    def row(self, article_id: Id) -> int:
        """The article's place in the catalog, counted from 0."""
        key = as_id(article_id)
        if key not in self._row_of:
            raise UnknownIdError(f"No article has the id {key!r}.{did_you_mean(key, self.ids)}")
        return self._row_of[key]

    def rows(self, ids: Iterable[Id], argument: str = "ids") -> Rows:
        """The places of several articles, in the order given."""
        return np.array([self.row(each) for each in as_list(argument, ids)], np.intp)

    def column(self, name: str) -> tuple[str, ...]:
        if name not in self._columns:
            raise ValueError(
                f"The catalog has no column {name!r}.{did_you_mean(str(name), [*self._columns])} "
                f"Its columns are: {', '.join(self._columns)}."
            )
        return self._columns[name]

    def cells(self, name: str, rows: Iterable[int]) -> list[str]:
        """One column's values for some rows."""
        return list(map(self.column(name).__getitem__, rows))

    def parsed(self, name: str) -> Column:
        """A column's distinct values, with the numbers, dates or items that they hold."""
        if name not in self._parsed:
            self._parsed[name] = Column(name, self.column(name), self._date_order)
        return self._parsed[name]

    def distinct(self, name: str) -> tuple[Rows, tuple[str, ...]]:
        """For each article, the number of its value in a column; and those distinct values."""
        return self.parsed(name).codes, self.parsed(name).values

    def kind(self, name: str) -> Kind:
        """What a `where=` function gets from a column: "number", "date" (as ISO text) or "text"."""
        return self.parsed(name).kind

    def listed(self, name: str) -> tuple[Items, ...]:
        """Each article's items in a column: two for "php, symfony", and none for a blank.

        Commas, semicolons and bars set items apart, and so do lists in brackets. An id, a title,
        a sentence, a number or a date is one item, whatever commas it holds.
        """
        return self.parsed(name).listed

    def pairs(self, name: str) -> Pairs:
        """The articles that a column relates, by links or by shared tags, for `evaluate`."""
        return pairs_in(self, name)

    def dates(self, name: str) -> Times:
        """A column as times in UTC, with NaT ("not a time") where a cell holds no date."""
        return self.parsed(name).times[self.parsed(name).codes]

    @cached_property
    def published(self) -> Times | None:
        """The dates of publication, or None if no column of dates has a usual name for them."""
        for pattern in _PUBLISHED:
            for name in self.field_names:
                usual = re.fullmatch(pattern, re.sub("[^a-z]", "", fold(name)))
                if usual and self.kind(name) == "date":
                    return read_only(self.dates(name))
        return None

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """The other columns that sort articles into a few groups, as a topic does."""
        # A first look rules out dates and addresses, without counting a million of them.
        few = [n for n in self.field_names if len(set(self._columns[n][:1000])) <= MOST_GROUPS]
        return tuple(name for name in few if 1 < len(self.distinct(name)[1]) <= MOST_GROUPS)

    def texts(self) -> Sequence[str]:
        """What gets embedded for each article: "{title}. {text}"."""
        return _FullTexts(self.column("title"), self.column("text"))

    def labels(self, rows: Iterable[int] | None = None) -> list[str]:
        """What to call these articles, or all: the title or, without one, the start of the text."""
        titles, texts = self.column("title"), self.column("text")
        rows = range(len(self)) if rows is None else rows
        return [titles[row].strip() or texts[row].strip()[:200] for row in rows]

    def select(self, ids: Iterable[Id]) -> "Catalog":
        """A catalog of these articles alone, in this order."""
        rows = self.rows(ids).tolist()
        return Catalog({name: self.cells(name, rows) for name in self._columns}, self._date_order)

    def with_articles(self, articles: Iterable[Article]) -> "Catalog":
        """A longer catalog, with `articles` at its end. A missing field is left blank."""
        new = as_list("articles", articles)
        if not all(isinstance(article, Article) for article in new):
            raise TypeError("articles must be a list of Article(id=..., title=..., text=...).")
        records = [{"id": a.id, "title": a.title, "text": a.text, **a.fields} for a in new]
        names = dict.fromkeys([*self._columns, *(name for each in records for name in each)])
        blank = ("",) * len(self)
        return Catalog(
            {
                name: self._columns.get(name, blank) + tuple(r.get(name, "") for r in records)
                for name in names
            },
            self._date_order,
        )

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self._columns)

    def table(self) -> Table:
        names = ["id", "title", *self.field_names[:4]]
        rows = list(zip(*(self._columns[name][:8] for name in names), strict=True))
        shown = of_which_first(len(rows), len(self))
        return Table(names, rows, counted(len(self), "article") + shown)


@dataclass(frozen=True)
class _FullTexts(Sequence[str]):
    """Joins a title and its text when asked, so that a large catalog isn't in memory twice."""

    titles: Sequence[str]
    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.titles)

    def __iter__(self) -> Iterator[str]:
        return map("{}. {}".format, self.titles, self.texts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(_FullTexts(self.titles[index], self.texts[index]))
        return next(iter(_FullTexts([self.titles[index]], [self.texts[index]])))

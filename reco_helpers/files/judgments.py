"""A table of right answers -> related pairs, or judged queries."""

import re

from reco_helpers.data.column import Column
from reco_helpers.data.judgments import Pairs, Queries
from reco_helpers.files.columns import ANSWER, LINKED, LINKING, QUERY, RELEVANCE
from reco_helpers.files.grid import Grid
from reco_helpers.files.reader import Source, read_grid
from reco_helpers.files.roles import Role, find_both

_UNRELATED = re.compile(r"(?i)-.+|0([.,]0*)?|false|non?|faux")


def load_pairs(
    source: Source,
    *,
    article: str | None = None,
    related: str | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Pairs:
    """Read pairs of related articles, for `evaluate`, from any table that `load_catalog` takes.

    Each row has an article's id, and the id of a related one or a list of them. A plain list of
    pairs will do too. `article` and `related` name the two columns, if there are others and the
    names aren't usual ones. A row whose `relevance` or `label` is 0 or less relates nothing.
    `sheet`, `separator` and `encoding` are as in `load_catalog`.
    """
    if isinstance(source, list) and all(isinstance(pair, tuple | list) for pair in source):
        source = [{"article": one, "related": others} for one, *others in source]
    roles = LINKING.given(article), LINKED.given(related)
    grid = read_grid(source, roles, "judgments", sheet, separator, encoding)
    return Pairs(_judged(grid, *_two_columns(grid, *roles, any_order=True)))


def load_queries(
    source: Source,
    *,
    query: str | None = None,
    id: str | None = None,
    sheet: str | int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Queries:
    """Read queries and their right answers, for `evaluate`, from any table as `load_pairs` does.

    Each row has a query, and the id of an article that answers it or a list of them. `query` and
    `id` name those columns, if their names aren't usual ones.
    """
    roles = QUERY.given(query), ANSWER.given(id)
    grid = read_grid(source, roles, "judgments", sheet, separator, encoding)
    judged = _judged(grid, *_two_columns(grid, *roles, any_order=False))
    return Queries([query for query, _ in judged], [answer for _, answer in judged])


def _two_columns(grid: Grid, one: Role, other: Role, any_order: bool) -> tuple[str, str]:
    """In a table of just two columns, one usual name tells both apart, and pairs need none."""
    if len(grid.names) != 2:
        return find_both(grid.names, one, other)
    first, second = grid.names
    for name in grid.names:
        # A name such as "a1", above "a2" and "a37", is itself an id.
        shapes = {re.sub(r"\d+", "0", cell) for cell in grid.texts(name)}
        if re.sub(r"\d+", "0", name) in shapes and not other.recognises(name):
            raise ValueError(f"The first row, with {name!r}, looks like data. Add a header row.")
    if one.choice or other.choice or not any_order:
        if named := one.find(grid.names):
            other = other.given(other.choice or (second if named == [first] else first))
        elif named := other.find(grid.names):
            one = one.given(second if named == [first] else first)
        return find_both(grid.names, one, other)
    return first, second


def _judged(grid: Grid, first: str, second: str) -> list[tuple[str, str]]:
    """Each row's first cell, with each id that its second lists."""
    answers = Column("ids", grid.ids(second, "id")).listed
    rows = list(zip(grid.ids(first, first), answers, strict=True))
    for name in RELEVANCE.find(grid.names, taken=[first, second]):
        graded = zip(rows, grid.texts(name), strict=True)
        rows = [row for row, grade in graded if not _UNRELATED.fullmatch(grade)]
    return [(each, answer) for each, answers in rows for answer in answers]

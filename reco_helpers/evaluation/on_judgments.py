"""The exams that need no log: find an article's related articles, or a query's answers."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from reco_helpers.data.addresses import rows_of
from reco_helpers.data.catalog import Catalog
from reco_helpers.data.judgments import TAG_COLUMN, Pairs, Queries
from reco_helpers.evaluation.exam import COMMON_OPTIONS, Options, check_options, padded, rows_given
from reco_helpers.evaluation.metrics import RightAnswers
from reco_helpers.ranking import top_k
from reco_helpers.recommender import Recommender
from reco_helpers.support.arguments import warn
from reco_helpers.support.text import fold
from reco_helpers.support.vectors import Floats, Rows


class PairsExam:
    """Each article that has a related one gets a list from `similar`."""

    cases = "articles"

    def __init__(self, pairs: Pairs, catalog: Catalog, most: int, seed: int) -> None:
        self._catalog, self._column, self._seed = catalog, pairs.column, seed
        row_of = _rows_by_name(pairs.ids, catalog, "related pairs")
        names = defaultdict(list)  # an article may go by several addresses
        for name, row in row_of.items():
            names[row].append(name)
        sample, drawn = _sample(sorted(names), most, seed)

        def related_rows(row: int) -> Rows:
            found = {row_of.get(b, row) for a in names[row] for b in pairs.related_to(a)}
            return np.fromiter(found - {row}, np.intp)

        related = {row: rows for row in sample if len(rows := related_rows(row))}
        self._rows, self.right = list(related), _right_answers(list(related.values()))
        by = f" by {pairs.column}" if pairs.column else ""
        self.description = f"articles{drawn}, tested on those related to them{by}"

    def ours(self, reco: Recommender, options: Options, k: int) -> Rows:
        check_options(options, (*COMMON_OPTIONS, "same"), "related pairs")
        ids = self._catalog.cells("id", self._rows)
        return padded((reco.similar(each, k, **options).rows.tolist() for each in ids), k)

    def theirs(self, function: Callable[..., Any], k: int) -> Rows:
        """`function` takes an article's id and `k`, and returns ids."""
        ids = self._catalog.cells("id", self._rows)
        return padded((rows_given(function(each, k), self._catalog) for each in ids), k)

    def baselines(self, reco: Recommender, k: int) -> dict[str, Rows]:
        """What a site could show with no model. Tags don't compete where they are the answers."""
        generator, size = np.random.default_rng(self._seed), len(self._catalog)
        lists = {"random": self._best_by(lambda row: generator.random(size), k)}
        newness = np.zeros(size)
        with suppress(ValueError):  # dates that could be read two ways only cost a baseline
            if (dates := self._catalog.published) is not None:
                newness = dates.astype(np.int64).argsort().argsort() / size  # under 1
                lists["newest"] = self._best_by(lambda row: newness, k)
        tags = [name for name in self._catalog.field_names if re.search(TAG_COLUMN, fold(name))]
        if tags and self._column not in tags:
            shared = _shared_tags(self._catalog.listed(max(tags, key=lambda name: "tag" in name)))
            lists["shared tags"] = self._best_by(lambda row: shared(row) + newness, k)
        return lists | {"keywords alone": self.ours(reco.only("keywords"), {}, k)}

    def _best_by(self, scores_for: Callable[[int], Floats], k: int) -> Rows:
        best = ((row, top_k(scores_for(row), k + 1)) for row in self._rows)
        return padded((rows[rows != row].tolist() for row, rows in best), k)


class QueriesExam:
    """Each query gets a list from `search`."""

    cases = "queries"

    def __init__(self, queries: Queries, catalog: Catalog, most: int, seed: int) -> None:
        self._catalog, self._seed = catalog, seed
        names = sorted(set[str]().union(*queries.answers.values()))
        row_of = _rows_by_name(names, catalog, "judged queries")
        answers = {q: {row_of[a] for a in ids if a in row_of} for q, ids in queries.answers.items()}
        self._queries, drawn = _sample([query for query in answers if answers[query]], most, seed)
        self.right = _right_answers([np.array([*answers[query]]) for query in self._queries])
        self.description = f"queries{drawn}, tested on their judged answers"

    def ours(self, reco: Recommender, options: Options, k: int) -> Rows:
        check_options(options, COMMON_OPTIONS, "judged queries")
        reco._embed_ahead(self._queries)
        return padded((reco.search(each, k, **options).rows.tolist() for each in self._queries), k)

    def theirs(self, function: Callable[..., Any], k: int) -> Rows:
        """`function` takes a query and `k`, and returns ids."""
        return padded((rows_given(function(each, k), self._catalog) for each in self._queries), k)

    def baselines(self, reco: Recommender, k: int) -> dict[str, Rows]:
        generator, size = np.random.default_rng(self._seed), len(self._catalog)
        random = np.array([generator.choice(size, k, replace=False) for _ in self._queries])
        return {"random": random, "keywords alone": self.ours(reco.only("keywords"), {}, k)}


def _rows_by_name(names: Sequence[str], catalog: Catalog, what: str) -> dict[str, int]:
    rows = dict(zip(names, rows_of(catalog, names).tolist(), strict=True))
    unknown = [name for name, row in rows.items() if row < 0]
    if unknown and len(unknown) == len(rows):
        raise ValueError(
            f"No article of the {what} is in the catalog: they have ids such as {unknown[:3]}, "
            f"and the catalog {list(catalog.ids[:3])}."
        )
    if unknown:
        warn(
            f"Left out {len(unknown):,} of the {len(rows):,} articles of the {what}, which aren't "
            f"in the catalog, such as {', '.join(map(repr, unknown[:3]))}."
        )
    return {name: row for name, row in rows.items() if row >= 0}


def _sample(cases: list[Any], most: int, seed: int) -> tuple[list[Any], str]:
    if len(cases) <= most:
        return cases, ""
    places = np.sort(np.random.default_rng(seed).choice(len(cases), most, replace=False))
    return [cases[place] for place in places], f" drawn from {len(cases):,}"


def _right_answers(answers: list[Rows]) -> RightAnswers:
    if not answers:
        raise ValueError(
            "Nothing can be tested: no article of the catalog is related to another, or answers a "
            "query. A tag relates articles only if at most a tenth of the catalog has it."
        )
    cases = np.repeat(np.arange(len(answers)), [len(rows) for rows in answers])
    return RightAnswers(cases, np.concatenate(answers))


def _shared_tags(tags: Sequence[Iterable[str]]) -> Callable[[int], Rows]:
    """For a row, how many tags each article shares with it."""
    rows_with = defaultdict(list)
    for row, its_tags in enumerate(tags):
        for tag in set(its_tags):
            rows_with[tag].append(row)
    return lambda row: np.bincount(
        np.array([other for tag in set(tags[row]) for other in rows_with[tag]], np.intp),
        minlength=len(tags),
    )

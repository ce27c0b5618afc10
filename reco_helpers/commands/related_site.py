"""For `reco-related`: a site's addresses and languages, and the report on its lists."""

from collections import Counter
from typing import Any

from reco_helpers.data.addresses import urls_in
from reco_helpers.data.catalog import Catalog
from reco_helpers.recommender import Recommender
from reco_helpers.signals.languages import LANGUAGE_COLUMNS, languages_of

JUDGES = ("links", "liens", "tags", "categories", "category")


def for_a_site(catalog: Catalog) -> Catalog:
    """The catalog with a `url` and a `lang` column, whatever it had called them."""
    named = {name.lower(): cells for name, cells in catalog.columns.items()}
    marks = next((named[name] for name in LANGUAGE_COLUMNS if name in named), [""] * len(catalog))
    langs = [mark.lower() for mark in marks]
    if not all(langs):
        guesses = languages_of(catalog.texts())
        langs = _filled_in(langs, guesses) if any(langs) else _main_languages(guesses)
    return Catalog({**catalog.columns, "url": urls_in(catalog.columns), "lang": langs})


def _filled_in(marks: list[str], guesses: list[str]) -> list[str]:
    """A post that doesn't give its language joins the posts that do, and that read like it."""
    pairs = list(zip(marks, guesses, strict=True))
    commonest_last = reversed(Counter(pairs).most_common())
    usual = {guess: mark for (mark, guess), _ in commonest_last if mark}
    return [mark or usual.get(guess, "") for mark, guess in pairs]


def _main_languages(guesses: list[str]) -> list[str]:
    """A language that hardly any post has is more likely a wrong guess, on a very short text."""
    counts = Counter(guesses)
    commonest, least = counts.most_common(1)[0][0], max(2, len(guesses) / 100)
    return [guess if counts[guess] >= least else commonest for guess in guesses]


def report(reco: Recommender, k: int, limits: dict[str, Any]) -> str:
    """A table for the site's links, and one for its tags, with the chosen set-up first."""
    from reco_helpers.evaluation import evaluate

    plain, same = reco.with_log(None), {"same": limits["same"]}
    set_ups = {"this set-up": (reco, limits)} | {
        f"--keywords {weight:g}": (plain.with_keywords(weight), same)
        for weight in (0, 0.5, 1, 2, 4)
    }
    named = {name.lower(): name for name in reco.catalog.field_names}
    columns = [named[name] for name in JUDGES if name in named]
    judges = [pairs for pairs in map(reco.catalog.pairs, columns) if pairs.ids]
    if not judges:
        return (
            "Nothing to compare on: no post links to another, and no tag is shared by at least two "
            "posts and at most a tenth of them. Read some of the lists instead."
        )
    tables = [repr(evaluate(set_ups, pairs, k)) for pairs in judges]
    advice = "Compare the nDCG. Where two intervals overlap widely, keep the default."
    return "\n\n".join([*tables, advice])

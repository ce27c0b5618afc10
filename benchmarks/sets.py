"""The real data that docs/quality.md lists, as catalogs with their right answers.

The defaults are chosen on the `TUNING_` sets alone, and reported on the others.
"""

import re
from pathlib import Path

import pandas as pd

from reco_helpers import load_catalog, load_log, load_pairs, load_queries
from reco_helpers.data.judgments import Pairs, Queries


def mars(folder):
    catalog = load_catalog(folder / "mars/items_en.csv")
    return catalog, load_log(folder / "mars/implicit_ratings_en.csv").within(catalog)


def site_links(name):
    def load(folder):
        catalog = load_catalog(folder / name)
        return catalog, catalog.pairs("links")

    return load


def late_headings(name):
    """Each heading of three words or more in a long post's second half is a query for that post."""

    def load(folder):
        catalog, found = load_catalog(folder / name), []
        for article in catalog:
            source = folder / name / f"{article.id}.md"
            if len(article.text) > 4000 and source.exists():
                text = re.sub(r"(?s)```.*?```", "", source.read_text("utf-8"))
                headings = re.findall(r"(?m)^#{2,3} +([^{\n]+)", text[len(text) // 2 :])
                found += [(h.strip(), article.id) for h in headings if len(h.split()) >= 3]
        once = pd.DataFrame(found, columns=["query", "id"]).drop_duplicates("query", keep=False)
        return catalog, load_queries(once)

    return load


def ai_links(folder):
    catalog = load_catalog(folder / "ai-questions/questions.csv")
    return catalog, load_pairs(folder / "ai-questions/links.csv")


def ai_titles(folder):
    """A question's title is the query, and the question that it links to is the answer.

    The asking questions leave the catalog, since each would be its own best answer.
    """
    catalog = load_catalog(folder / "ai-questions/questions.csv")
    links = pd.read_csv(folder / "ai-questions/links.csv", dtype=str)
    links = links[~links["linked"].isin(links["question"])]
    titles = [catalog[each].title for each in links["question"]]
    others = [each for each in catalog.ids if each not in set(links["question"])]
    return catalog.select(others), Queries(titles, links["linked"])


def piaf(folder):
    return load_catalog(folder / "piaf/paragraphs.csv"), load_queries(folder / "piaf/questions.csv")


def course_questions(folder):
    questions = Path(__file__).with_name("tuning_questions.csv")  # model-written
    return load_catalog(folder / "hf-course-fr/sections.csv"), load_queries(questions)


def course_pages(folder):
    """Sections of one page of the course are related."""
    catalog = load_catalog(folder / "hf-course-fr/sections.csv")
    ids = pd.Series(catalog.ids)
    return catalog, Pairs(group for _, group in ids.groupby(ids.str.split("#").str[0]))


def _records(path):
    """The SMART format: `.I` starts a record, and a line such as `.T` or `.W` starts a field."""
    records = re.split(r"(?m)^\.I +\d+\s*", path.read_text())[1:]
    fields = [re.split(r"(?m)^\.([A-Z]) *\n", record)[1:] for record in records]
    frame = pd.DataFrame([dict(zip(each[::2], each[1::2], strict=True)) for each in fields])
    return frame.fillna("").set_axis(range(1, len(frame) + 1))


def _abstracts(path):
    frame = _records(path)[["T", "W"]].map(lambda text: " ".join(text.split()))
    return load_catalog(frame[frame["W"] != ""].rename_axis("id"), title="T", text="W")


def _judged(catalog, queries, judgments):
    lines = [(" ".join(queries[q].split()), a) for q, a in judgments if a in catalog]
    return catalog, Queries(*zip(*lines, strict=True))


def cranfield(folder):
    judged = pd.read_csv(folder / "cranfield/cranqrel", sep=r"\s+", header=None)
    catalog = _abstracts(folder / "cranfield/cran.all.1400")
    queries = _records(folder / "cranfield/cran.qry")["W"]
    return _judged(catalog, queries, judged.loc[judged[2] > 0, [0, 1]].to_numpy())


def cisi(folder):
    judged = pd.read_csv(folder / "cisi/CISI.REL", sep=r"\s+", header=None)
    queries = _records(folder / "cisi/CISI.QRY")["W"]
    return _judged(_abstracts(folder / "cisi/CISI.ALL"), queries, judged[[0, 1]].to_numpy())


def cisi_citations(folder):
    """Two abstracts are related if their cross-reference has a strength of three or more."""
    pairs = [
        (article, other)
        for article, lines in _records(folder / "cisi/CISI.ALL")["X"].items()
        for other, strength, _ in map(str.split, lines.strip().splitlines())
        if int(strength) >= 3
    ]
    return _abstracts(folder / "cisi/CISI.ALL"), Pairs(pairs)


TUNING_PAIRS = {
    "Rust blog": site_links("rust-blog"),
    "V8 blog": site_links("v8-blog"),
    "CISI citations": cisi_citations,
    "Course pages": course_pages,
}
TUNING_QUERIES = {
    "Cranfield": cranfield,
    "CISI": cisi,
    "Course questions": course_questions,
    "Rust blog, late": late_headings("rust-blog"),
    "V8 blog, late": late_headings("v8-blog"),
}
PAIRS = {
    "Go blog": site_links("go-blog"),
    "Jamstatic": site_links("jamstatic"),
    "AI questions": ai_links,
}
QUERIES = {
    "PIAF": piaf,
    "AI questions' titles": ai_titles,
    "Go blog, late": late_headings("go-blog"),
    "Jamstatic, late": late_headings("jamstatic"),
}

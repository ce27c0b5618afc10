"""What the built pages hold."""

import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from reco_helpers.course.exercises import by_name
from reco_helpers.course.lessons import saved_lessons

LESSONS = [f"{lesson.stem}.html" for lesson in saved_lessons()]


@pytest.fixture(scope="module")
def pages(site):
    return {path.name: BeautifulSoup(path.read_bytes(), "lxml") for path in site.glob("*.html")}


def test_next_leads_through_every_lesson_and_previous_leads_back(pages):
    route = [pages["index.html"].select_one("#start")["href"]]
    while step := pages[route[-1]].select_one("a[rel=next]"):
        assert pages[step["href"]].select_one("a[rel=prev]")["href"] == route[-1]
        route.append(step["href"])
    assert route == LESSONS


def test_the_contents_give_each_lesson_its_question_and_minutes(pages):
    lines = pages["index.html"].select(".contents li")
    assert [line.a["href"] for line in lines] == LESSONS
    for line in lines:
        assert line.select_one(".question").text.endswith("?")
        assert int(line.select_one(".minutes").text.split()[0]) >= 10


def test_every_local_link_leads_to_a_file_and_an_anchor(site, pages):
    for name, page in pages.items():
        for tag in page.select("[href], script[src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme:
                assert tag.name == "a", (name, link)
                continue
            assert not link.path.startswith("/") and (site / (link.path or name)).is_file(), link
            if link.fragment:
                assert pages[link.path or name].find(id=unquote(link.fragment)), (name, link)


def test_every_exercise_is_on_one_page(pages):
    found = [each["data-name"] for name in LESSONS for each in pages[name].select(".exercise")]
    assert sorted(found) == sorted(by_name())


@pytest.mark.parametrize("lesson", saved_lessons(), ids=lambda path: path.stem)
def test_a_lesson_is_whole_light_and_true_to_the_site(site, pages, lesson):
    page, saved = pages[f"{lesson.stem}.html"], lesson.read_text(encoding="utf-8")
    shared = [site / (tag.get("src") or tag["href"]) for tag in page.select("script[src], link")]
    assert sum(path.stat().st_size for path in [site / f"{lesson.stem}.html", *shared]) < 1e6

    descriptions = [image["alt"] for image in page.select("figure img")]
    assert len(set(descriptions)) == saved.count('"image/png": "') == saved.count("<!-- figure:")
    assert all(len(text.split()) > 10 for text in descriptions)
    assert [math.text for math in page.select("math") if "\\" in math.text] == []
    assert len(page.select(".outline .wide a")) == len(page.select("main h2")) > 2
    for control in page.select("form.panel .control"):
        assert len(control.select("[type=radio]")) != 1, "This control needs a note of choices."

    words = " ".join(page.main.text.split())
    notebook_talk = r"(?i)\brun (?:the|this|that|each|every|all)\b[^.]{0,12}(?:cell|above)"
    notebook_talk += r"|new cell|hint\(|solution\(|Snapshot|click a match|\w\?\?"
    assert re.findall(notebook_talk, words) == []

    download = nbformat.read(site / page.select_one("a[download]")["href"], as_version=4)
    assert len(download.cells) == len(nbformat.reads(saved, as_version=4).cells)

from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from reco_helpers.commands.course import main
from reco_helpers.course.lessons import course_files, saved_lessons
from reco_helpers.course.site import build as site


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["--html", str(folder)]) == 0
    return {path.name: read(path) for path in folder.iterdir()}


def test_next_leads_from_the_index_through_every_page_and_previous_leads_back(pages):
    route = ["index.html"]
    while step := pages[route[-1]].select_one("a[rel=next]"):
        assert pages[step["href"]].select_one("a[rel=prev]")["href"] == route[-1]
        route.append(step["href"])
    assert route[1:] == [name.rpartition(".")[0] + ".html" for name in course_files()]


def test_pages_load_nothing_and_their_local_links_resolve(pages):
    for name, page in pages.items():
        assert not page.select("script, link, [src]:not([src^='data:'])"), name
        for link in (urlsplit(tag["href"]) for tag in page.select("a[href]")):
            assert link.scheme or (link.path or name) in pages, (name, link.path)


def test_every_figure_is_there_and_no_formula_is_left_as_latex(pages):
    assert saved_lessons()
    for lesson in saved_lessons():
        page = pages[f"{lesson.stem}.html"]
        figures = lesson.read_text(encoding="utf-8").count('"image/png": "')
        assert len(page.select(".output img")) >= figures
        assert [math.text for math in page.select("math") if "\\" in math.text] == []


def test_markdown_gets_mathml_local_links_and_closed_answers(tmp_path, monkeypatch):
    text = (
        "# A & B\n\n$\\lambda$ `$x$` [a](../notebooks/01_a.ipynb#Top) [b](https://example.org/b.md)"
        "\n\n<details><summary>Show</summary>\n\n**Yes**\n\n</details>"
    )
    monkeypatch.setattr(site, "course_files", lambda: {"glossary.md": text})
    site.write_site(tmp_path)
    page = read(tmp_path / "glossary.html")
    assert page.title.text.strip() == "A & B"
    assert [math.text for math in page.select("math")] == ["λ"]
    assert [a["href"] for a in page.select("p a")] == ["01_a.html#Top", "https://example.org/b.md"]
    assert page.select_one("details:not([open]) strong").text == "Yes"


def test_only_the_courses_own_pages_are_replaced(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(site, "course_files", dict)
    assert main(["--html", str(tmp_path)]) == main(["--html", str(tmp_path)]) == 0
    (tmp_path / "index.html").write_text("my own site")
    assert main(["--html", str(tmp_path)]) == 1
    assert "Choose another folder" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "my own site"

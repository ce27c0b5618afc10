"""Every lesson as saved, and run again from a learner's copy. Pick one with `-k 02_`."""

import os
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import matplotlib.font_manager  # noqa: F401 (or a lesson's first cell says that it lists the fonts)
import nbformat
import pytest
from bs4 import BeautifulSoup
from build_lessons import read_source
from nbconvert.filters import markdown2html_mistune

from reco_helpers.course.lessons import WIDGET_VIEW, copy_lessons, course_files, saved_lessons
from reco_helpers.paths import NOTEBOOKS

SOURCES = sorted(NOTEBOOKS.glob("source/[0-9][0-9]_*.py"))
each_lesson = pytest.mark.parametrize("name", [source.stem for source in SOURCES])


def saved(name):
    return nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)


def code_cells(name):
    return [cell for cell in saved(name).cells if cell.cell_type == "code"]


def prose(notebook):
    markdown = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    return BeautifulSoup("".join(map(markdown2html_mistune, markdown)), "html.parser")


def local_links(page):
    links = [urlsplit(tag.get("href") or tag["src"]) for tag in page.select("[href], [src]")]
    return {unquote(link.path) for link in links if link.path and not link.scheme}


def test_the_saved_lessons_are_those_with_a_source():
    assert [int(source.name[:2]) for source in SOURCES] == list(range(13))
    assert [path.stem for path in saved_lessons()] == [source.stem for source in SOURCES]


@each_lesson
def test_it_matches_its_source(name):
    def inputs(notebook):
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook.cells]

    source = read_source(NOTEBOOKS / "source" / f"{name}.py")
    assert inputs(saved(name)) == inputs(source), f"Run tools/build_lessons.py {name[:2]}"
    assert saved(name).metadata == source.metadata


@each_lesson
def test_it_was_run_from_top_to_bottom_and_holds_no_widget(name):
    cells = code_cells(name)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error"
        assert WIDGET_VIEW not in output.get("data", {})


@each_lesson
def test_it_skips_no_cell_and_gives_no_answer_away(name):
    for cell in code_cells(name):
        assert not re.search("nbval.skip", str(cell.metadata) + cell.source, re.IGNORECASE)
        assert not re.search(r"^(hint|solution)\(", cell.source, re.MULTILINE)


@each_lesson
def test_its_links_resolve_in_the_repository_and_in_a_copy(name):
    links = local_links(prose(saved(name)))
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []
    files = course_files()
    copy = prose(nbformat.reads(files[f"{name}.ipynb"], as_version=4))
    assert local_links(copy) <= set(files)
    for link in copy.select("a"):
        link.decompose()
    # A page that is named but not linked isn't copied, so the learner would look for it in vain.
    assert re.findall(r"\bdocs/[\w-]+\.md|\b(?:README|CHANGELOG)\.md", copy.text) == []


def test_the_links_of_the_copied_pages_resolve_in_a_copy():
    files = course_files()
    pages = [markdown2html_mistune(text) for name, text in files.items() if name.endswith(".md")]
    assert "glossary.md" in files
    assert local_links(BeautifulSoup("".join(pages), "html.parser")) <= set(files)


@each_lesson
def test_strict_nbval_gives_the_saved_outputs_offline(name, tmp_path):
    copy_lessons(tmp_path / "course")
    env = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")}
    env |= {name: str(tmp_path / name) for name in ["IPYTHONDIR", "JUPYTER_DATA_DIR"]}
    env |= {"HF_HUB_OFFLINE": "1", "PYTHONIOENCODING": "utf-8"}
    env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # the other plugins take long to import
    options = ["-p", "nbval.plugin", "--nbval", "--nbval-current-env", "--color=no", "-q"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, f"{name}.ipynb"],
        cwd=tmp_path / "course",
        env=env,
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        pytest.fail(done.stdout + done.stderr, pytrace=False)

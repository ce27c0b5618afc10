"""Every lesson as saved, and run again from a learner's copy. Pick one with `-k 02_`."""

import os
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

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


def local_links(notebook):
    pages = [markdown2html_mistune(c.source) for c in notebook.cells if c.cell_type == "markdown"]
    tags = BeautifulSoup("".join(pages), "html.parser").select("[href], [src]")
    links = [urlsplit(tag.get("href") or tag["src"]) for tag in tags]
    return {unquote(link.path) for link in links if link.path and not link.scheme}


def test_the_saved_lessons_are_those_with_a_source():
    assert SOURCES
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
    assert [link for link in local_links(saved(name)) if not (NOTEBOOKS / link).exists()] == []
    files = course_files()
    assert local_links(nbformat.reads(files[f"{name}.ipynb"], as_version=4)) <= set(files)


@pytest.fixture(scope="module")
def font_cache(tmp_path_factory):
    """Built ahead, or a slow machine would say in a cell's output that it is building it."""
    env = {"MPLCONFIGDIR": str(tmp_path_factory.mktemp("matplotlib"))}
    command = [sys.executable, "-c", "import matplotlib.font_manager"]
    subprocess.run(command, env=os.environ | env, check=True)
    return env


@pytest.fixture
def nbval(tmp_path, font_cache):
    """Run nbval on a fresh copy of a lesson, with the hub offline and empty caches."""
    copy_lessons(tmp_path / "course")
    env = {k: v for k, v in os.environ.items() if not k.startswith(("RECO_", "OPENAI_", "PYTEST_"))}
    caches = ["RECO_CACHE_DIR", "HF_HOME", "HF_HUB_CACHE", "IPYTHONDIR", "JUPYTER_DATA_DIR"]
    env |= {name: str(tmp_path / name) for name in caches} | font_cache | {"HF_HUB_OFFLINE": "1"}

    def run(name, mode, **settings):
        options = [mode, "--nbval-current-env", "--color=no", "-q", f"{name}.ipynb"]
        done = subprocess.run(
            [sys.executable, "-m", "pytest", *options],
            cwd=tmp_path / "course",
            env=env | settings | {"PYTHONIOENCODING": "utf-8"},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            pytest.fail(done.stdout + done.stderr, pytrace=False)

    return run


@each_lesson
def test_strict_nbval_gives_the_saved_outputs_offline(name, nbval):
    nbval(name, "--nbval")


@each_lesson
def test_it_runs_through_on_openai(name, nbval, openai_server):
    nbval(
        name,
        "--nbval-lax",  # the server's vectors mean nothing, so only errors count
        RECO_EMBEDDER="openai",
        OPENAI_BASE_URL=openai_server.base_url,
        OPENAI_API_KEY=openai_server.api_key,
    )
    assert openai_server.requests

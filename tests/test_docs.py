"""The examples in the docs and the docstrings run, and give what they show."""

import doctest
import re
from pathlib import Path

import pytest

import reco_helpers
from reco_helpers import course, profile, ranking, views
from reco_helpers.files import markup
from reco_helpers.signals import words
from reco_helpers.support import text

ROOT = Path(__file__).parents[1]
REFERENCE = ROOT / "docs" / "reference.md"
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data" / "README.md"]


def test_the_reference_gives_what_it_shows(real_model, no_hints_yet, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(
        str(REFERENCE), False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert outcome.attempted and not outcome.failed


def test_every_public_name_has_an_example():
    examples = doctest.DocTestParser().get_examples(REFERENCE.read_text("utf-8"))
    code = "".join(each.source for each in examples if not each.source.startswith("from "))
    methods = [name for name in vars(reco_helpers.Recommender) if not name.startswith("_")]
    public = [*reco_helpers.__all__, *views.__all__, *course.__all__, *methods]
    assert [name for name in public if not re.search(rf"\b{name}\b", code)] == []


@pytest.mark.parametrize("module", [markup, profile, ranking, text, words])
def test_docstring_examples(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted and not outcome.failed


def test_the_readme_example_runs():
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    names = {}
    exec(code, names)
    assert len(names["reco"].catalog) == 240


@pytest.mark.parametrize("name", ["embedders.md", "files.md"])
def test_a_pages_examples_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.S)
    assert blocks
    exec("\n".join(blocks), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    links = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []

"""The bundled files load with no arguments, and the examples in docs/files.md run."""

import re
import runpy
from pathlib import Path

import pytest

from reco_helpers.files import load_catalog, load_log

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "data" / "examples"


def test_the_default_catalog():
    assert load_catalog() == load_catalog(ROOT / "data" / "catalog.csv")


def test_the_messy_blog():
    assert b"\r\n R\xe9f ;Titre;" in (EXAMPLES / "blog.csv").read_bytes()
    catalog = load_catalog(EXAMPLES / "blog.csv")
    assert (len(catalog), catalog.field_names) == (48, ["Rubrique", "Publié le"])
    assert catalog["007"].title == "Réussir les carottes en terre lourde"
    assert catalog["018"].title == "-5 °C cette nuit : protégez vos pots"
    assert "centimètres.\nRamenez" in catalog["026"].text
    assert catalog["034"].text == ""
    assert len(catalog["013"].text.split()) > 600


def test_the_simulated_reads():
    log = load_log(EXAMPLES / "simulated_reads.csv")
    assert len(log.reader_ids) == 150
    with pytest.warns(UserWarning, match="Left out 7 of .* '020'"):
        log.within(load_catalog(EXAMPLES / "blog.csv"))


def test_the_simulated_reads_come_from_their_generator(tmp_path):
    runpy.run_path(str(ROOT / "tools" / "simulate_example_reads.py"))["write"](tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_bytes() == (EXAMPLES / "simulated_reads.csv").read_bytes()


def test_the_examples_in_the_docs(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / "files.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert (len(names["catalog"]), len(names["log"])) == (48, 1262)

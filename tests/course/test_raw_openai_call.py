"""Lesson 1's own `client.embeddings.create` cell, run against the server on loopback."""

import nbformat
import numpy as np
import pytest
from openai_server import vector_of

from reco_helpers.paths import NOTEBOOKS

FLAG_OFF, FLAG_ON = "SEND_TO_OPENAI = False", "SEND_TO_OPENAI = True"


@pytest.fixture
def cell(openai_server, monkeypatch):
    """The cell as a learner gets it, on a computer that holds a working key."""
    monkeypatch.setenv("OPENAI_BASE_URL", openai_server.base_url)
    monkeypatch.setenv("OPENAI_API_KEY", openai_server.api_key)
    cells = nbformat.read(NOTEBOOKS / "01_embeddings.ipynb", as_version=4).cells
    code = [each.source for each in cells if each.cell_type == "code"]
    [source] = [each for each in code if "client.embeddings.create" in each]
    return source


def run(source):
    names = {"np": np}
    exec(source, names)
    return names


@pytest.mark.parametrize("choice", [None, "", "local"])
def test_a_key_alone_sends_nothing(cell, choice, openai_server, monkeypatch, capsys):
    if choice is not None:
        monkeypatch.setenv("RECO_EMBEDDER", choice)
    run(cell)
    assert openai_server.requests == []
    assert "Nothing was sent" in capsys.readouterr().out


@pytest.mark.parametrize("opt_in", ["flag", "openai", "OpenAI"])
def test_opting_in_sends_one_request_and_matches_rows_to_texts(
    cell, opt_in, openai_server, monkeypatch, capsys
):
    if opt_in == "flag":
        cell = cell.replace(FLAG_OFF, FLAG_ON)
    else:
        monkeypatch.setenv("RECO_EMBEDDER", opt_in)
    openai_server.reverse_rows = True
    names = run(cell)
    [request] = openai_server.requests
    assert (request["model"], request["input"]) == ("text-embedding-3-large", names["texts"])
    np.testing.assert_allclose(names["received"], [vector_of(text) for text in names["texts"]])
    said = capsys.readouterr().out
    assert "(2, 3072)" in said and openai_server.api_key not in said

import json
import os
import zipfile

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary
from traitlets.utils.importstring import import_item

from reco_helpers.commands import readiness
from reco_helpers.commands.course import main, parse
from reco_helpers.course import lessons
from reco_helpers.embeddings import LocalEmbedder
from reco_helpers.embeddings.local.settings import CONVERTED_FILES


@pytest.fixture(autouse=True)
def own_computer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["RECO_CACHE_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "MPLCONFIGDIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    monkeypatch.delenv("RECO_EMBEDDER", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


@pytest.fixture
def lab_options(tmp_path, monkeypatch):
    """What JupyterLab would be started with, on a course of two lessons."""
    course = tmp_path / "installed"
    (course / "source").mkdir(parents=True)
    for name in ["00_first", "01_second"]:
        cell = nbformat.v4.new_markdown_cell(f"{name}, é: [terms](../docs/glossary.md)")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), course / f"{name}.ipynb")
    (course / "glossary.md").write_text("# Glossary")
    monkeypatch.setattr(lessons, "NOTEBOOKS", course)
    monkeypatch.setattr(lessons, "GLOSSARY", course / "glossary.md")
    options = []
    monkeypatch.setattr(LabApp, "launch_instance", options.extend)
    return options


def trusted(path):
    return NotebookNotary().check_signature(nbformat.read(path, as_version=4))


def test_it_copies_the_course_and_opens_the_first_lesson(tmp_path, lab_options):
    assert main([]) == 0
    folder = tmp_path / "my-lessons"
    names = sorted(path.name for path in folder.iterdir())
    assert names == ["00_first.ipynb", "01_second.ipynb", "glossary.md"]
    assert "é: [terms](glossary.md)" in (folder / names[0]).read_text(encoding="utf-8")
    assert "--LabApp.default_url=/lab/tree/00_first.ipynb" in lab_options
    assert f"--ServerApp.root_dir={folder.resolve()}" in lab_options
    assert os.environ["JUPYTER_PREFER_ENV_PATH"] == "1"


def test_a_file_already_there_is_neither_replaced_nor_trusted(tmp_path, lab_options):
    mine = tmp_path / "00_first.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("mine")]), mine)
    before = mine.read_bytes()
    main(["."])
    assert mine.read_bytes() == before
    assert not trusted(mine) and trusted(tmp_path / "01_second.ipynb")


def test_saving_keeps_a_widgets_snapshot_only(lab_options):
    main([])
    hook = next(option for option in lab_options if "pre_save_hook" in option).partition("=")[2]
    output = {"data": {lessons.WIDGET_VIEW: {}, "text/html": "snapshot"}}
    notebook = {"metadata": {"widgets": {}}, "cells": [{"outputs": [output]}, {}]}
    import_item(hook)(model={"type": "notebook", "content": notebook}, path="a.ipynb")
    import_item(hook)(model={"type": "file", "content": "text"}, path="a.txt")
    assert "widget" not in json.dumps(notebook) and "snapshot" in json.dumps(notebook)


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("--port 8890", "my-lessons", ["--port=8890"]),
        ("--no-browser here", "here", ["--no-browser"]),
        ("--ip localhost here --port=1", "here", ["--ip=localhost", "--port=1"]),
    ],
)
def test_other_options_go_to_jupyterlab(words, folder, passed_on):
    options, others = parse(words.split())
    assert (options.folder.name, others) == (folder, passed_on)


def test_a_folder_that_is_a_file_gets_a_short_error(tmp_path, lab_options, capsys):
    (tmp_path / "taken").touch()
    assert main(["taken"]) == 1
    assert "taken" in capsys.readouterr().err and not lab_options


def place_unusable_model():
    folder = LocalEmbedder().folder
    folder.mkdir(parents=True)
    for name in CONVERTED_FILES:
        (folder / name).write_text(f"content of {name}")


@pytest.fixture
def stick(tmp_path, monkeypatch):
    """Written on one computer. The test then goes on with another's empty cache."""
    place_unusable_model()
    assert main(["--download", "stick"]) == 0
    monkeypatch.setenv("RECO_CACHE_DIR", str(tmp_path / "another"))
    return tmp_path / "stick" / "reco-model.zip"


def test_a_stick_carries_the_model_to_another_computer(stick):
    assert not LocalEmbedder().is_downloaded()
    assert main(["--model-from", "stick"]) == main(["--model-from", str(stick)]) == 0
    assert LocalEmbedder().is_downloaded()
    assert (LocalEmbedder().folder / "model.bin").read_text() == "content of model.bin"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "There is no reco-model.zip"),
        (lambda path: path.write_bytes(path.read_bytes()[:-200]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"of m", b"of n")), "damaged"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "doesn't hold the model"),
    ],
)
def test_a_bad_stick_installs_nothing(stick, spoil, words, capsys):
    spoil(stick)
    assert main(["--model-from", "stick"]) == 1
    assert words in capsys.readouterr().err
    assert not LocalEmbedder().folder.exists()


def test_check_on_a_new_computer_asks_only_for_the_model(tmp_path, capsys):
    assert main(["--check"]) == 1
    (fix,) = [line for line in capsys.readouterr().out.splitlines() if line.startswith("FIX")]
    assert "reco-course --download" in fix
    assert not (tmp_path / "my-lessons").exists()


def test_check_never_contacts_openai(monkeypatch, openai_server, capsys):
    monkeypatch.setenv("RECO_EMBEDDER", "openai")
    monkeypatch.setenv("OPENAI_BASE_URL", openai_server.base_url)
    monkeypatch.setenv("OPENAI_API_KEY", openai_server.api_key)
    assert main(["--check"]) == 0
    assert "You are ready." in capsys.readouterr().out
    assert not openai_server.requests


def test_check_reports_every_fault_at_once(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(readiness, "_FIRST_CELL", "import a_missing_package")
    place_unusable_model()
    (tmp_path / "taken").touch()
    assert main(["--check", "taken"]) == 1
    said = capsys.readouterr().out
    assert "FIX  Your folder" in said and "FIX  Embedder" in said
    assert "FIX  Jupyter: ModuleNotFoundError" in said

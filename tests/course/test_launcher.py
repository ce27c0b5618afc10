import errno
import io
import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary
from traitlets.utils.importstring import import_item

from reco_helpers.commands.course import main, parse
from reco_helpers.course import lessons
from reco_helpers.embeddings import LocalEmbedder


@pytest.fixture(autouse=True)
def own_computer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["RECO_CACHE_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]:
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")


@pytest.fixture
def lab_options(tmp_path, monkeypatch):
    """What JupyterLab would be started with, on a course of two lessons."""
    course = tmp_path / "installed" / "notebooks"
    (course / "source").mkdir(parents=True)
    for name in ["00_first", "01_second"]:
        cell = nbformat.v4.new_markdown_cell(f"{name}, é: [terms](../docs/glossary.md)")
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), course / f"{name}.ipynb")
    (course.parent / "docs").mkdir()
    links = "[a](../notebooks/00_first.ipynb#top), [b](speed.md), [c](https://example.org/)"
    (course.parent / "docs" / "glossary.md").write_text(f"# Glossary\n{links}\n")
    monkeypatch.setattr(lessons, "NOTEBOOKS", course)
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
    assert "[a](00_first.ipynb#top), b, [c](https" in (folder / "glossary.md").read_text()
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


def test_a_full_disk_leaves_no_half_lesson(tmp_path, lab_options, monkeypatch, capsys):
    def write_half_of_the_second(path, text, **options):
        if "01_second" not in text:
            return path.write_bytes(text.encode())
        path.write_bytes(text.encode()[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_text", write_half_of_the_second)
        assert main(["mine"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert list(Path("mine").iterdir()) == [Path("mine/00_first.ipynb")]
    assert main(["mine"]) == 0
    assert trusted("mine/00_first.ipynb") and trusted("mine/01_second.ipynb")


@pytest.mark.parametrize("name", ["01_second.ipynb", "glossary.md"])
@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
@pytest.mark.parametrize("length", [0, 5, 40, -3])
def test_a_copy_cut_short_is_kept_aside_and_brought_back(name, newline, length, lab_options):
    main(["mine"])
    copy = Path("mine", name)
    whole = copy.read_bytes()
    cut = whole[:length].replace(b"\n", newline)
    for number in (1, 2):
        copy.write_bytes(cut)
        assert main(["mine"]) == 0
        assert copy.read_bytes() == whole
        assert Path(f"{copy}.damaged-{number}").read_bytes() == cut


@pytest.mark.parametrize("text", ["my notes", '{\n "cells": []}', '{\n "cells": [,]\n}\n'])
def test_no_other_file_is_taken_for_one_cut_short(text, lab_options):
    mine = [Path("00_first.ipynb"), Path("glossary.md")]
    for path in mine:
        path.write_text(text)
    assert main(["."]) == 0
    assert [path.read_text() for path in mine] == [text, text]


def test_a_path_that_the_console_cant_print_is_no_error(lab_options, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["уроки"]) == 0 and lab_options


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


@pytest.fixture(scope="module")
def good_stick(cache_with_model, tmp_path_factory):
    stick = tmp_path_factory.mktemp("stick")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RECO_CACHE_DIR", str(cache_with_model))
        patch.setattr(lessons, "OWN_KERNEL", {})  # or it would outlast this fixture
        assert main(["--download", str(stick)]) == 0
    yield stick
    shutil.rmtree(stick)


@pytest.fixture
def model(good_stick, own_computer):
    """The model's folder, installed from the stick, on a computer of this test's own."""
    assert not LocalEmbedder().is_downloaded()
    assert main(["--model-from", str(good_stick)]) == 0
    yield LocalEmbedder().folder
    shutil.rmtree(LocalEmbedder().folder)


def fixes(capsys):
    return [line for line in capsys.readouterr().out.splitlines() if line.startswith("FIX")]


def test_check_finds_damaged_weights_and_a_stick_mends_them(model, good_stick, monkeypatch, capsys):
    # The tests below start real kernels.
    monkeypatch.setattr("nbclient.NotebookClient.execute", lambda *_, **__: None)
    with (model / "model.bin").open("r+b") as weights:
        weights.seek(-5_000_000, os.SEEK_END)
        weights.write(bytes(4096))
    assert main(["--check"]) == 1
    [fix] = fixes(capsys)
    assert "model.bin is damaged" in fix and "reco-course --download" in fix
    assert main(["--model-from", str(good_stick / "reco-model.zip")]) == 0
    assert main(["--check"]) == 0


def test_a_bad_stick_leaves_the_installed_model_whole(model, capsys):
    def refused(words):
        assert main(["--model-from", "."]) == 1
        assert words in capsys.readouterr().err

    refused("There is no reco-model.zip")
    stick = Path("reco-model.zip")
    with zipfile.ZipFile(stick, "w") as archive:  # a sound zip file, of a model that isn't
        archive.write(model / "settings.json", f"{model.name}/settings.json")
        for name in {path.name for path in model.iterdir()} - {"settings.json"}:
            archive.writestr(f"{model.name}/{name}", "half of it")
    refused("doesn't hold the course's model")
    stick.write_bytes(stick.read_bytes().replace(b"half", b"HALF"))
    refused("is damaged")
    stick.write_bytes(stick.read_bytes()[:-200])
    refused("is damaged")
    LocalEmbedder().verify()


def test_a_failed_download_leaves_the_earlier_stick_whole(real_model, monkeypatch, capsys):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("stick").mkdir()
    Path("stick/reco-model.zip").write_text("earlier")
    monkeypatch.setattr(zipfile.ZipFile, "write", fill_the_disk)
    assert main(["--download", "stick"]) == 1
    assert "No space left" in capsys.readouterr().err
    assert [path.read_text() for path in Path("stick").iterdir()] == ["earlier"]


def test_check_on_a_new_computer_asks_only_for_the_model(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("RECO_COURSE_COMMAND", "py start.py")
    assert main(["--check"]) == 1
    [fix] = fixes(capsys)
    assert "`py start.py --download`" in fix
    assert not (tmp_path / "my-lessons").exists() and not list(tmp_path.glob(".*.check"))


def test_check_never_contacts_openai(monkeypatch, openai_server, capsys):
    for name, value in openai_server.env.items():
        monkeypatch.setenv(name, value)
    assert main(["--check"]) == 0
    assert "You are ready." in capsys.readouterr().out
    assert not openai_server.requests


def test_check_reports_every_fault_at_once(capsys):
    Path("jupyterlab.py").write_text("import a_missing_package")  # the kernel looks here first
    Path("RECO_CACHE_DIR").touch()
    first, second, *_ = lessons.copy_lessons(Path("my-lessons"))
    first.write_bytes(first.read_bytes()[:8192])
    second.write_text("<<<<<<< a merge")
    assert main(["--check"]) == 1
    copies, cache, jupyter, embedder = fixes(capsys)
    assert f"{first.name}, {second.name}" in copies and "Cache: can't write" in cache
    assert "Jupyter: ModuleNotFoundError" in jupyter and "Embedder" in embedder

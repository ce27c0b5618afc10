import json

import pytest
from build_lessons import Refused, build, read_source

WIDGET_LESSON = """
# %%
import os, ipywidgets
from IPython.display import display
display(ipywidgets.IntSlider()._repr_mimebundle_() | {"text/html": "snapshot"}, raw=True)
open("stray.txt", "w").close()

# %%
print(os.environ.get("RECO_EMBEDDER"), os.environ.get("OPENAI_API_KEY"))
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    (tmp_path / "source").mkdir()

    def write(text):
        path = tmp_path / "source" / "01_trial.py"
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_a_build_keeps_snapshots_sees_no_key_and_repeats_exactly(source, tmp_path, monkeypatch):
    monkeypatch.setenv("RECO_EMBEDDER", "openai")
    monkeypatch.setenv("OPENAI_API_KEY", "not-for-builds")
    text = build(source(WIDGET_LESSON)).read_text(encoding="utf-8")
    widget, printed = (cell["outputs"][0] for cell in json.loads(text)["cells"])
    assert set(widget["data"]) == {"text/html", "text/plain"}
    assert printed["text"] == ["None None\n"]
    assert not list(tmp_path.rglob("stray.txt"))
    assert build(source(WIDGET_LESSON)).read_text(encoding="utf-8") == text


@pytest.mark.parametrize(
    ("code", "reason"), [("1 / 0", "ZeroDivisionError"), ("import os\nos.getcwd()", "local path")]
)
def test_an_error_or_a_local_path_is_not_saved(source, tmp_path, code, reason):
    with pytest.raises(Refused, match=reason):
        build(source(f"# %%\n{code}\n"))
    assert not list(tmp_path.glob("*.ipynb"))


def test_ids_are_unique_and_survive_a_new_cell(source):
    before = [cell.id for cell in read_source(source("# %%\nx\n\n# %%\nx\n")).cells]
    after = [cell.id for cell in read_source(source("# %%\ny\n\n# %%\nx\n\n# %%\nx\n")).cells]
    assert after[1:] == before and len(set(after)) == 3

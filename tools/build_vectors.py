"""Rebuild data/vectors.npz: the default model's vectors for the catalog and the lessons' texts.

python tools/build_vectors.py

Each lesson runs in a fresh kernel that records what it embeds. Then every preset of its controls
is tried, since a learner who is offline will try them too. The released lessons run as well,
because learners keep their copies of them.
"""

import json
import os
import sys
import tarfile
import tempfile
from pathlib import Path

import ipywidgets
import nbformat
import numpy as np
from build_lessons import Refused, execute, read_source

from reco_helpers import embeddings
from reco_helpers.course.lessons import OWN_KERNEL
from reco_helpers.embeddings import LocalEmbedder, shipped
from reco_helpers.embeddings.cache import keys_of
from reco_helpers.embeddings.passages import cut_at, long_texts_ends
from reco_helpers.files import load_catalog
from reco_helpers.paths import NOTEBOOKS
from reco_helpers.support.writing import replacing

RELEASED = NOTEBOOKS.parent / "tests" / "released.tar.xz"
_controls: list[ipywidgets.Widget] = []


def record(log: str) -> None:
    """In a lesson's kernel: note in the file `log` each text given to the default model."""
    embed_texts, identity = embeddings.embed_texts, LocalEmbedder().identity

    def recording(embedder, texts, name_of=None):
        texts = texts if isinstance(texts, str) else list(texts)
        embedded = embed_texts(embedder, texts, name_of)
        if getattr(embedder, "identity", None) == identity:
            with Path(log).open("a", encoding="utf-8") as file:
                file.writelines(f"{json.dumps(text)}\n" for text in texts)
        return embedded

    for name, module in list(sys.modules.items()):  # each importer holds its own reference
        if name.startswith("reco_helpers") and vars(module).get("embed_texts") is embed_texts:
            module.embed_texts = recording
    ipywidgets.Widget.on_widget_constructed(_controls.append)


def try_presets() -> None:
    """In a lesson's kernel: pick each option of each menu, and press each button."""
    for control in list(_controls):
        if isinstance(control, ipywidgets.Button):
            control.click()
        elif isinstance(control, ipywidgets.Combobox):
            for option in control.options:
                control.value = option
        elif control.has_trait("options") and not isinstance(control.index, tuple):
            for index in range(len(control.options)):
                control.index = index


def unpack_released(folder: Path) -> list[Path]:
    """Write the released lessons' sources and reference in a folder, and return the lessons."""
    with tarfile.open(RELEASED) as archive:
        for file in filter(tarfile.TarInfo.isfile, archive):
            (folder / Path(file.name).name).write_bytes(archive.extractfile(file).read())
    return sorted(folder.glob("*.py"))


def save(texts: list[str], file: Path) -> None:
    """Embed `texts` with the default model itself, never from the old file or a cache."""
    model, by_key = LocalEmbedder(), dict(zip(keys_of(texts), texts, strict=True))
    ends = long_texts_ends(by_key, model.sizes, model.size_limit())
    passages = sorted(
        {each for key, text in by_key.items() for each in cut_at(text, ends.get(key))}
    )
    with replacing(file) as draft, draft.open("wb") as opened:
        np.savez_compressed(
            opened,
            identity=model.identity,
            texts=passages,
            vectors=model.embed_some(passages),
            ends=json.dumps({key.hex(): each for key, each in ends.items()}),
        )


def texts_of(source: Path) -> set[str]:
    notebook = read_source(source)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, ".embedded")
        log.touch()
        start = (
            f"import sys as _sys; _sys.path.append({str(Path(__file__).resolve().parent)!r})\n"
            f"import build_vectors as _tool; _tool.record({str(log)!r})"
        )
        notebook.cells.insert(0, nbformat.v4.new_code_cell(start))
        notebook.cells.append(nbformat.v4.new_code_cell("_tool.try_presets()"))
        execute(notebook, folder)
        return set(map(json.loads, log.read_text(encoding="utf-8").splitlines()))


def main() -> int:
    os.environ.update(OWN_KERNEL)
    LocalEmbedder().download()
    texts = set(load_catalog().texts())
    with tempfile.TemporaryDirectory(prefix="released-") as released:
        for source in [*sorted(NOTEBOOKS.glob("source/*.py")), *unpack_released(Path(released))]:
            try:
                found = texts_of(source)
            except Refused as reason:
                print(f"Nothing saved, because {source} failed: {reason}", file=sys.stderr)
                return 1
            print(f"{source.parent.name}/{source.name}: {len(found - texts)} more texts")
            texts |= found
    save(sorted(texts), shipped.FILE)
    print(f"Saved {len(texts)} vectors in {shipped.FILE.name}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

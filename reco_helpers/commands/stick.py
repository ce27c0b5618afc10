"""Handing the local model round on a USB stick, for a room with no network."""

import shutil
import tempfile
import zipfile
from pathlib import Path

from reco_helpers.embeddings import LocalEmbedder
from reco_helpers.embeddings.local.settings import CONVERTED_FILES

# One zip file, since its checksums catch a stick that was pulled out too early.
ARCHIVE = "reco-model.zip"


def download(stick: Path | None) -> None:
    model = LocalEmbedder().download()
    print("The model is on this computer: your own texts now work with no network.")
    if stick is not None:
        stick.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(stick / ARCHIVE, "w", strict_timestamps=False) as archive:
            for path in sorted(model.rglob("*")):
                archive.write(path, path.relative_to(model.parent))
        print(f"Wrote {stick / ARCHIVE}. To install it: reco-course --model-from FOLDER")


def install(stick: Path) -> None:
    source = stick if stick.is_file() else stick / ARCHIVE
    remedy = "Make it with `reco-course --download FOLDER`, from this version of the course."
    if not source.is_file():
        raise FileNotFoundError(f"There is no {ARCHIVE} in {stick}. {remedy}")
    model = LocalEmbedder().folder
    model.parent.mkdir(parents=True, exist_ok=True)
    # Unpacked aside and then renamed, so that half a model is never taken for a whole one.
    with tempfile.TemporaryDirectory(dir=model.parent) as aside:
        try:
            with zipfile.ZipFile(source) as archive:
                archive.extractall(aside)
        except zipfile.BadZipFile as error:
            raise ValueError(f"{source} is damaged ({error}). {remedy}") from None
        unpacked = Path(aside, model.name)
        if not all((unpacked / name).is_file() for name in CONVERTED_FILES):
            raise ValueError(f"{source} doesn't hold the model that this course uses. {remedy}")
        shutil.rmtree(model, ignore_errors=True)
        unpacked.rename(model)
    print("The model is installed: your own texts now work with no network.")

"""Handing the local model round on a USB stick, for a room with no network."""

import shutil
import tempfile
import zipfile
from pathlib import Path

from reco_helpers.embeddings import EmbeddingError, LocalEmbedder
from reco_helpers.embeddings.local.settings import CONVERTED_FILES
from reco_helpers.support.command_names import course_command
from reco_helpers.support.writing import replacing

# One zip file, since its checksums catch a stick that was pulled out too early.
ARCHIVE = "reco-model.zip"


def download(stick: Path | None) -> None:
    """Fetch the model, or mend a damaged one, and copy it to the stick if there is one."""
    model = LocalEmbedder().download()
    print("The model is on this computer: your own texts now work with no network.")
    if stick is not None:
        stick.mkdir(parents=True, exist_ok=True)
        with (
            replacing(stick / ARCHIVE) as draft,
            zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive,
        ):
            for name in CONVERTED_FILES:
                archive.write(model / name, f"{model.name}/{name}")
        print(f"Wrote {stick / ARCHIVE}. To install it: {course_command()} --model-from STICK")


def install(stick: Path) -> None:
    """Install the stick's model. A damaged one leaves this computer as it was."""
    source = stick if stick.is_file() else stick / ARCHIVE
    remedy = f"Make one with `{course_command()} --download STICK`, on a connected computer."
    if not source.is_file():
        raise FileNotFoundError(f"There is no {ARCHIVE} in {stick}. {remedy}")
    embedder = LocalEmbedder()
    model = embedder.folder
    model.parent.mkdir(parents=True, exist_ok=True)
    # Unpacked aside and then renamed, so that half a model is never taken for a whole one.
    with tempfile.TemporaryDirectory(dir=model.parent) as aside:
        try:
            with zipfile.ZipFile(source) as archive:
                archive.extractall(aside)
        except zipfile.BadZipFile as error:
            raise ValueError(f"{source} is damaged ({error}). {remedy}") from None
        unpacked = Path(aside, model.name)
        try:
            embedder.verify(unpacked)
        except EmbeddingError:
            raise ValueError(f"{source} doesn't hold the course's model, whole. {remedy}") from None
        shutil.rmtree(model, ignore_errors=True)
        unpacked.rename(model)
    print("The model is installed: your own texts now work with no network.")

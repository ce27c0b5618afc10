"""The default embedder: a small multilingual model that runs on this computer."""

import re
import shutil
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, final

from reco_helpers.embeddings.embed import BuiltInEmbedder
from reco_helpers.embeddings.local import sources
from reco_helpers.embeddings.local.checksums import FIRST_RELEASE, damaged_file
from reco_helpers.embeddings.local.running import encoder_for, import_runtime
from reco_helpers.embeddings.local.settings import CONVERTED_FILES, DamagedFile, Settings
from reco_helpers.embeddings.local.sources import DEFAULT_MODEL, PINNED
from reco_helpers.embeddings.types import EmbeddingError, NameOf
from reco_helpers.paths import cache_folder
from reco_helpers.support.command_names import course_command
from reco_helpers.support.vectors import Floats, unit_rows

if TYPE_CHECKING:
    from reco_helpers.embeddings.local.encoder import Encoder


@final
class LocalEmbedder(BuiltInEmbedder):
    """Embeds on this computer. The model is fetched once, when a text is new.

    `model` is a name on the Hugging Face hub, or the folder of a sentence-transformers model
    (BERT or XLM-RoBERTa). `revision` is a commit, a tag or a branch on the hub. A branch stays
    at the commit that it had when it was downloaded. `precision="int8"` computes with 8-bit whole
    numbers: that is quicker for many texts, and its slightly different vectors are cached apart.
    """

    batch_bytes = 100_000  # some seconds of work, so that the progress bar keeps moving

    def __init__(
        self,
        model: str | Path = DEFAULT_MODEL,
        revision: str | None = None,
        *,
        precision: str = "float32",
    ) -> None:
        self.model = str(model)
        self._source = sources.local_folder(model) if model not in PINNED else None
        if self._source and revision:
            raise ValueError(f"revision is for a model on the hub, but {self.model} is a folder.")
        self.revision = revision or PINNED.get(self.model, "main")
        if precision not in ("float32", "int8"):
            raise ValueError(f"precision must be 'float32' or 'int8', but got {precision!r}.")
        self.precision = precision

    def __repr__(self) -> str:
        usual = self.revision == PINNED.get(self.model, "main")
        revision = "" if usual else f", revision={self.revision!r}"
        precision = "" if self.precision == "float32" else f", precision={self.precision!r}"
        return f"LocalEmbedder({self.model!r}{revision}{precision})"

    @property
    def identity(self) -> str:
        """All that decides the vectors: the model's commit or files, and the precision."""
        return self._version() + ("" if self.precision == "float32" else f":{self.precision}")

    @property
    def folder(self) -> Path:
        """Where the converted model is kept. A copy of it is all that another computer needs."""
        if self._source:
            name = f"folder-{sources.digest(self._source)}"
        else:
            revision = self.revision[:12] if sources.is_commit(self.revision) else self.revision
            name = re.sub(r"[^\w.-]", "--", f"{self.model}-{revision}")
        return cache_folder() / "models" / name

    def is_downloaded(self) -> bool:
        """Whether the model's files are on this computer. `verify` also reads them."""
        folder = self.folder
        return all((folder / name).is_file() for name in CONVERTED_FILES)

    def verify(self, folder: Path | None = None) -> None:
        """Raise an `EmbeddingError` if the model, or its copy in `folder`, is not whole."""
        folder = folder or self.folder
        if fault := self._fault(folder):
            command = f"`{course_command()} --download`" if self.model == DEFAULT_MODEL else ""
            raise EmbeddingError(
                f"The model in {folder} can't be used: {fault}. Get it again with "
                f"{command or f'{self!r}.download()'}, or copy that folder from another computer."
            )

    def download(self) -> Path:
        """Fetch and convert the model, unless it is there and whole, and return its folder."""
        folder = self.folder
        if self._fault(folder):
            from filelock import FileLock

            try:
                folder.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(f"{folder}.lock"):  # a second kernel waits, then finds it done
                    if self._fault(folder):
                        self._install(folder)
            except OSError as error:
                raise EmbeddingError(
                    f"Can't save the model in {folder} ({error}). Check the disk's space and the "
                    "folder's rights, or set RECO_CACHE_DIR to another folder."
                ) from None
        return folder

    def embed_some(self, texts: list[str], name_of: NameOf = "text {}".format) -> Floats:
        return unit_rows(self._encoder().encode(texts), len(texts), name_of)

    def sizes(self, texts: list[str]) -> list[int]:
        return self._encoder().count_tokens(texts)

    def size_limit(self) -> int:
        return self._encoder().token_limit

    def _version(self) -> str:
        """Which weights these are, whatever the precision that they run in."""
        if self._source:
            return f"local:sha256:{sources.digest(self._source)}"
        return f"local:{self.model}@{self._commit}"

    @cached_property
    def _commit(self) -> str:
        if sources.is_commit(self.revision):
            return self.revision
        if settings := Settings.load(self.folder):
            return settings.identity.rpartition("@")[2]
        return sources.ask_commit(self.model, self.revision, self.folder)

    def _fault(self, folder: Path) -> str | None:
        """What is wrong with the converted model, if anything."""
        if missing := [name for name in CONVERTED_FILES if not (folder / name).is_file()]:
            return f"{missing[0]} is missing"
        settings = Settings.load(folder)
        if settings is None or settings.identity != self._version():
            return "settings.json is damaged, or is another model's"
        if self._source and not settings.checksums:
            return "it was converted without checksums"
        name = damaged_file(folder, settings.checksums or FIRST_RELEASE.get(self.revision, {}))
        return name and f"{name} is damaged"

    def _install(self, folder: Path) -> None:
        """Build the model beside its place, then rename it, so that it is whole or absent."""
        from reco_helpers.support.progress import say

        import_runtime()  # before a long download, not after
        work = Path(f"{folder}.partial")  # kept after an interruption, so that a download resumes
        try:
            source = self._source or sources.fetch(self.model, self._commit, work / "hub", folder)
            say("Converting the model for this computer, which is done only once...")
            from reco_helpers.embeddings.local.convert import convert

            shutil.rmtree(work / "converted", ignore_errors=True)
            convert(source, work / "converted", self.model, self._version())
        except DamagedFile:
            shutil.rmtree(work, ignore_errors=True)  # or the next try would meet the same file
            raise
        shutil.rmtree(folder, ignore_errors=True)  # a damaged model, or half a copy
        (work / "converted").rename(folder)
        shutil.rmtree(work, ignore_errors=True)

    def _encoder(self) -> "Encoder":
        return encoder_for(self.folder, self.identity, self.precision, self._check)

    def _check(self) -> None:
        """No vector of a damaged model may reach the cache. Only a folder is mended unasked."""
        if self._source or not self.is_downloaded():
            self.download()
        else:
            self.verify()

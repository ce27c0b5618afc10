"""The default embedder: a small multilingual model that runs on this computer."""

import re
import shutil
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, final

from reco_helpers.embeddings.embed import BaseEmbedder
from reco_helpers.embeddings.local import sources
from reco_helpers.embeddings.local.settings import CONVERTED_FILES, Settings
from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.paths import cache_folder
from reco_helpers.support.vectors import Floats

if TYPE_CHECKING:
    from reco_helpers.embeddings.local.encoder import Encoder

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"
PINNED = {
    DEFAULT_MODEL: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}


@final
class LocalEmbedder(BaseEmbedder):
    """Embeds on this computer. The model is fetched once, when a text is new.

    `model` is a name on the Hugging Face hub, or the folder of a sentence-transformers model
    (BERT or XLM-RoBERTa). `revision` is a commit, a tag or a branch on the hub. A branch stays
    at the commit that it had when it was downloaded.
    """

    def __init__(self, model: str | Path = DEFAULT_MODEL, revision: str | None = None) -> None:
        self.model = str(model)
        self._source = sources.local_folder(model) if model not in PINNED else None
        if self._source and revision:
            raise ValueError(f"revision is for a model on the hub, but {self.model} is a folder.")
        self.revision = revision or PINNED.get(self.model, "main")

    def __repr__(self) -> str:
        usual = self.revision == PINNED.get(self.model, "main")
        return f"LocalEmbedder({self.model!r}{'' if usual else f', revision={self.revision!r}'})"

    @property
    def identity(self) -> str:
        """All that decides the vectors: the model and its commit, or the content of its files."""
        if self._source:
            return f"local:sha256:{sources.digest(self._source)}"
        return f"local:{self.model}@{self._commit}"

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
        """Whether new texts can be embedded with no network."""
        folder = self.folder
        return all((folder / name).is_file() for name in CONVERTED_FILES)

    def download(self) -> Path:
        """Fetch and convert the model, unless that is done already, and return its folder."""
        if not self.is_downloaded():
            from filelock import FileLock

            folder = self.folder
            try:
                folder.parent.mkdir(parents=True, exist_ok=True)
                with FileLock(f"{folder}.lock"):  # a second kernel waits, then finds it done
                    if not self.is_downloaded():
                        self._install(folder)
            except OSError as error:
                raise EmbeddingError(
                    f"Can't save the model in {folder} ({error}). Check the disk's space and the "
                    "folder's rights, or set RECO_CACHE_DIR to another folder."
                ) from None
        return self.folder

    def embed_some(self, texts: list[str]) -> Floats:
        return self._encoder().encode(texts)

    def sizes(self, texts: list[str]) -> list[int]:
        return self._encoder().count_tokens(texts)

    def size_limit(self) -> int:
        return self._encoder().token_limit

    @cached_property
    def _commit(self) -> str:
        if sources.is_commit(self.revision):
            return self.revision
        if self.is_downloaded():
            return Settings.load(self.folder).identity.rpartition("@")[2]
        return sources.ask_commit(self.model, self.revision, self.folder)

    def _install(self, folder: Path) -> None:
        """Build the model beside its place, then rename it, so that it is whole or absent."""
        work = Path(f"{folder}.partial")
        source = self._source or sources.fetch(self.model, self._commit, work / "hub", folder)
        from reco_helpers.embeddings.local.convert import convert

        shutil.rmtree(work / "converted", ignore_errors=True)
        convert(source, work / "converted", self.model, self.identity)
        shutil.rmtree(folder, ignore_errors=True)  # what an interrupted copy left
        (work / "converted").rename(folder)
        shutil.rmtree(work, ignore_errors=True)

    def _encoder(self) -> "Encoder":
        return _load(self.download(), self.identity)


@lru_cache(maxsize=2)  # every LocalEmbedder() of a notebook shares one copy in memory
def _load(folder: Path, identity: str) -> "Encoder":
    from reco_helpers.embeddings.local.encoder import Encoder

    return Encoder(folder, identity)

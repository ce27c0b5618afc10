"""Where a model's original files come from: the Hugging Face hub, or a folder."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from reco_helpers.embeddings.local.settings import LARGE_FILES, SMALL_FILES, read_settings
from reco_helpers.embeddings.types import EmbeddingError

_CONNECT_SECONDS = 10


def is_commit(revision: str) -> bool:
    return re.fullmatch(r"[0-9a-f]{40}", revision) is not None


def local_folder(model: str | Path) -> Path | None:
    """The folder that `model` names, or None if it is a name on the hub."""
    if model and (path := Path(model).expanduser()).is_dir():
        return path.resolve()
    if isinstance(model, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
        return None
    raise ValueError(
        f"model must be a name on the Hugging Face hub, like 'owner/name', or a folder that "
        f"exists, but got {str(model)!r}."
    )


def digest(folder: Path) -> str:
    """A digest of the files that decide the vectors. They are read again only when they change."""
    stats = {name: (folder / name).stat() for name in _present(folder)}
    return _digest(
        folder, tuple((name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats.items())
    )


def _present(folder: Path) -> list[str]:
    return [name for name in (*SMALL_FILES, *LARGE_FILES) if (folder / name).is_file()]


@lru_cache(maxsize=16)
def _digest(folder: Path, stamps: tuple[tuple[str, int, int, int], ...]) -> str:
    whole = hashlib.sha256()
    for name, *_ in stamps:
        with (folder / name).open("rb") as file:
            whole.update(name.encode() + hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest()[:32]


def ask_commit(model: str, revision: str, home: Path) -> str:
    """The commit that a revision points to. One request, with no retry, so it fails quickly."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    with _explained(model, revision, home):
        url = hf_hub_url(model, "config.json", revision=revision)
        commit = get_hf_file_metadata(url, timeout=_CONNECT_SECONDS).commit_hash
        if not commit:
            raise ConnectionError("the reply didn't come from the hub")
        return commit


def fetch(model: str, commit: str, into: Path, home: Path) -> Path:
    """Download a model. Its settings come first, so that an unfit model costs no large file."""
    from huggingface_hub import hf_hub_download, list_repo_files

    from reco_helpers.support.progress import DownloadBar

    ask_commit(model, commit, home)  # with no network, a download would retry for a long while
    with _explained(model, commit, home):
        offered = list_repo_files(model, revision=commit)

    def download(names: tuple[str, ...]) -> None:
        # Some files are optional, and the others are asked for by name when they are read.
        for name in filter(offered.__contains__, names):
            with _explained(model, commit, home):
                hf_hub_download(
                    model, name, revision=commit, local_dir=into, tqdm_class=DownloadBar
                )

    download(SMALL_FILES)
    read_settings(into, model, identity="")
    download(LARGE_FILES)
    return into


@contextmanager
def _explained(model: str, revision: str, home: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub client lets through the errors of its own dependencies
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
            raise  # the disk's fault, not the network's
        if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
            raise EmbeddingError(
                f"The Hugging Face hub has no model {model!r} at revision {revision!r}, or refuses "
                "access to it. Check the name and the revision, and HF_TOKEN for a private model."
            ) from None
        raise EmbeddingError(
            f"A new text needs the model {model}, and the Hugging Face hub can't be reached "
            f"({type(error).__name__}). Go online, with HF_HUB_OFFLINE unset, and try again, or "
            f"copy the model's folder from another computer to {home}"
        ) from None

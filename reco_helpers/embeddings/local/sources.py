"""Where a model's original files come from: the Hugging Face hub, or a folder."""

import errno
import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from reco_helpers.embeddings.local.settings import LARGE_FILES, SMALL_FILES, read_settings
from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.support.command_names import course_command

DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"
_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
PINNED = {
    DEFAULT_MODEL: "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
    _MINILM: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
_CONNECT_SECONDS = 10
_DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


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
    present = [name for name in (*SMALL_FILES, *LARGE_FILES) if (folder / name).is_file()]
    stats = {name: (folder / name).stat() for name in present}
    return _digest(
        folder, tuple((name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in stats.items())
    )


@lru_cache(maxsize=16)
def _digest(folder: Path, stamps: tuple[tuple[str, int, int, int], ...]) -> str:
    whole = hashlib.sha256()
    for name, *_ in stamps:
        whole.update(name.encode() + _sha256(folder / name))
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
    ask_commit(model, commit, home)  # with no network, a download would retry for a long while
    with _explained(model, commit, home):
        for name in SMALL_FILES:
            _download(model, commit, name, into)
    read_settings(into, model, identity="")
    with _explained(model, commit, home):
        for name in LARGE_FILES:
            _download(model, commit, name, into)
    return into


def _download(model: str, commit: str, name: str, into: Path) -> None:
    """Fetch one file, if the model has it. One that is needed is asked for when it is read."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    from reco_helpers.support.progress import DownloadBar

    try:  # file by file, because the client's listing of a model's files has no time limit
        url = hf_hub_url(model, name, revision=commit)
        etag = get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT).etag or ""
    except Exception as error:
        if _status(error) == 404:
            return
        raise
    hf_hub_download(model, name, revision=commit, local_dir=into, tqdm_class=DownloadBar)
    # The hub's tag for a file of weights is its SHA-256.
    if name == "model.safetensors" and len(etag) == 64 and _sha256(into / name).hex() != etag:
        (into / name).unlink()
        raise ConnectionError(f"{name} arrived damaged")


def _sha256(file: Path) -> bytes:
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").digest()


def _status(error: Exception) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


@contextmanager
def _explained(model: str, revision: str, home: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the hub client lets through the errors of its own dependencies
        if (
            isinstance(error, OSError)
            and error.filename
            or getattr(error, "errno", 0) in _DISK_FULL
        ):
            raise  # the disk's fault, not the network's
        status = _status(error)
        # A pinned model is known to be there, so its refusal comes from a proxy or a firewall.
        if status in (401, 403, 404) and PINNED.get(model) != revision:
            raise EmbeddingError(
                f"The Hugging Face hub has no model {model!r} at revision {revision!r}, or it or a "
                "proxy refuses access. Check the name and the revision, and HF_TOKEN for a private "
                f"model, or copy the model's folder from another computer to {home}"
            ) from None
        cause = str(error) if type(error) is ConnectionError else type(error).__name__
        stick = f"install it from a USB stick with `{course_command()} --model-from FOLDER`, or "
        raise EmbeddingError(
            f"A new text needs the model {model}, and the Hugging Face hub can't be reached "
            f"({f'HTTP {status}' if status else cause}). Go online, with HF_HUB_OFFLINE unset, and "
            f"try again. With no way online, {stick if model == DEFAULT_MODEL else ''}copy the "
            f"model's folder from another computer to {home}"
        ) from None

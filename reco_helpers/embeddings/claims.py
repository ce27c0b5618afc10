"""Let kernels tell one another what they are embedding, so that only one pays for each text.

A claim is a file that lists some texts' keys, beside a lock that its kernel holds. The system
frees a lock when its kernel dies, so a crash never leaves the others waiting.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from reco_helpers.embeddings.cache import VectorCache, keys_of
from reco_helpers.embeddings.model import Model

_PATIENCE_SECONDS = 600  # after which a kernel is taken to be stuck, and its claim is dropped


@contextmanager
def claiming(model: Model, cache: VectorCache, keys: list[bytes]) -> Iterator[None]:
    """Wait for any kernel that is embedding one of these texts, then claim them for the block."""
    with ExitStack() as stack:
        if cache.identity is not None and len(keys) > 1:  # a lone query isn't worth the delay
            # With the class, so that a function which wraps an embedder doesn't wait for itself.
            [name] = keys_of([f"{type(model).__name__} {cache.identity}"])
            claim = cache.path.parent / "claims" / f"{name.hex()}-{uuid4().hex}.keys"
            with cache.explained():
                _take(claim, {key.hex() for key in keys}, stack)
        yield


def _take(claim: Path, keys: set[str], stack: ExitStack) -> None:
    from filelock import FileLock, Timeout

    from reco_helpers.support.progress import say

    claim.parent.mkdir(exist_ok=True)
    stack.callback(_remove, claim)
    stack.enter_context(FileLock(claim.with_suffix(".lock")))
    while True:
        with FileLock(claim.parent / "turn.lock"):  # so that two can't both find the way clear
            if (rival := _rival(claim, keys)) is None:
                # A plain write will do for a note that lasts seconds and is read under this lock.
                claim.write_text(" ".join(keys), encoding="ascii")
                return
        say("Waiting for another program, which is embedding the same texts...")
        with suppress(Timeout), FileLock(rival.with_suffix(".lock"), timeout=_PATIENCE_SECONDS):
            pass
        rival.unlink(missing_ok=True)
        _remove(rival)


def _rival(claim: Path, keys: set[str]) -> Path | None:
    """Another claim, for the same embedder, on any of these keys."""
    for other in claim.parent.glob(f"{claim.name.partition('-')[0]}-*.keys"):
        with suppress(FileNotFoundError):  # its kernel has just finished
            if not keys.isdisjoint(other.read_text(encoding="latin-1").split()):
                return other
    return None


def _remove(claim: Path) -> None:
    for file in (claim, claim.with_suffix(".lock")):
        with suppress(OSError):  # Windows won't remove a file that another kernel has open
            file.unlink()

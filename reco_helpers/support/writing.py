"""The one way to write a file: whole, or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a temporary path to write to, and move it to `path` once the block has ended well.

    After a full disk or an interruption, the earlier file is still whole, and nothing is left over.
    """
    target = Path(path).expanduser().resolve()  # a link keeps pointing at the file
    # In the same folder, since only a move within one disk is all or nothing.
    draft = target.with_name(f".{uuid4().hex[:12]}.part")
    try:
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # some disks only now say that they are full
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, str(draft)):
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: str | Path, text: str) -> None:
    """Write `text` as it is, in UTF-8 and with the same line endings on every system."""
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")

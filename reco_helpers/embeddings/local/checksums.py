"""Tell a whole model from a damaged one, which may load all the same and give wrong vectors."""

import json
import mmap
import zlib
from pathlib import Path

CHECKED_FILES = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json")
# Release 0.1 saved no checksums. These are those of what it made of the pinned models, by commit.
FIRST_RELEASE = {
    "d6cffd338414d6a1c1f5decfad5fec62eebc90d5": {
        "model.bin": 1442109290,
        "tokenizer.json": 451025615,
    },
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42": {
        "model.bin": 1359368624,
        "tokenizer.json": 2517089800,
    },
}


def damaged_file(folder: Path, checksums: dict[str, int]) -> str | None:
    """The first file that fails its checksum or, having none, isn't even whole JSON."""
    for name in CHECKED_FILES:
        if name in checksums:
            if checksum(folder / name) != checksums[name]:
                return name
        elif name.endswith(".json"):
            try:
                json.loads((folder / name).read_bytes())
            except ValueError:
                return name
    return None


def checksum(file: Path) -> int:
    """CRC-32, as in zip files. It is quick enough to check the model each time that it loads."""
    if not file.stat().st_size:
        return 0  # an empty file can't be mapped
    with file.open("rb") as opened, mmap.mmap(opened.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return zlib.crc32(data)

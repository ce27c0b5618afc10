"""A text file's bytes -> UTF-8, or a question where its letters can't be known."""

import codecs
import re
from itertools import islice

_BLOCK = 4096
_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_FRENCH_AND_ENGLISH = "àâçéèêëîïôùûüœÀÂÇÉÈÊÎÔŒ’‘“”«»–—…•€£°²©®™\xa0".encode("cp1252")
# In a long text with few odd letters, chardet takes these two for Windows-1252.
_LOOKALIKES = {
    "iso8859-15": re.compile(rb"\xa4|\xbc[ui]|\xbd[ui]"),  # "¤" for "€", or "c½ur" for "cœur"
    "cp850": re.compile(rb"\x82(?<=[A-Za-z].)"),  # "caf‚" for "café"
}


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """Raises UnicodeDecodeError, here or when the result is read, on a byte that doesn't fit."""
    encoding = codecs.lookup(encoding or _detected(data)).name
    if encoding not in ("ascii", "utf-8", "utf-8-sig"):
        data = data.decode(encoding).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _detected(data: bytes) -> str:
    import chardet

    # chardet is shown the parts with accents, since the first may lie megabytes in.
    blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
    sample = b"".join(islice((b for b in blocks if not b.isascii()), 9)) or data[:_BLOCK]
    # With every encoding to choose from, it takes "It’s" or "20 °C" for a far rarer one.
    familiar = sample.translate(None, _FRENCH_AND_ENGLISH).isascii()
    found = chardet.detect(
        sample,
        max_bytes=_BLOCK if familiar else 8 * _BLOCK,
        include_encodings=_USUAL if familiar else None,
        compat_names=False,
        prefer_superset=True,
    )["encoding"]
    if found is None:
        raise ValueError(
            "The file isn't CSV, TSV, Excel, Parquet, JSON or JSON Lines. Unpack it if it is "
            "an archive, or read it with pandas and pass the DataFrame."
        )
    if found.startswith(("utf-8", "utf-16", "utf-32")):
        return found
    if sample.isascii() or _is_partly_utf8(data):
        return "utf-8"  # if a byte doesn't fit, reading the file will say where it is
    _check_western(data, found)
    return "cp1252"


def _is_partly_utf8(data: bytes) -> bool:
    """Whether Windows-1252 would give "CrÃ¨me". A few of its own bytes are UTF-8 by chance."""
    if data.decode("utf-8", "ignore").isascii():
        return False
    from ftfy.badness import is_bad

    return is_bad(data.decode("cp1252", "replace"))


def _check_western(data: bytes, found: str) -> None:
    """chardet often mistakes one old encoding for another, so we ask before we follow it."""
    if found == "cp1252":
        found = next((name for name, sign in _LOOKALIKES.items() if sign.search(data)), found)
    suggested, western = data.decode(found, "replace"), data.decode("cp1252", "replace")
    if suggested == western:
        return
    at = next(n for n, (a, b) in enumerate(zip(suggested, western, strict=False)) if a != b)
    near = slice(max(0, at - 25), at + 25)
    raise ValueError(
        f"The file isn't UTF-8, and its letters can be read in several ways. Pass "
        f"encoding={found!r} if {suggested[near]!r} is right, or encoding='cp1252' if "
        f"{western[near]!r} is. If neither is, save the file again as UTF-8."
    )

"""A text file's bytes -> UTF-8, or a question where its letters can't be known."""

import codecs
from itertools import islice

_BLOCK = 4096
# With no other accents to go on, chardet takes these for letters of far rarer encodings.
_COMMON_SIGNS = "’£€éàùŒ".encode("cp1252")


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """Raises UnicodeDecodeError, here or when the result is read, on a byte that doesn't fit."""
    encoding = codecs.lookup(encoding or _detected(data)).name
    if encoding not in ("ascii", "utf-8", "utf-8-sig"):
        data = data.decode(encoding).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _detected(data: bytes) -> str:
    """chardet is right about Unicode and Windows-1252. Its other answers are only suggestions."""
    import chardet

    # It is shown the parts with accents, since the first may lie megabytes in.
    blocks = (data[start : start + _BLOCK] for start in range(0, len(data), _BLOCK))
    sample = b"".join(islice((b for b in blocks if not b.isascii()), 9)) or data[:_BLOCK]
    guess = chardet.detect(sample, max_bytes=8 * _BLOCK, compat_names=False, prefer_superset=True)
    if (found := guess["encoding"]) is None:
        raise ValueError(
            "The file isn't CSV, TSV, Excel, Parquet, JSON or JSON Lines. Unpack it if it is "
            "an archive, or read it with pandas and pass the DataFrame."
        )
    if found.startswith(("utf-8", "utf-16", "utf-32")):
        return found
    if sample.isascii():
        return "utf-8"
    western = data.decode("cp1252", "replace")
    if any(sign in western for sign in ("Ã", "Â", "Å", "Ð", "â€")):  # if not, spare ftfy's time
        from ftfy.badness import is_bad

        if is_bad(western):  # "CrÃ¨me": this is UTF-8 with a stray byte, which reading will locate
            return "utf-8"
    suggested = data.decode(found, "replace")
    if suggested == western or data.translate(None, _COMMON_SIGNS).isascii():
        return "cp1252"
    at = next(n for n, (a, b) in enumerate(zip(suggested, western, strict=False)) if a != b)
    near = slice(max(0, at - 25), at + 25)
    raise ValueError(
        f"The file isn't UTF-8, and its letters can be read in several ways. Pass "
        f"encoding={found!r} if {suggested[near]!r} is right, or encoding='cp1252' if "
        f"{western[near]!r} is. If neither is, save the file again as UTF-8."
    )

"""A text file's bytes -> UTF-8, or a question where its letters can't be known."""

import codecs
import re

_BLOCK = 4096
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# Any bytes can be read as Windows-1252, so that reading is trusted only for what western European
# languages write: no "Ã¨" or "c½ur", and no word made of accents alone.
_LETTERS = "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýÿœšžßµÀÁÂÄÅÆÇÈÉÊËÍÎÏÑÓÔÖØÙÚÛÜŒŠ"
_PUNCTUATION = "’‘“”«»–—…•·€£§°²©®™ºª×\xa0"
_SIGNS = "¿¡½¼¾³¹±÷‰†¥¢‹›„"
_UNLIKELY = re.compile(
    rf"""[^\0-\x7f] (?:                                   # a character outside ASCII that is
        (?<![{_LETTERS}{_PUNCTUATION}{_SIGNS}])           # none of those,
      | (?<=[ÂÅâð]) [{_PUNCTUATION}{_SIGNS}]              # or the start of one in UTF-8,
      | (?<=[^\W\dm][{_SIGNS}]) | (?<=[¼½]) [a-z]         # or a sign inside a word,
      | (?<=[{_LETTERS}]) [{_LETTERS}]{{3}}               # or the first of four accents
    )""",
    re.VERBOSE,
)


def as_utf8(data: bytes, encoding: str | None) -> bytes:
    """Raises UnicodeDecodeError, here or when the result is read, on a byte that doesn't fit."""
    name = codecs.lookup(encoding or _detected(data)).name
    if name == "cp1252" and encoding is None:
        _refuse_unlikely(data)
    if name not in ("ascii", "utf-8", "utf-8-sig"):
        data = data.decode(name).encode()
    return data.removeprefix(codecs.BOM_UTF8)


def _detected(data: bytes) -> str:
    import chardet

    # chardet is shown the first accents, which may lie megabytes in.
    starts = range(0, len(data), _BLOCK)
    start = next((at for at in starts if not data[at : at + _BLOCK].isascii()), 0)
    sample = data[start : start + 3 * _BLOCK]
    found = chardet.detect(
        sample, max_bytes=2 * _BLOCK, include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise ValueError(
            "The file isn't CSV, TSV, Excel, Parquet, JSON or JSON Lines. Unpack it if it is "
            "an archive, or read it with pandas and pass the DataFrame."
        )
    return found["encoding"]


def _refuse_unlikely(data: bytes) -> None:
    text = data.decode("cp1252", "replace")
    if odd := _UNLIKELY.search(text):
        at = len(data.decode(errors="replace").partition("\ufffd")[0].encode())
        line = data.count(b"\n", 0, at) + 1
        raise ValueError(
            f"The file isn't all UTF-8: see the byte 0x{data[at : at + 1].hex()} in line {line}, "
            f"and as Windows-1252 it reads {text[max(0, odd.start() - 25) : odd.end() + 25]!r}. "
            "If that is right, pass encoding='cp1252'. If not, correct that byte, or pass the "
            "file's encoding, such as encoding='mac-roman', 'iso8859-15', 'cp850' or 'cp1251'."
        )

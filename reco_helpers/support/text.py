"""Text as people type it when they look for something."""

import re
from unicodedata import normalize

_ACCENT = re.compile("[\u0300-\u036f]")
_TYPOGRAPHY = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "‘": "'", "ʼ": "'"})


def fold(text: str) -> str:
    """In lower case, with no accents or ligatures, and with straight apostrophes.

    >>> fold("L’Été du cœur")
    "l'ete du coeur"
    """
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", normalize("NFKD", text)).casefold().translate(_TYPOGRAPHY)

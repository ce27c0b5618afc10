"""From a text to the terms that keyword search matches (lesson 9)."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import chain, pairwise

import regex
import snowballstemmer

from reco_helpers.signals.languages import STOP_WORDS, language_of
from reco_helpers.support.text import fold

# In scripts that put no space between words, each character stands for a word, and the pairs of
# neighbours then match the real words. Elsewhere, a word includes its vowel signs, as in Hindi.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WORD = regex.compile(
    rf"(?V1){_UNSPACED}[\p{{M}}ー]*|[[\p{{L}}\p{{N}}\p{{M}}]--{_UNSPACED}]+(?:\+\+|#)?"  # C++, C#
)
_APOSTROPHES = re.compile(
    r"\b(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’ʼ]"  # l'été
    r"|\b\w+n['’ʼ]t\b|['’ʼ](?:s|re|ve|ll|d|m)\b"  # don't, Go's, we're
)
# People leave accents out, so they must make no difference. But the French stemmer needs them on
# some endings, and those we can put back.
_FRENCH_ENDINGS = {"ee": "ée", "ite": "ité", "iere": "ière", "ierement": "ièrement"}
_FRENCH_ENDING = re.compile(f"({'|'.join(_FRENCH_ENDINGS)})$")


def terms(text: str, language: str | None = None) -> list[str]:
    """The stems of a text's words, then each pair of neighbouring stems.

    Case, accents, elisions, endings and stop words make no difference. `language` is a name such
    as "english". Without it, a text is taken as French unless its stop words say otherwise.

    >>> terms("L'entraînement des Réseaux")
    ['entrain', 'reseau', 'entrain reseau']
    >>> terms("How to write tests")
    ['write', 'test', 'write test']
    """
    stems_of = _remembered_stems(language or language_of(text))
    stems = list(chain.from_iterable(map(stems_of, text.split())))
    return [*stems, *map(" ".join, pairwise(stems))]


@cache
def _remembered_stems(language: str) -> Callable[[str], list[str]]:
    return lru_cache(maxsize=200_000)(partial(_stems, language))


def _stems(language: str, piece: str) -> list[str]:
    """The stems in what stands between two spaces, such as "l'auto-encodeur,"."""
    words = _WORD.findall(_APOSTROPHES.sub(" ", unicodedata.normalize("NFKC", piece).lower()))
    return [_stem(language, word) for word in words if word not in STOP_WORDS[language]]


@lru_cache(maxsize=200_000)
def _stem(language: str, word: str) -> str:
    stem = snowballstemmer.stemmer(language).stemWord  # quick to make, unsafe to share by threads
    if language == "french":
        word = _FRENCH_ENDING.sub(lambda end: _FRENCH_ENDINGS[end[0]], _singular(fold(word)))
        return fold(stem(word))
    if language == "english":
        return _singular(stem(fold(word)))
    return fold(stem(word if language == "russian" else fold(word)))  # й isn't an accented и


def _singular(word: str) -> str:
    """The stemmers alone would keep "photos" from "photo", and "GPUs" from "GPU"."""
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word

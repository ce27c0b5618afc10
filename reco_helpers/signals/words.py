"""From French text to the terms that keyword search matches."""

import re
from functools import lru_cache
from itertools import pairwise

import Stemmer

from reco_helpers.support.text import fold

_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")  # keeps C++ and C# apart from C
_ELISION = re.compile(r"\b(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu)['’ʼ]")
_STOP_WORDS = frozenset(
    """a au aux avec ce ces cet cette comme comment dans de des du elle elles en est et il ils je
    la le les leur leurs mais ne nos notre nous on ont ou par pas plus pour quand que quel quelle
    quelles quels qui quoi sa se ses si son sont sur un une vos votre vous y""".split()  # noqa: SIM905
)


def terms(text: str) -> list[str]:
    """The stems of a text's words, then each pair of neighbouring stems.

    Case, accents, elisions, plurals and little words make no difference.

    >>> terms("L'entraînement des Réseaux")
    ['entrain', 'reseau', 'entrain reseau']
    """
    plain = _ELISION.sub(" ", fold(text))
    stems = [_stem(word) for word in _WORD.findall(plain) if word not in _STOP_WORDS]
    return [*stems, *map(" ".join, pairwise(stems))]


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]  # the stemmer alone keeps "photos" from "photo", and "APIs" from "API"
    # A stemmer is quick to make, and unsafe to share between threads.
    return str(Stemmer.Stemmer("french", 0).stemWord(word))

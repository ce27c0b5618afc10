"""A text that is too long for the model: split it into passages, and average their vectors."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from zlib import crc32

import numpy as np

from reco_helpers.embeddings.types import Ends
from reco_helpers.support.vectors import Floats

Sizes = Callable[[list[str]], list[int]]  # how long the model finds each text, in tokens or bytes
Piece = tuple[str, int]  # a stretch of text, and its size

OPENING = 1 / 3  # docs/quality.md says how it was chosen

# Where a passage may end, best first: after a paragraph, a line, a sentence, a word, a character.
_BREAKS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (r"\n\s*\n", r"\n", r"[.!?]\s+|[。！？।]", r"\s+|[，、；]", r".")
]


def pool(passages: Sequence[str], vectors: Floats) -> Floats:
    """One vector for a whole text: the mean of its passages' vectors, weighted by their lengths.

    The opening tends to state the subject, so it gets a share of its own on top.
    """
    lengths = np.array([len(passage) for passage in passages], float)
    whole = np.average(vectors, axis=0, weights=lengths)
    return np.asarray(OPENING * vectors[0] + (1 - OPENING) * whole)


def cut_at(text: str, ends: Sequence[int] | None) -> list[str]:
    """The passages that end at these characters, trimmed. With no ends, the text as it is."""
    if ends is None:
        return [text]
    passages = (text[start:end].strip() for start, end in pairwise([0, *ends]))
    return [passage for passage in passages if passage]


def long_texts_ends(texts: dict[bytes, str], sizes: Sizes, limit: int) -> Ends:
    """For each text whose size is above `limit`, where to cut it so that every passage fits."""
    ends = {}
    for (key, text), size in zip(texts.items(), sizes(list(texts.values())), strict=True):
        if size > limit:
            passages = [passage for passage, _ in _split(text, sizes, limit, _BREAKS, True)]
            ends[key] = list(accumulate(map(len, _halve_too_long(passages, sizes, limit))))
    return ends


def _split(
    text: str, sizes: Sizes, limit: int, breaks: list[re.Pattern[str]], opening: bool
) -> list[Piece]:
    """Cut at the best kind of break, cut finer whatever is still too long, then join what fits."""
    ends = sorted({0, *(found.end() for found in breaks[0].finditer(text)), len(text)})
    parts = [text[start:end] for start, end in pairwise(ends)]
    pieces: list[Piece] = []
    for part, size in zip(parts, sizes(parts), strict=True):
        if size > limit and breaks[1:]:
            pieces += _split(part, sizes, limit, breaks[1:], opening and not pieces)
        else:
            pieces.append((part, size))
    return _join(pieces, limit, opening)


def _join(pieces: list[Piece], limit: int, opening: bool) -> list[Piece]:
    """Join neighbouring pieces wherever they fit together.

    If passages were filled from left to right, one added paragraph would move the end of every
    later passage, and they would all be embedded again. So the joints are tried in an order that
    depends on the words next to them, and an edit only disturbs its own neighbourhood. The text's
    opening is the exception: it is filled first, so that the title isn't left on its own.
    """
    text = "".join(part for part, _ in pieces)
    offset = [0, *accumulate(len(part) for part, _ in pieces)]
    size_before = [0, *accumulate(size for _, size in pieces)]

    def turn(joint: int) -> int:
        if opening and size_before[joint + 1] <= limit:
            return -1
        return crc32(text[offset[joint] : offset[joint] + 24].encode())

    # Joint j lies just before piece j. Each one knows the nearest joints that are still open.
    previous = {joint: joint - 1 for joint in range(1, len(pieces) + 1)}
    following = {joint: joint + 1 for joint in range(len(pieces))}
    for joint in sorted(range(1, len(pieces)), key=turn):
        start, end = previous[joint], following[joint]
        if size_before[end] - size_before[start] <= limit:
            following[start], previous[end] = end, start
            del following[joint]
    return [
        (text[offset[start] : offset[end]], size_before[end] - size_before[start])
        for start, end in following.items()
    ]


def _halve_too_long(passages: list[str], sizes: Sizes, limit: int) -> list[str]:
    """Once in a while, two pieces make more tokens together than they did apart."""
    fitting = []
    for passage, size in zip(passages, sizes([each.strip() for each in passages]), strict=True):
        if size <= limit or len(passage) == 1:
            fitting.append(passage)
        else:
            middle = len(passage) // 2
            fitting += _halve_too_long([passage[:middle], passage[middle:]], sizes, limit)
    return fitting

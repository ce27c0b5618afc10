"""Finds articles by words of their titles, and names them so that no two look alike."""

from collections import defaultdict
from heapq import nsmallest
from os.path import commonprefix

from reco_helpers.data.catalog import Catalog
from reco_helpers.support.tables import one_line
from reco_helpers.support.text import fold


def shorten(title: str, width: int) -> str:
    """A title on one line. A long one loses its middle, since a series differs at the end."""
    title = one_line(title, len(title))
    end = width // 3
    return title if len(title) <= width else f"{one_line(title, width - end)}{title[-end:]}"


def caption(catalog: Catalog, article_id: str, width: int) -> str:
    """An article's id, and at most `width` characters of its title."""
    [title] = catalog.labels([catalog.row(article_id)])
    return f"{article_id} · {shorten(title, width)}"


class TitleSearch:
    """Looks through a catalog's ids and titles, whatever the case, accents and order of words."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._titles = [fold(title) for title in catalog.labels()]
        same_title = defaultdict[str, list[int]](list)
        for row, title in enumerate(self._titles):
            same_title[title].append(row)
        self._details: dict[int, str] = {}
        for rows in same_title.values():
            if len(rows) > 1:
                self._details.update(zip(rows, _differences(catalog, rows), strict=True))
        self._searched = [
            f"{title} {fold(article_id)}{fold(self._details.get(row, ''))}"
            for row, (title, article_id) in enumerate(zip(self._titles, catalog.ids, strict=True))
        ]

    def find(self, typed: str, most: int) -> tuple[dict[str, str], int]:
        """The best `most` matches, as a caption for each id; and the number of all the matches."""
        words, ids = fold(typed).split(), self._catalog.ids
        phrase, typed = " ".join(words), typed.strip()
        rows = list(range(len(ids)))
        for word in words:
            rows = [row for row in rows if word in self._searched[row]]

        def rank(row: int) -> tuple[bool, ...]:
            """The very id comes first, then the very title, then titles with the whole phrase."""
            return ids[row] != typed, self._titles[row] != phrase, phrase not in self._titles[row]

        captions = {
            ids[row]: caption(self._catalog, ids[row], 200) + self._details.get(row, "")
            for row in nsmallest(most, rows, key=rank)
        }
        return captions, len(rows)


def _differences(catalog: Catalog, rows: list[int]) -> list[str]:
    """What tells apart articles with one title: two columns, and where their texts diverge."""
    columns = [catalog.cells(name, rows) for name in catalog.field_names]
    differing = [cells for cells in columns if len(set(cells)) > 1][:2]
    texts = catalog.cells("text", rows)
    start = commonprefix(texts).rfind(" ") + 1
    openings = [("…" if start else "") + text[start : start + 200] for text in texts]
    return [
        "".join(f" · {one_line(fact, 60)}" for fact in facts if fact)
        for facts in zip(*differing, openings, strict=True)
    ]

"""Which article a web address leads to, for a log's reads and for the links between posts."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote

import numpy as np

from reco_helpers.data.catalog import Catalog
from reco_helpers.data.column import Column
from reco_helpers.support.text import fold
from reco_helpers.support.vectors import Rows

Path = tuple[str, ...]

URL_COLUMNS = ("url", "permalink", "link", "lien", "href", "uri")
DATED_NAME = re.compile(r"(\d{4}-\d\d?-\d\d?)[-_](.+)")
_ALIASES, _CATEGORIES = ("aliases", "redirect_from"), ("categories", "category")
# The usual first steps on the way to a post, and steps that lead to a list of posts instead.
_TO_POSTS = frozenset({"blog", "post", "posts", "article", "articles", "billet", "billets"})
_TO_LISTS = re.compile(r"tags?|categor(y|ies?)|(author|auteur|topic)s?|series|page|search")
_PARTS = re.compile(r"(?:(?:https?:)?//([^/?#]*))?([^?#]*)\??([^#]*)#?(.*)", re.I | re.S)
_BARE_HOST = re.compile(r"([\w.-]+\.[a-z]{2,}|localhost|\d+(\.\d+){3})(:\d+)?/")
_FILE_ENDING = re.compile(r"(/_?index)?(\.(html?|php|mdx?|markdown))?/*$")


class Address(NamedTuple):
    host: str
    path: Path
    query: str
    anchor: str


def parse(address: str) -> Address:
    """An address's parts, without the differences that lead to the same page.

    >>> parse("https://www.example.org/Blog/%C3%A9t%C3%A9/index.html?from=rss#top")
    Address(host='example.org', path=('blog', 'ete'), query='from=rss', anchor='top')
    """
    host, path, query, anchor = _PARTS.findall(address.strip())[0]
    path = _FILE_ENDING.sub("", "/" + fold(unquote(path)).replace(" ", "-"), count=1)
    steps = tuple(filter(None, path.split("/")))
    return Address(host.lower().removeprefix("www."), steps, query, anchor)


def urls_in(columns: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """Each article's address, or "": from a column with a usual name, or else from its id."""
    for usual in URL_COLUMNS:
        for name, cells in columns.items():
            # A "link" that only some articles have is more likely their source than their address.
            if name.lower() == usual and (usual == "url" or all(cells)):
                return cells
    return [each if each.startswith(("/", "http:", "https:")) else "" for each in columns["id"]]


def rows_of(catalog: Catalog, names: Sequence[str]) -> Rows:
    """The row of each name, taken as an id or else as an address, and -1 where there is none."""
    rows = np.array([catalog.row(name) if name in catalog else -1 for name in names], np.intp)
    unknown = np.flatnonzero(rows < 0).tolist()
    others = [i for i in unknown if "/" in names[i] or names[i].endswith(".html")]
    if others:
        # Analytics tools often write "example.org/blog/...", with no "https://".
        spelled = ("//" * bool(_BARE_HOST.match(names[i])) + names[i] for i in others)
        rows[others] = Addresses(catalog.columns).rows(list(map(parse, spelled)))
    return rows


class Match(NamedTuple):
    """An article whose path ends an address, and the steps before it that nothing explains."""

    row: int
    prefix: Path


class Addresses:
    """Finds articles by their `url`, or else by the slug that their id or their title gives."""

    def __init__(self, columns: Mapping[str, Sequence[str]]) -> None:
        self._columns = {name.lower(): cells for name, cells in columns.items()} | dict(columns)
        lists = self._columns.keys() & {*_CATEGORIES, *_ALIASES}
        self._lists = {name: Column(name, self._columns[name]).listed for name in lists}
        ids = columns["id"]
        self.urls = {row: parse(url) for row, url in enumerate(urls_in(columns)) if url}
        # A query is usually noise, but on some sites it names the page, as in "/?p=12".
        uses = Counter(url.path for url in self.urls.values())
        shared = (url for url in self.urls.values() if uses[url.path] > 1 or not url.path)
        keys = {key for url in shared for key, _ in parse_qsl(url.query)}
        self._naming_keys = {key for key in keys if not key.startswith("utm_")}
        self._rows_ending: dict[Path, list[int]] = defaultdict(list)
        for row in range(len(ids)):
            for ending in self._endings(row):
                self._rows_ending[ending].append(row)
        taken = set(self._rows_ending)
        for row in set(range(len(ids))) - self.urls.keys():  # some sites make slugs from titles
            for slug in _slugs(self._cell("title", row)):
                if "-" in slug and (slug,) not in taken:
                    self._rows_ending[(slug,)].append(row)

    def rows(self, addresses: Sequence[Address], folders: Collection[str] = ()) -> list[int]:
        """The row for each address, or -1. `folders` are steps known to lead to the articles.

        A post's file doesn't say where the site serves it. "/news/tomates" is the post "tomates"
        if "/news/" leads to more posts than any other prefix does. "/shop/tomates" then isn't.
        """
        steps = {step for address in addresses for step in address.path[:2]}
        matches = [self.match(address, spelled_out=steps) for address in addresses]
        reach = Counter(match.prefix for match in set(matches) if match)
        (main, most), (_, next_most) = [*reach.most_common(2), ((), 0), ((), 0)][:2]
        main = main if most > max(next_most, 1) else ()
        usual = _TO_POSTS.union(folders)

        def is_sure(match: Match) -> bool:
            if match.row in self.urls:  # its url may lack only the folder that holds the site
                return match.prefix in ((), () if self.urls[match.row].host else main)
            return match.prefix == main or usual.issuperset(match.prefix)

        return [match.row if match and is_sure(match) else -1 for match in matches]

    def match(
        self, address: Address, lang: str = "", spelled_out: Collection[str] = ()
    ) -> Match | None:
        """The one article that explains most of an address, if there is one.

        Among translations, `lang` is preferred. A language that is `spelled_out` in other
        addresses, as in "/en/...", isn't the one that this address leaves unsaid.
        """
        path = self._path(address)
        said = {*path, address.host.partition(".")[0]}
        ranked: dict[tuple[int, ...], dict[int, Match]] = defaultdict(dict)
        for start in range(len(path) or 1):
            for row in self._rows_ending.get(path[start:], ()):
                its_lang, url = self._cell("lang", row).lower(), self.urls.get(row)
                folders, name = self._place(row)
                known = {*folders, its_lang, *self._filed_under(row)}
                extra = [step for step in path[:start] if url or step not in known]
                # Months and days are no part of a prefix: a time zone can shift them by one.
                prefix = tuple(step for step in extra if not re.fullmatch(r"\d\d?", step))
                if any(map(_TO_LISTS.fullmatch, prefix)):
                    continue
                doubts = (
                    len(extra),
                    bool(url and (url.host, url.anchor) != (address.host, address.anchor)),
                    bool(url and url.host != address.host),
                    bool(lang) and its_lang != lang.lower(),
                    not url and not said.issuperset(folders),
                    not url and its_lang in spelled_out,
                    not url and name not in _slugs(name) and name not in path,  # "c++" at "/c/"
                )
                ranked[doubts][row] = Match(row, prefix)
        best = list(ranked[min(ranked)].values()) if ranked else []
        return best[0] if len(best) == 1 else None

    def _cell(self, name: str, row: int) -> str:
        return self._columns[name][row] if name in self._columns else ""

    def _items(self, row: int, names: Sequence[str]) -> list[str]:
        return [item for name in names if name in self._lists for item in self._lists[name][row]]

    def _path(self, address: Address) -> Path:
        pairs = parse_qsl(address.query) if self._naming_keys else []
        return address.path + tuple(f"?{k}={v}" for k, v in sorted(pairs) if k in self._naming_keys)

    def _place(self, row: int) -> tuple[Path, str]:
        """An id's folders and its last step. The "fr" of "post.fr" counts as a folder."""
        *folders, name = parse(quote(self._cell("id", row))).path or ("",)  # "c#" has no anchor
        folders = [folder.removeprefix("_") for folder in folders]  # Jekyll's "_docs" is "/docs"
        stem, _, suffix = name.rpartition(".")
        if stem and suffix == self._cell("lang", row).lower():
            return (*folders, suffix), stem
        return tuple(folders), name

    def _filed_under(self, row: int) -> set[str]:
        """The steps that a permalink may take from the front matter: the date, the categories."""
        categories = map(_slugs, self._items(row, _CATEGORIES))
        return set(self._cell("date", row)[:10].split("-")).union(*categories)

    def _endings(self, row: int) -> set[Path]:
        endings = {parse(old).path for old in self._items(row, _ALIASES)} - {()}
        if row in self.urls:
            return endings | {self._path(self.urls[row])}
        folders, name = self._place(row)
        undated = DATED_NAME.sub(r"\2", name)
        slugs = {name, undated, *_slugs(undated)}
        # A bare number is too weak a clue: "/photos/12" isn't the twelfth article.
        endings |= {(slug,) for slug in slugs if slug and not slug.isdigit()}
        given = quote(self._cell("id", row)), self._cell("slug", row)
        return endings | {parse(each).path for each in given} - {(), (name,)}


def _slugs(text: str) -> set[str]:
    """Jekyll turns "L'été" into "l-ete", where Hugo drops the punctuation."""
    spellings = text, re.sub(r"[^\w\s-]", "", text)
    return {"-".join(re.findall(r"[^\W_]+", fold(each))) for each in spellings}

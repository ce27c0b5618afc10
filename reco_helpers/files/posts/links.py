"""The targets of posts' links -> the posts that they lead to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from reco_helpers.data.addresses import URL_COLUMNS, Address, Addresses, parse
from reco_helpers.files.posts.names import Name
from reco_helpers.files.posts.site import Site

# The marks of Cecil and of template tags, of Zola and Docusaurus, and Pelican's "{filename}".
_NAMES_A_POST = re.compile(r"page:|@(?:site)?/|%7Bfilename%7D")
_SCHEME = re.compile(r"[a-z][a-z+.-]*:", re.I)
_SOURCE_FILE = re.compile(r"[^?#]*\.(mdx?|markdown)(#.*)?")


class Links:
    """Follows links among the pages of one folder."""

    def __init__(
        self, columns: Mapping[str, Sequence[str]], names: Sequence[Name], folder: Path, site: Site
    ) -> None:
        self._names, self._langs, self._folder = names, columns["lang"], folder
        self._by_url = Addresses(columns)
        no_urls = {name: c for name, c in columns.items() if name.lower() not in URL_COLUMNS}
        self._by_name = Addresses(no_urls)
        self._row_of_file = {parse(str(name.path)).path: row for row, name in enumerate(names)}
        self._above = {*parse("/".join((*site.steps_to_folder, folder.name))).path, "_posts"}
        self._host = site.host

    def follow(self, targets: Sequence[Sequence[str]]) -> list[list[int]]:
        """For each page's targets, the rows that they lead to, with -1 for anywhere else."""
        found = [[self._first_look(to, row) for to in each] for row, each in enumerate(targets)]
        addresses = {to for each in found for to in each if isinstance(to, Address)}
        hosts = {"", self._host, *self._own_hosts(addresses)}
        own = [address for address in addresses if address.host in hosts]
        row_of = dict(zip(own, self._rows(own), strict=True))
        return [[to if isinstance(to, int) else row_of.get(to, -1) for to in e] for e in found]

    def _first_look(self, target: str, row: int) -> int | Address:
        """The row that a target names, or else its address, to be judged with all the others."""
        name = self._names[row]
        if mark := _NAMES_A_POST.match(target):
            path = target[mark.end() :]
            beside = posixpath.join(name.path.parent, path)
            return self._named([path] if path.startswith("/") else [beside, path], row)
        address = parse(target)
        if address.host or target.startswith("/"):
            return address
        if _SCHEME.match(target) or not address.path:
            return -1
        beside = posixpath.join(name.path.parent, target)
        if _SOURCE_FILE.fullmatch(target):
            file = Path(posixpath.normpath(f"{self._folder.as_posix()}/{beside}"))
            if not file.is_relative_to(self._folder):
                return -1
            # Docusaurus also looks for the file from the top of the folder.
            paths = (parse(file.relative_to(self._folder).as_posix()).path, address.path)
            return next((self._row_of_file[p] for p in paths if p in self._row_of_file), -1)
        # Most sites serve "ail.md" at "ail/", from where its neighbours are one step up.
        below = posixpath.join(name.id.removesuffix(name.lang_suffix), target)
        tries = [beside, below] if name.path.suffix == ".html" else [below, beside]
        named = self._named(tries, row)
        return named if named >= 0 else parse(target.lstrip("./"))

    def _named(self, paths: list[str], row: int) -> int:
        """The first of these paths that is a page's, if possible in the language of `row`."""
        for path in paths:
            address = parse(re.sub(r"/index(?=\.[\w-]+\.md)", "", posixpath.normpath(path)))
            match = self._by_name.match(address, self._langs[row])
            if match and {*self._above, ".."}.issuperset(match.prefix):
                return match.row
        return -1

    def _rows(self, addresses: Sequence[Address]) -> list[int]:
        by_url, by_name = (a.rows(addresses, self._above) for a in (self._by_url, self._by_name))
        return [first if first >= 0 else last for first, last in zip(by_url, by_name, strict=True)]

    def _own_hosts(self, addresses: Collection[Address]) -> set[str]:
        """The site's hosts, past and present: under them, most addresses like a post's are one.

        Another site has a page that shares a post's name now and then, but not as a rule.
        """
        by_host: dict[str, list[Address]] = defaultdict(list)
        for address in {Address(each.host, each.path, "", "") for each in addresses if each.path}:
            by_host[address.host].append(address)
        urls = {url.path for url in self._by_url.urls.values() if len(url.path) > 1}
        hosts = {url.host for url in self._by_url.urls.values()}
        for host, its in by_host.items():
            hits = {a.path: row for a, row in zip(its, self._rows(its), strict=True) if row >= 0}
            shapes = set(map(_shape, hits))
            alike = sum(_shape(address.path) in shapes for address in its)
            is_enough = len(set(hits.values())) > 1 or (urls & hits.keys() and not self._host)
            if is_enough and len(hits) >= max(0.75 * alike, 0.1 * len(its)):
                hosts.add(host)
        return hosts


def _shape(path: tuple[str, ...]) -> tuple[int, str]:
    return len(path), path[0] if len(path) > 1 else ""

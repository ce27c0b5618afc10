"""Reads every page of a folder, and keeps those that are published posts."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import pandas as pd

from reco_helpers.data.cells import as_text
from reco_helpers.files.posts.links import Links
from reco_helpers.files.posts.names import name_files
from reco_helpers.files.posts.page import Page, read_page
from reco_helpers.files.posts.published import DRAFT, INDEX, PART, REDIRECT, SUFFIXES
from reco_helpers.files.posts.site import Site
from reco_helpers.support.arguments import warn
from reco_helpers.support.tables import counted

# Posts in these formats aren't read, but their owner must be told so.
_UNREAD = (".rst", ".adoc", ".asciidoc", ".org", ".textile", ".qmd", ".rmd", ".mdoc", ".ipynb")
MOST_PAGES = 100_000
# At the top of a site, these hold its templates, its tools and the pages built from it.
_NOT_CONTENT = {
    "hugo": "archetypes assets layouts public resources static templates themes",
    "jekyll": "_includes _layouts _site public themes vendor",
    "mkdocs": "overrides site venv",
    "other": "_includes _site build dist public",
}


def read_posts(folder: str | Path) -> pd.DataFrame:
    """The published posts in `folder` and below it, in the order of their ids, as cells of text.

    The columns are `id`, `title`, `text`, those of the front matter, `url` and `lang` if any post
    has one, and `links`. A warning counts the pages that were left out, such as drafts.
    """
    folder = Path(folder).expanduser().resolve()
    site = Site(folder)
    names = name_files(_files(folder, site), site.lang)
    pages = sorted((read_page(folder, name, site) for name in names), key=lambda page: page.name.id)
    _settle_bundles(pages, site)
    _fill_in_language(pages, site.lang)
    posts = [page for page in pages if not page.left_out]
    _check(posts, folder, _left_out(pages))
    columns = _columns(posts)
    for name in ("url", "lang"):
        if not any(columns[name]):
            del columns[name]
    return pd.DataFrame(columns | {"links": _links(pages, folder, site)}, dtype=object)


def _files(folder: Path, site: Site) -> list[PurePosixPath]:
    found = []
    for path in _walk(folder, site, seen=set()):
        found.append(PurePosixPath(path.relative_to(folder).as_posix()))
        if len(found) > MOST_PAGES:
            raise ValueError(f"{folder} has over {MOST_PAGES:,} pages. Name the posts' own folder.")
    # "ail.Rmd" isn't missed if the "ail.md" that was made from it lies beside it.
    read = {path for path in found if path.suffix.lower() in SUFFIXES}
    stems = {path.with_suffix("") for path in read}
    return sorted(path for path in found if path in read or path.with_suffix("") not in stems)


def _walk(folder: Path, site: Site, seen: set[Path]) -> Iterator[Path]:
    seen.add(folder.resolve())  # a link to a folder above would never end
    at_the_top = _NOT_CONTENT.get(site.generator, "") if folder == site.root else ""
    skipped = {"node_modules", *at_the_top.split()}
    for entry in sorted(os.scandir(folder), key=lambda entry: (entry.is_symlink(), entry.name)):
        if entry.name.startswith((".", "#", "~")) or entry.name in skipped:
            continue
        if entry.is_dir() and Path(entry).resolve() not in seen:
            yield from _walk(Path(entry), site, seen)
        elif entry.name.lower().endswith(SUFFIXES + _UNREAD) and entry.is_file():
            yield Path(entry)


def _settle_bundles(pages: Sequence[Page], site: Site) -> None:
    """An "index.md" is either a post, with its parts beside it, or the front page of a section."""
    below: dict[PurePosixPath, list[Page]] = defaultdict(list)
    for page in pages:
        for folder in page.name.path.parents:
            if page.name.stem != "index" or folder != page.name.path.parent:
                below[folder].append(page)
    like_hugo = site.generator == "hugo" or any(page.name.stem == "_index" for page in pages)
    for index in (page for page in pages if page.name.stem == "index"):
        folder = index.name.path.parent
        others = below[folder]
        bare = [page for page in others if not page.has_settings]
        like_a_post = "date" in index.cells or (index.has_settings and bare == others)
        if not folder.name:
            index.left_out, parts = index.left_out or INDEX, []
        elif like_hugo or index.left_out == DRAFT:
            parts = others
        elif like_a_post and site.generator != "mkdocs":
            parts = bare
        else:
            is_alone = all(page.left_out for page in others)
            index.left_out, parts = index.left_out or ("" if is_alone else INDEX), []
        for page in parts:
            page.left_out = page.left_out or PART


def _fill_in_language(pages: Sequence[Page], main: str) -> None:
    """On a site in several languages, the posts that name none are in its main one."""
    named = {page.cells["lang"] for page in pages if not page.left_out} - {""}
    if main not in named:  # the configuration may say "en-us" where the posts say "en"
        main = next((lang for lang in sorted(named) if lang[:2] == main[:2]), main)
    for page in pages if named else ():
        page.cells["lang"] = page.cells["lang"] or main


def _left_out(pages: Sequence[Page]) -> str:
    """For example, "1 draft (ail.md), 2 redirects (old.md, ...)"."""
    files: dict[str, list[PurePosixPath]] = defaultdict(list)
    for page in pages:
        if page.left_out:
            files[page.left_out].append(page.name.path)
    return ", ".join(
        f"{counted(len(paths), reason).replace('indexs', 'indexes')} "
        f"({paths[0]}{', ...' * (len(paths) > 1)})"
        for reason, paths in sorted(files.items())
    )


def _check(posts: Sequence[Page], folder: Path, left_out: str) -> None:
    if not posts:
        why = f"Left out {left_out}." if left_out else "It has no Markdown, MDX or HTML file."
        raise ValueError(f"Found no published post in {folder}. {why}")
    for first, second in zip(posts, posts[1:], strict=False):
        if first.name.id == second.name.id:
            raise ValueError(
                f"{first.name.path} and {second.name.path} would both have the id "
                f"{first.name.id!r}. Rename one of them, or move it out of {folder}."
            )
    if left_out:
        warn(f"Read {counted(len(posts), 'post')}, and left out {left_out}.")


def _columns(pages: Sequence[Page]) -> dict[str, list[str]]:
    names = dict.fromkeys(["id", "title", "text", *(n for page in pages for n in page.cells)])
    return {name: [page.cells.get(name, "") for page in pages] for name in [*names, "url", "lang"]}


def _links(pages: Sequence[Page], folder: Path, site: Site) -> list[str]:
    """Each post's cell of links. A link to a redirect counts for the post that it leads to."""
    # Drafts take part, so that a link to one isn't taken for a link to a post of the same name.
    links = Links(_columns(pages), [page.name for page in pages], folder, site)
    rows = links.follow([page.targets for page in pages])

    def destination(row: int, hops: int = 5) -> int:
        if row >= 0 and pages[row].left_out == REDIRECT and hops:
            return destination(rows[row][0], hops - 1)
        return -1 if row < 0 or pages[row].left_out else row

    return [
        as_text([pages[to].name.id for to in sorted(set(map(destination, rows[row])) - {-1, row})])
        for row, page in enumerate(pages)
        if not page.left_out
    ]

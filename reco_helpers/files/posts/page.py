"""One file -> its cells, its links, and the reason to leave it out, if there is one."""

import re
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from unicodedata import normalize

from reco_helpers.data.cells import as_text
from reco_helpers.files.posts.body import as_html, read_body
from reco_helpers.files.posts.front_matter import Settings, lowered, naming, split_front_matter
from reco_helpers.files.posts.names import Name
from reco_helpers.files.posts.published import (
    HIDDEN,
    INDEX,
    PART,
    REDIRECT,
    REDIRECTS,
    UNPUBLISHED,
    reason_in_path,
    reason_in_settings,
)
from reco_helpers.files.posts.site import Site

MOST_BYTES = 20 * 10**6
_LOOP = re.compile(r"\{[{%]-?\s*(?:range|for)\s")
_ENTITY = re.compile(r"&#?\w+;")
_OURS = ("id", "text", "links")
_ANY_CASE = ("title", "date", "tags", "categories", "slug", "aliases", "url", "lang", *_OURS)


@dataclass
class Page:
    name: Name
    cells: dict[str, str]
    left_out: str = ""
    targets: list[str] = field(default_factory=list)
    has_settings: bool = False


def read_page(folder: Path, name: Name, site: Site) -> Page:
    file = folder / name.path
    if reason := reason_in_path(name.path, site) or (HIDDEN if site.excludes(file) else ""):
        return Page(name, {"id": name.id, "lang": name.lang}, reason)  # it may well be broken
    inherited = site.inherited(file, name)
    with naming(file):
        if file.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is over {MOST_BYTES // 10**6} MB, the limit for a post.")
        own, source = split_front_matter(normalize("NFC", file.read_text("utf-8-sig")))
        head, html = as_html(source, file.suffix.lower())
        cells = _cells(head | own, name, as_text(inherited.get("lang")), site)
    settings = inherited | head | lowered(own) | {"date": cells.get("date")}
    reason = reason_in_settings(settings, site.builds_future)
    if reason == REDIRECT:
        targets = [as_text(settings[key]) for key in REDIRECTS if settings.get(key)]
        return Page(name, cells, reason, targets)
    body = read_body(html, _ENTITY.sub(lambda entity: unescape(entity[0]), cells.get("title", "")))
    cells |= {"title": body.title or name.as_title, "text": body.text}
    if site.needs_dated_names and "_posts" in file.parts and not name.date:
        reason = reason or UNPUBLISHED
    elif not (own or head) and file.suffix.startswith(".htm") and "<h1" not in html.lower():
        reason = reason or PART
    elif "date" not in cells and _only_lists_posts(source, body.text):
        reason = reason or INDEX
    elif not body.title and not body.text:
        reason = reason or "empty page"
    return Page(name, cells, reason, body.targets, bool(own or head))


def _only_lists_posts(source: str, text: str) -> bool:
    """Whether a page is a template's loop and little else. A loop shown as code isn't one."""
    return len(text) < 200 and bool(_LOOP.search(source)) and not _LOOP.search(text)


def _cells(settings: Settings, name: Name, inherited_lang: str, site: Site) -> dict[str, str]:
    cells = {"id": name.id}
    for key, value in settings.items():
        key = key.lower() if key.lower() in _ANY_CASE else key
        if key == "date" and isinstance(value, dict):
            value = value.get("created")  # Material for MkDocs
        if key in ("tags", "categories") and isinstance(value, str) and "," not in value:
            value = value.split() if site.generator == "jekyll" else value
        cells[f"{key} (original)" if key in _OURS else key] = as_text(value)
    zola_path = cells.get("path", "") if site.generator == "hugo" else ""
    url = cells.get("url") or cells.get("permalink") or zola_path
    # A pattern, such as "/:year/:title/", isn't an address yet.
    cells["url"] = "" if "/:" in f"/{url}" or "{" in url else url
    said = cells.get("lang") or name.lang or cells.get("locale") or inherited_lang
    cells["lang"] = said.lower().replace("_", "-")
    if date := cells.get("date") or name.date:
        cells["date"] = date
    return cells

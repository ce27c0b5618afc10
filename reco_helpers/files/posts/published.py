"""Why a page isn't a published post, in the ways that site generators have of saying so."""

import re
from datetime import UTC, datetime
from pathlib import PurePosixPath

from dateutil.parser import parse

from reco_helpers.data.cells import as_text
from reco_helpers.files.posts.front_matter import Settings, is_false, is_true, lowered
from reco_helpers.files.posts.site import Site

DRAFT, UNPUBLISHED, HIDDEN = "draft", "unpublished post", "hidden page"
REDIRECT, INDEX, PART = "redirect", "section index", "page fragment"

SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".html", ".htm")
REDIRECTS = ("redirect", "redirect_to", "redirectto", "redirect_url")
_DRAFT_IF_TRUE = ("draft", "isdraft", "is_draft", "in_draft_section")
_UNPUBLISHED_IF_FALSE = ("published", "publish", "ispublished", "visible")
_HIDDEN_IF_TRUE = (
    "hidden",
    "unlisted",
    "private",
    "headless",
    "noindex",
    "eleventyexcludefromcollections",
)
_HIDDEN_IF_FALSE = ("permalink", "render", "listed")
_STARTS = ("publishdate", "pubdate", "pubdatetime", "published", "publishedat", "date")
_ENDS = ("expirydate", "unpublishdate")


def reason_in_path(path: PurePosixPath, site: Site) -> str:
    """The reason that a file's path gives, or "" if it gives none."""
    if {"_drafts", "drafts", "_draft", "brouillons"} & {part.lower() for part in path.parts[:-1]}:
        return DRAFT
    if path.name.lower().startswith(("_index.", "readme.")):
        return INDEX
    if path.suffix.lower() not in SUFFIXES:
        return "non-Markdown page"
    skipped = any(part.startswith("_") and part not in site.collections for part in path.parts)
    return HIDDEN if path.stem == "404" or (skipped and site.generator != "hugo") else ""


def reason_in_settings(settings: Settings, builds_future: bool) -> str:
    """The reason that a post's settings give, or "". Their names are in lower case."""
    status = as_text(settings.get("status")).strip().lower()
    if status in ("draft", "brouillon") or any(is_true(settings.get(n)) for n in _DRAFT_IF_TRUE):
        return DRAFT
    if any(is_false(settings.get(name)) for name in _UNPUBLISHED_IF_FALSE):
        return UNPUBLISHED
    if any(isinstance(settings.get(n), str) and "/" in settings[n] for n in REDIRECTS):
        return REDIRECT
    build = lowered(settings.get("build") or settings.get("_build"))
    if (
        status in ("hidden", "private", "unlisted", "skip", "pending", "unpublished", "trash")
        or any(is_true(settings.get(name)) for name in _HIDDEN_IF_TRUE)
        or any(is_false(settings.get(name)) for name in _HIDDEN_IF_FALSE)
        or any(is_false(build.get(name)) for name in ("render", "list"))
        or build.get("render") == "link"
    ):
        return HIDDEN
    now = datetime.now(UTC)
    if not builds_future and _first_time(settings, _STARTS, now) > now:
        return "future post"
    return "expired post" if _first_time(settings, _ENDS, now) < now else ""


def _first_time(settings: Settings, names: tuple[str, ...], otherwise: datetime) -> datetime:
    """The first of these settings that is a date. Without a time zone, it is in UTC."""
    for written in (as_text(settings.get(name)) for name in names):
        if re.search(r"\d{4}", written):
            try:
                time: datetime = parse(written)
                time = time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)
            except (ValueError, OverflowError):
                continue
            if time.year > 1:  # Hugo writes "no date" as the year 1
                return time
    return otherwise

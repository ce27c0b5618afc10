"""A post's body -> its heading, the text that a reader sees, and where its links lead."""

import re
from dataclasses import dataclass
from html import unescape
from typing import Any

import pyromark
from lxml import etree
from pyromark import Options

from reco_helpers.files.markup import html_text
from reco_helpers.files.posts.front_matter import Settings
from reco_helpers.files.posts.templates import plain_markdown

_MARKDOWN = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_WIKILINKS
)
_WHOLE_PAGE = re.compile(r"<(!doctype|html|head|body|title|meta)\b", re.I)
# Menus, and boxes of related posts, are the site's and not the post's.
_AROUND_THE_POST = (
    "//nav | //aside | //footer | //body/header[not(.//h1) or //main or //article]"
    " | //*[@role='navigation']"
)
_LINK = re.compile(r"""<a\s[^<>]*?\bhref\s*=\s*["']?([^"'\s>]+)""", re.I)
_HEADING = re.compile(r"<h([1-6])\b[^<>]*>(.{,2000}?)</h\1>", re.I | re.S)
_FOOTNOTE_MARK = re.compile(r'<sup class="footnote-[^>]*>.*?</sup>')


@dataclass(frozen=True)
class Body:
    title: str
    text: str
    targets: list[str]


def as_html(body: str, suffix: str) -> tuple[Settings, str]:
    """The post's own HTML and, for a whole page, the settings that its head gives."""
    if suffix in (".html", ".htm"):
        html = plain_markdown(body, mdx=False)
        return _from_page(html) if _WHOLE_PAGE.search(body) else ({}, html)
    return {}, _FOOTNOTE_MARK.sub("", _MARKDOWN.html(plain_markdown(body, suffix == ".mdx")))


def read_body(html: str, title: str) -> Body:
    """Without a `title`, the first heading is the title, and is taken out of the text."""
    if heading := _HEADING.search(html):
        words = " ".join(html_text(heading[2]).split())
        if words == (title := title or words):
            html = html[: heading.start()] + html[heading.end() :]
    visible = re.sub(r"(?s)<!--.*?-->", "", html)
    return Body(title, html_text(html), list(map(unescape, _LINK.findall(visible))))


def _from_page(html: str) -> tuple[Settings, str]:
    page: Any = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if page is None:
        return {}, ""

    def meta(name: str) -> list[str]:
        named = (tag for tag in page.iter("meta") if name in map(str.lower, tag.attrib.values()))
        return [tag.get("content", "") for tag in named]

    for element in page.xpath(_AROUND_THE_POST):
        element.clear(keep_tail=True)
    post = next(
        (found[0] for found in map(page.xpath, ("//article", "//main")) if len(found) == 1), page
    )
    headings = post.xpath(".//h1") or page.xpath("//h1") or page.xpath("//head/title")
    title = headings[0].xpath("string()") if headings else ""
    settings = {
        "title": " ".join(title.split()).rstrip("¶# "),
        "lang": page.get("lang"),
        "url": page.xpath("string(//link[@rel='canonical']/@href)"),
        "date": "".join(meta("article:published_time")[:1] or meta("date")[:1]),
        "tags": meta("article:tag") or meta("keywords"),
        "redirect": "".join(re.findall(r"(?i)url\s*=\s*'?([^']+)", "".join(meta("refresh")))),
        "noindex": "noindex" in "".join(meta("robots")).lower(),
    }
    given = {name: value for name, value in settings.items() if value}
    return given, etree.tostring(post, encoding="unicode", method="html", with_tail=False)

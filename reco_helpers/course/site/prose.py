"""Markdown and code as HTML."""

import html
import re
from collections.abc import Collection
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer, TextLexer

from reco_helpers.course.site.formulas import block_formula, inline_formula


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


class Prose(IPythonRenderer):
    """Renders one page's Markdown, and notes its headings. `pages` are the names to link to."""

    def __init__(self, pages: Collection[str]) -> None:
        super().__init__(escape=False)
        self.pages = pages
        self.headings: list[Heading] = []

    def html(self, markdown: str) -> Markup:
        return Markup(MarkdownWithMath(self).render(markdown))

    def heading(self, text: str, level: int, **_: Any) -> str:
        words = Markup(text).striptags()
        anchor, taken = _anchor(words), [heading.anchor for heading in self.headings]
        if anchor in taken:
            anchor += f"-{len(taken)}"
        self.headings.append(Heading(level, anchor, words))
        return f'<h{level} id="{anchor}">{text}</h{level}>\n'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        address = urlsplit(url)
        if not address.scheme:
            page = PurePosixPath(address.path).stem
            if address.path and page not in self.pages:
                return text  # a file of the repository, which the site doesn't have
            anchor = address.fragment and f"#{_anchor(unquote(address.fragment))}"
            url = (page and f"{page}.html") + anchor
        return super().link(text, url, title)

    def table(self, text: str) -> str:
        return f'<div class="table"><table>{text}</table></div>\n'

    def block_code(self, code: str, info: str | None = None) -> str:
        return code_block(code, python=info == "python")

    def inline_math(self, body: str) -> str:
        return inline_formula(body)

    def block_math(self, body: str) -> str:
        return block_formula(body)

    def latex_environment(self, name: str, body: str) -> str:
        return block_formula(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def code_block(code: str, python: bool = True) -> Markup:
    """Each line knows its indentation, so that on a phone it wraps without losing it."""
    code = code.strip("\n")
    coloured = highlight(code, PythonLexer() if python else TextLexer(), HtmlFormatter(nowrap=True))
    lines = [
        f'<span style="--indent:{len(plain) - len(plain.lstrip())}">{line}\n</span>'
        for plain, line in zip(code.split("\n"), coloured.split("\n"), strict=False)
    ]
    return Markup(f'<pre class="code">{"".join(lines)}</pre>')


def with_code(text: str) -> Markup:
    """Plain text in which backticks mark code, as in a hint."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(text)))


def code_colours() -> str:
    """The CSS that colours code, in both themes."""
    light, dark = (
        "\n".join(HtmlFormatter(style=style).get_token_style_defs(".code"))
        for style in ("xcode", "github-dark")
    )
    query = "(prefers-color-scheme: dark)"
    return f"@media not all and {query} {{\n{light}\n}}\n@media {query} {{\n{dark}\n}}\n"


def _anchor(heading: str) -> str:
    """GitHub's name for a heading, which is what the docs link to."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")

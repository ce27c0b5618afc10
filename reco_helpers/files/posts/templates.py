"""Removes what site generators add to Markdown: template tags, components and call-out boxes."""

import re
from textwrap import dedent

# Code shows its braces as they are, so it is matched first, and kept.
_CODE = r"""(?P<code>
    ^[ \t>]*(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
  | (?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?!\n))+?(?<!`)(?P=ticks)(?!`) )"""
_TAGS = r"""
  | \{%-?\s*raw\s*-?%\}(?P<raw>.*?)\{%-?\s*endraw\s*-?%\}
  | \{(?:%|\{[<%])-?\s*highlight\b[^}]*\}\}?(?P<listing>.*?)
    \{(?:%|\{[<%])-?\s*(?:end|/)highlight[^}]*\}\}?
  | \{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\} | \{\#\s(?:(?!\{\#).)*?\s\#\}
  | (?P<escaped>\{\{[<%]?/\*.*?\*/[>%]?\}\})
  | (?P<tag>\{\{[<%](?:(?!\{\{).)*?\}\} | \{%(?:(?!\{%).)*?%\}
      | \{\{(?=[-\s]*[a-zA-Z_.$"'/])(?:(?!\{\{|\n\n).)*?\}\})
  | ^import[ ][^\n]+[ ]from[ ]['"][^\n]+$ | <div\s[^<>\n]*\bmarkdown\b[^<>\n]*>
  | \{:[^{}\n]*\} | \{[ ]?[.\#][a-zA-Z][^{}\n]*\} | (?<=\))\{[ ]?[\w-]+=[^{}\n]*\}
  | (?<!\S)%%[^%\n]+%%(?!\w) | (?<=>[ ])\[![\w-]+\][+-]? | ^\*\[[^\]\n]+\]:[^\n]*
  | ^[ \t]*(?::::+[ ]?[\w-]*\[?(?P<heading>[^\]\n{]*)[^\n]* | \[TOC\] | -+8<-+[^\n]*)$"""
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_COMPONENTS = rf"""
  | ^(?<![^\n]\n)(?:import|export)\s.*?(?=\n\n[^\s}})\]]|\n\n[ \t]*<|\Z)
  | (?P<component></?(?:[A-Z][\w.]*|div\b)(?:"[^"]*"|'[^']*'|{_BRACES}|[^<>"'{{}}])*>)
  | </?> | \s[\w-]+={_BRACES} | (?<!\\){_BRACES}
  | (?<=\n)[ \t]+(?![ \t`~])"""  # MDX has no indented code: there, indentation is only for looks
_FLAGS = re.VERBOSE | re.MULTILINE | re.DOTALL
_IN_MARKDOWN = re.compile(f"(?=[`{{<%[]|^)(?:{_CODE}{_TAGS})", _FLAGS)  # a first look, for speed
_IN_MDX = re.compile(_CODE + _COMPONENTS + _TAGS, _FLAGS)

_QUOTED = re.compile(r'\{\{raw\s+(?:`([^`]*)`|"(.*?)")\s*\}\}')  # Go's own templates
_BOX = re.compile(r'^(?:!!!|\?\?\?\+?|===) [^"\n]*(?:"(.*)")?\n((?:(?: {4}|\t).*\n|\n)*)', re.M)
_RAW_MARK = re.compile(r"\{%-?\s*(?:end)?raw\s*-?%\}|(\{\{[<%]?|\{%)/\*|\*/([>%]?\}\}|%\})")
_SOURCE_FILE = re.compile(
    r"""\W+(?:(?:rel)?ref|post_(?:url|link|path)|link)\s+(?:path=)?"""
    r"""(?:["'`]([^"'`]+)|([^\s>%=]+)(?=[\s>%]))"""
)
_ATTRIBUTE = re.compile(r"""\s(?:href|to|link|url)=\{?["']([^"'\s<>]+)""")
_TARGET_SO_FAR = re.compile(r"""(?:\]\(|\]:|=["'])[ ]*(?:\{\{[^{}]*\}\}|[^\s)>"'{])*\Z""")
_ADDRESS = re.compile(r"""\W+?["'](/[^"']*)["']\s*\|""")  # {{ "/ail/" | relative_url }}


def plain_markdown(body: str, mdx: bool) -> str:
    """A post's body as ordinary Markdown. A tag that names a post becomes "page:" and its path.

    >>> plain_markdown('{{< note >}}[Ail]({{< ref "ail.md" >}}){{< /note >}}', mdx=False)
    '[Ail](page:ail.md)'
    """
    body = _without_boxes(_QUOTED.sub(r"\1\2", body))
    return (_IN_MDX if mdx else _IN_MARKDOWN).sub(_seen, body)


def _without_boxes(body: str) -> str:
    """MkDocs indents the inside of a box, which Markdown would take for code."""
    if not any(sign in body for sign in ("!!! ", "???", "=== ")):
        return body
    return _BOX.sub(lambda box: f"{box[1] or ''}\n\n{_without_boxes(dedent(box[2]))}\n", body)


def _seen(found: re.Match[str]) -> str:
    """What a reader sees in place of a tag, which is usually nothing."""
    if kept := found["code"] or found["escaped"]:
        return _RAW_MARK.sub(r"\1\2", kept)
    if listing := found["listing"]:
        return f"\n\n~~~~~~\n{_RAW_MARK.sub('', listing)}\n~~~~~~\n\n"
    if target := _target(found["tag"] or found.groupdict().get("component") or ""):
        # A tag either gives the target of a link that is being written, or is a link by itself.
        is_in_a_link = _TARGET_SO_FAR.search(found.string, found.start() - 200, found.start())
        return target if is_in_a_link else f'<a href="{target}"></a>'
    return found["raw"] or found["heading"] or ""


def _target(tag: str) -> str:
    """Where a tag or a component leads, or ""."""
    if named := _SOURCE_FILE.match(tag):
        return "page:" + (named[1] or named[2]).replace(" ", "%20")
    address = _ADDRESS.match(tag) or _ATTRIBUTE.search(tag)
    return address[1] if address else ""

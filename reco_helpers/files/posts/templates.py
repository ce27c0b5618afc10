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
  | (?P<tag>\{\{(?=[-<%\s]*[a-zA-Z_.$"'/])(?:(?!\{\{).)*?\}\} | \{%(?:(?!\{%).)*?%\})
  | ^import[ ][^\n]+[ ]from[ ]['"][^\n]+$ | <div\s[^<>\n]*\bmarkdown\b[^<>\n]*>
  | \{:[^{}\n]*\} | \{[ ]?[.\#][a-zA-Z][^{}\n]*\}
  | ^[ \t]*(?::::+[ ]?[\w-]*\[?(?P<heading>[^\]\n{]*)[^\n]* | \[TOC\] | -+8<-+[^\n]*)$"""
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_COMPONENTS = rf"""
  | ^(?<![^\n]\n)(?:import|export)\s.*?(?=\n\n|\Z)
  | </?(?:[A-Z][\w.]*|div\b)(?:"[^"]*"|'[^']*'|{_BRACES}|[^<>"'{{}}])*>
  | </?> | \s[\w-]+={_BRACES} | (?<!\\){_BRACES}
  | (?<=\n)[ \t]+(?![ \t`~])"""  # MDX has no indented code: there, indentation is only for looks
_FLAGS = re.VERBOSE | re.MULTILINE | re.DOTALL
_IN_MARKDOWN = re.compile(f"(?=[`{{<]|^)(?:{_CODE}{_TAGS})", _FLAGS)  # the first look is for speed
_IN_MDX = re.compile(_CODE + _COMPONENTS + _TAGS, _FLAGS)

_QUOTED = re.compile(r'\{\{raw\s+(?:`([^`]*)`|"(.*?)")\s*\}\}')  # Go's own templates
_BOX = re.compile(r'^(?:!!!|\?\?\?\+?|===) [^"\n]*(?:"(.*)")?\n((?:(?: {4}|\t).*\n|\n)*)', re.M)
_RAW_MARK = re.compile(r"\{%-?\s*(?:end)?raw\s*-?%\}|(\{\{[<%]?|\{%)/\*|\*/([>%]?\}\}|%\})")
_SOURCE_FILE = re.compile(r"""\W+(?:(?:rel)?ref|post_url|link)\s+(?:path=)?["'`]?([^"'`>%]+)""")
_ADDRESS = re.compile(r"""\W+?["'](/[^"']*)["']\s*\|""")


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
    if named := _SOURCE_FILE.match(found["tag"] or ""):
        return "page:" + named[1].strip(" -").replace(" ", "%20")
    if address := _ADDRESS.match(found["tag"] or ""):  # {{ "/ail/" | relative_url }}
        return address[1]
    return found["raw"] or found["heading"] or ""

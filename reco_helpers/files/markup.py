"""HTML -> the text that a reader sees."""

import re
from html import unescape
from typing import Any

from reco_helpers.data.cells import as_text

_UNSEEN = ("head", "script", "style", "template", "noscript", "svg", "iframe", "audio", "video")
_BLOCKS = (
    "address article aside blockquote caption dd details div dl dt figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul"
)
_LINE_BREAK = "\ue000"  # stands for <br> while the line breaks of the source become spaces
_GAP_AROUND = dict.fromkeys(_BLOCKS.split(), "\n\n") | {"br": _LINE_BREAK, "td": " ", "th": " "}
_BLANK_LINE = re.compile(r"\n\s*\n")

_TAGS = "|".join([*_GAP_AROUND, "a|b|i|u|em|strong|span|code|sub|sup|font|small|style|iframe|html"])
_SHORTCODE = r"\[/?(?:caption|gallery|embed|audio|video|playlist|vc_\w+|et_pb_\w+)"
# Signs that a text about code, with its "a < b", "List<T>" or "the <br> tag", doesn't give.
_MARKUP = re.compile(
    rf"""<(?:
        (?<!\s<) (?:/(?:{_TAGS})|br)>          # a closing tag or <br> that touches the word before,
      | (?:/(?:{_TAGS})|br)> (?:\w|\s*[<\n])   # or the word, tag or line after
      | (?<![^\n]<) p>\S                       # <p> at the start of a line
      | (?:img|{_TAGS}) \s+[\w-]+=["'][^<>]*>  # a tag with an attribute
      | [bh]r\s?/> | !--\swp:
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_NAMED_TAG = re.compile(r" <(\w+)></\1>")  # as in "How to centre a <div></div>"
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,8});")


def without_markup(cells: list[str]) -> list[str]:
    """Each cell as a reader sees it. A cell of plain text is left alone."""
    return [_as_seen(cell) if "<" in cell or "&" in cell or "[" in cell else cell for cell in cells]


def without_entities(cells: list[str]) -> list[str]:
    """Each cell with "Arts & crafts" for "Arts &amp; crafts"."""
    return [_unescaped(cell) if "&" in cell else cell for cell in cells]


def _as_seen(cell: str) -> str:
    cell = re.sub(r"(?s)^<!\[CDATA\[\s*(.*?)\s*\]\]>$", r"\1", cell)  # left from an XML export
    if _MARKUP.search(_NAMED_TAG.sub("", cell)) or re.search(rf"{_SHORTCODE} \w+=", cell):
        return as_text(html_text(re.sub(rf"{_SHORTCODE}( \w+=[^\]\[]*)?\]", " ", cell)))
    return _unescaped(cell)


def _unescaped(cell: str) -> str:
    text, changes = _ENTITY.subn(lambda entity: unescape(entity[0]), cell)
    return as_text(text) if changes else cell


def html_text(html: str) -> str:
    """The text of some HTML, with a blank line between paragraphs.

    >>> html_text("<h2>L&rsquo;été</h2><style>p {}</style><p>Du <b>basilic</b></p>")
    'L’été\\n\\nDu basilic'
    """
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root: Any = etree.fromstring(f"<body>{html}".encode(errors="replace"), parser)
    etree.strip_elements(root, *_UNSEEN, "title", with_tail=False)
    for element in root.xpath("//*[@hidden or contains(translate(@style,' ',''),'display:none')]"):
        element.clear(keep_tail=True)
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        text = element.text if event == "start" else element.tail
        pieces += [_GAP_AROUND.get(element.tag, ""), text]
    # WordPress stores paragraphs with no tags, as blank lines, so those are kept too.
    paragraphs = _BLANK_LINE.split("".join(filter(None, pieces)))
    return "\n\n".join(filter(None, map(_lines, paragraphs)))


def _lines(paragraph: str) -> str:
    lines = (" ".join(line.split()) for line in paragraph.split(_LINE_BREAK))
    return "\n".join(filter(None, lines))

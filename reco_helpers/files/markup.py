"""HTML -> the text that a reader sees."""

import re

_UNSEEN = ("head", "script", "style", "template", "noscript", "svg", "iframe", "audio", "video")
_BLOCKS = (
    "address article aside blockquote caption dd details div dl dt figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul"
)
_LINE_BREAK = "\ue000"  # stands for <br> while the line breaks of the source become spaces
_GAP_AROUND = dict.fromkeys(_BLOCKS.split(), "\n\n") | {"br": _LINE_BREAK, "td": " ", "th": " "}
_BLANK_LINE = re.compile(r"\n\s*\n")


def html_text(html: str) -> str:
    """The text of some HTML, with a blank line between paragraphs.

    >>> html_text("<h2>L&rsquo;été</h2><style>p {}</style><p>Du <b>basilic</b></p>")
    'L’été\\n\\nDu basilic'
    """
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True)
    root = etree.fromstring(f"<body>{html}".encode(errors="replace"), parser)
    etree.strip_elements(root, *_UNSEEN, "title", with_tail=False)
    for element in root.xpath("//*[@hidden or contains(translate(@style,' ',''),'display:none')]"):
        element.clear(keep_tail=True)
    pieces = []
    for event, element in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        pieces += [
            _GAP_AROUND.get(element.tag, ""),
            element.text if event == "start" else element.tail,
        ]
    # WordPress stores paragraphs with no tags, as blank lines, so those are kept too.
    paragraphs = _BLANK_LINE.split("".join(filter(None, pieces)))
    return "\n\n".join(filter(None, map(_lines, paragraphs)))


def _lines(paragraph: str) -> str:
    lines = (" ".join(line.split()) for line in paragraph.split(_LINE_BREAK))
    return "\n".join(filter(None, lines))

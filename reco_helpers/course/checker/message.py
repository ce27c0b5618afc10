"""What the checker says, as a card in a notebook and as plain text elsewhere."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Literal

Kind = Literal["passed", "failed", "waiting", "help"]

# Text keeps the theme's colour and tints are see-through, so one card suits light and dark.
# The sign and the title say all that the colour does.
_LOOKS = {
    "passed": ("✓", "0, 158, 115"),
    "failed": ("✗", "230, 159, 0"),
    "waiting": ("✎", "128, 128, 128"),
    "help": ("?", "60, 150, 220"),
}
_CODE = "background-color: transparent; color: inherit; padding: 0; font-size: 13px"
_BLOCK = f"{_CODE}; margin: 0; line-height: 20px; white-space: pre-wrap; word-break: normal"


@dataclass(frozen=True, repr=False)
class Message:
    """In the title, paragraphs and footer, `backticks` mark code."""

    kind: Kind
    title: str
    paragraphs: Sequence[str] = ()
    evidence: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by paragraph
    footer: str = ""
    code: str = ""

    @property
    def passed(self) -> bool:
        return self.kind == "passed"

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html

    @property
    def text(self) -> str:
        parts = [f"{_LOOKS[self.kind][0]} {self.title}"]
        for paragraph in self.paragraphs:
            rows = self.evidence.get(paragraph, {})
            parts += [paragraph, *(f"  {label:<11}{text}" for label, text in rows.items())]
        return "\n".join(filter(None, [*parts, textwrap.indent(self.code, "    "), self.footer]))

    @property
    def html(self) -> str:
        sign, colour = _LOOKS[self.kind]
        parts = [f"<strong>{sign}&ensp;{_inline(self.title)}</strong>"]
        for paragraph in self.paragraphs:
            rows = self.evidence.get(paragraph, {})
            parts += [_inline(paragraph), "".join(map(_row, rows.items()))]
        parts += [self.code and _block(self.code)]
        parts += [self.footer and f"<small>{_inline(self.footer)}</small>"]
        body = "".join(f'<div style="margin: 6px 0">{part}</div>' for part in parts if part)
        return (
            f'<div class="mathjax_ignore" style="border-left: 4px solid rgb({colour}); '
            f"background-color: rgba({colour}, 0.1); padding: 4px 14px; max-width: 760px; "
            f'line-height: 1.5">{body}</div>'
        )


def _inline(text: str) -> str:
    return re.sub(r"`([^`]+)`", rf'<code style="{_CODE}">\1</code>', escape(text, quote=False))


def _block(code: str) -> str:
    return f'<pre style="{_BLOCK}">{escape(code, quote=False)}</pre>'


def _row(row: tuple[str, str]) -> str:
    label, text = row
    return (
        '<div style="margin: 2px 0 2px 16px; line-height: 20px">'
        f'<div style="float: left; width: 84px">{escape(label)}</div>'
        f'<div style="margin-left: 92px">{_block(text)}</div><div style="clear: both"></div></div>'
    )

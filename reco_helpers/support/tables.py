"""One look for every table: HTML in a notebook, aligned text in a terminal."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

# These CSS classes keep Jupyter from reading a title such as "de 5 $ à 10 $" as a formula.
NO_FORMULAS = "tex2jax_ignore mathjax_ignore"
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r"[-+]?\d[\d.,]*%?|")


def one_line(text: str, width: int) -> str:
    """`text` on one line of at most `width` characters, with nothing a terminal would obey."""
    line = " ".join(_CONTROL_CHARACTERS.sub(" ", text).split())
    return line if len(line) <= width else line[: width - 1].rstrip() + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def of_which_first(shown: int, total: int) -> str:
    """The end of a table's caption, when there are more rows than it shows."""
    return f", of which the first {shown}" if shown < total else ""


@dataclass(frozen=True, repr=False)
class Table:
    """Rows to show. Every cell is plain text: nothing in it acts as HTML or as a formula."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    caption: str = ""

    def __repr__(self) -> str:
        cells = self._cells(width=70)
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        pads = [str.rjust if side == "right" else str.ljust for side in _sides(cells)]
        lines = [
            "  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True))
            for row in cells
        ]
        return "\n".join(line.rstrip() for line in [one_line(self.caption, 500), *lines] if line)

    def _repr_html_(self) -> str:
        cells = self._cells(width=160)
        sides = _sides(cells)

        def html_row(row: list[str], tag: str) -> str:
            return "<tr>{}</tr>".format(
                "".join(
                    f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
                    for cell, side in zip(row, sides, strict=True)
                )
            )

        caption = f"<p>{escape(one_line(self.caption, 500))}</p>" if self.caption else ""
        body = "".join(html_row(row, "td") for row in cells[1:])
        # No colours here: the notebook's theme supplies them.
        return (
            f'<div class="{NO_FORMULAS}">{caption}<table style="margin-left:0">'
            f"<thead>{html_row(cells[0], 'th')}</thead><tbody>{body}</tbody></table></div>"
        )

    def _cells(self, width: int) -> list[list[str]]:
        def shown(cell: object) -> str:
            return f"{cell:z.2f}" if isinstance(cell, float) else one_line(str(cell), width)

        return [[shown(cell) for cell in row] for row in [self.header, *self.rows]]


def _sides(cells: list[list[str]]) -> list[str]:
    """Columns of numbers line up on the right, and all others on the left."""
    columns = zip(*cells, strict=True)
    return ["right" if all(map(_NUMBER.fullmatch, column[1:])) else "left" for column in columns]


class ShownAsTable:
    """Gives a class with a `table()` method its notebook and terminal displays."""

    def table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()

"""Formulas as MathML, which browsers draw by themselves."""

from xml.etree import ElementTree

from latex2mathml.converter import convert

_BREAKS = {"=", "≈", "+", "−"}


def inline_formula(latex: str) -> str:
    return f'<span class="formula">{_in_parts(latex)}</span>'


def block_formula(latex: str) -> str:
    # The converter knows `aligned` only by its other name.
    parts = _in_parts(latex.replace("{aligned}", "{align*}"), display="block")
    return f'<span class="formula block">{parts}</span>'


def _in_parts(latex: str, display: str = "inline") -> str:
    """Browsers never break a formula, so cut it at its signs for a phone to wrap the parts."""
    [row] = ElementTree.fromstring(convert(latex, xmlns="", display=display))
    parts, depth, after_sign = [""], 0, True
    for item in row:
        depth += (item.text in ("(", "[")) - (item.text in (")", "]"))
        is_break = item.text in _BREAKS or item.get("width") == "2em"  # a sign, or a \qquad
        if is_break and depth == 0 and not after_sign:
            parts.append("<mi></mi>")  # with nothing before it, a minus would lose its spacing
        after_sign = is_break  # the minus of "= -1" belongs to its number
        parts[-1] += ElementTree.tostring(item, encoding="unicode", short_empty_elements=False)
    style = ' displaystyle="true"' if display == "block" else ""
    return "<wbr>".join(f"<math{style}><mrow>{part}</mrow></math>" for part in parts)

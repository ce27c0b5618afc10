"""Fills in the files of templates/. Text is escaped, unless it is marked as HTML."""

import json
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reco_helpers.course.site.prose import code_block, with_code

SIGNATURE = '<meta name="generator" content="reco-course">'


def _script_json(value: Any) -> Markup:
    """Compact JSON with no `<` in it, so that no text can end the script element around it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Markup(text.replace("<", r"\u003c"))


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"code": code_block, "with_code": with_code, "script_json": _script_json}
_TEMPLATES.globals |= {"course": "Recommending with embeddings", "signature": Markup(SIGNATURE)}


def render(template: str, **values: Any) -> Markup:
    return Markup(_TEMPLATES.get_template(f"{template}.html").render(values))

"""The saved lessons as static pages that need no network, no script and no Python."""

import html
import re
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Any

import nbformat
from latex2mathml.converter import convert
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from reco_helpers.course.lessons import course_files

_COURSE = "Recommending with embeddings"
_SIGNATURE = '<meta name="generator" content="reco-course">'


@dataclass(frozen=True)
class Page:
    name: str
    body: str

    @property
    def title(self) -> str:
        heading = re.search(r"<h1.*?>(.*?)</h1>", self.body, re.DOTALL)
        return re.sub(r"<.*?>", "", heading[1]) if heading else self.name

    def link(self, rel: str = "bookmark") -> str:
        label = {"prev": f"← {self.title}", "next": f"{self.title} →"}.get(rel, self.title)
        return f'<a rel="{rel}" href="{self.name}">{label}</a>'


class _Renderer(IPythonRenderer):
    """Jupyter's Markdown, with formulas as MathML, which browsers draw by themselves."""

    def inline_math(self, body: str) -> str:
        return convert(body)

    def block_math(self, body: str) -> str:
        # The converter knows `aligned` only by its other name.
        return convert(body.replace("{aligned}", "{align*}"), display="block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    def link(self, text: str, url: str, title: str | None = None) -> str:
        local = r"^(?:\.\./notebooks/)?([\w-]+)\.(?:ipynb|md)(?=#|$)"
        return super().link(text, re.sub(local, r"\1.html", url), title)


def _markdown(source: str) -> str:
    return MarkdownWithMath(_Renderer(escape=False, anchor_link_text=" ")).render(source)


def _output(output: dict[str, Any]) -> str:
    data = output.get("data", {})
    if markup := data.get("text/html") or data.get("image/svg+xml"):
        return str(markup)
    if "image/png" in data:
        width = output["metadata"].get("image/png", {}).get("width")  # set for high-density figures
        size = f' width="{width}"' if width else ""
        return f'<img alt="Figure"{size} src="data:image/png;base64,{data["image/png"].strip()}">'
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    text = output.get("text") or data.get("text/plain", "")
    return f"<pre>{html.escape(strip_ansi(text))}</pre>"


def _cell(cell: dict[str, Any]) -> str:
    if cell["cell_type"] != "code":
        return _markdown(cell["source"])
    outputs = "".join(f'<div class="output">{_output(each)}</div>' for each in cell["outputs"])
    return _Renderer().block_code(cell["source"], "python") + outputs


def _page(name: str, text: str) -> Page:
    if name.endswith(".md"):
        body = _markdown(text)
    else:
        body = "\n".join(map(_cell, nbformat.reads(text, as_version=4).cells))
    return Page(f"{Path(name).stem}.html", body)


def _index(pages: list[Page]) -> Page:
    return Page(
        "index.html",
        f"<h1>{_COURSE}</h1><p>These pages show each lesson with its saved results. To move the "
        "sliders and do the exercises, open the course with <code>reco-course</code>.</p>"
        f'<ul class="contents">{"".join(f"<li>{page.link()}</li>" for page in pages)}</ul>',
    )


def write_site(folder: Path) -> Path:
    """Write every page, and return the index. Only pages from an earlier run are replaced."""
    pages = [_page(name, text) for name, text in course_files().items()]
    pages.insert(0, _index(pages))
    for path in (folder / page.name for page in pages):
        if path.exists() and _SIGNATURE.encode() not in path.read_bytes():
            raise FileExistsError(f"{path} isn't one of the course's pages. Choose another folder.")

    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    shared = {
        "signature": _SIGNATURE,
        "light_code": HtmlFormatter(style="default").get_token_style_defs(".highlight"),
        "dark_code": HtmlFormatter(style="github-dark").get_token_style_defs(".highlight"),
    }
    menu = [pages[0].link(), *(page.link() for page in pages if page.name == "glossary.html")]
    folder.mkdir(parents=True, exist_ok=True)
    for place, page in enumerate(pages):
        neighbours = {"prev": place - 1, "next": place + 1}
        steps = [pages[at].link(rel) for rel, at in neighbours.items() if 0 <= at < len(pages)]
        parts = shared | {"title": page.title, "menu": menu, "body": page.body, "steps": steps}
        text = template.substitute({key: "".join(part) for key, part in parts.items()})
        (folder / page.name).write_text(text, encoding="utf-8")
    return folder / pages[0].name

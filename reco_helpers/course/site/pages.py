"""A saved lesson, or a page of the docs, as the body of a page."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import lxml.html
import nbformat
from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi

from reco_helpers.course.checker.replies import hints, solution_source
from reco_helpers.course.site import notes
from reco_helpers.course.site.prose import Heading, Prose
from reco_helpers.course.site.recording import Recording
from reco_helpers.course.site.templating import render


@dataclass
class Page:
    name: str  # without a suffix
    body: Markup
    headings: list[Heading]
    exercises: list[str] = field(default_factory=list)
    minutes: int = 0

    @property
    def title(self) -> str:
        return self.headings[0].text if self.headings else self.name


def doc_page(path: Path, pages: Collection[str]) -> Page:
    prose = Prose(pages)
    return Page(path.stem, prose.html(path.read_text(encoding="utf-8")), prose.headings)


def lesson_page(path: Path, pages: Collection[str], recording: Recording) -> Page:
    prose, parts, exercises = Prose(pages), [], []
    descriptions: Iterator[str] = iter([])
    for place, cell in enumerate(nbformat.read(path, as_version=4).cells):
        if cell.cell_type == "markdown":
            descriptions = iter(notes.figure_descriptions(cell.source))
            parts.append(prose.html(notes.site_text(cell)))
        elif found := notes.exercise(cell):
            name, code = found
            exercises.append(name)
            help_ = {"hints": hints(name), "solution": solution_source(name)}
            parts.append(render("exercise", name=name, code=code, **help_))
        elif not notes.has_tag(cell, "notebook-only"):
            if panel := recording.panels.get(place):
                outputs, shows = [render("panel", panel=panel, id=f"panel-{place}")], "panel"
            else:
                outputs = [_output(output, descriptions, prose) for output in cell.outputs]
                shows = "figure" if _has_figure(cell) else "table"
            folded = notes.has_tag(cell, "fold")
            parts.append(
                render("cell", code=cell.source, outputs=outputs, folded=folded, shows=shows)
            )
    body = Markup("\n").join(parts)
    minutes = re.search(r"Time:</strong> about (\d+) minutes", body)
    return Page(path.stem, body, prose.headings, exercises, int(minutes[1]) if minutes else 0)


def _has_figure(cell: nbformat.NotebookNode) -> bool:
    return any("image/png" in output.get("data", {}) for output in cell.outputs)


def _output(output: nbformat.NotebookNode, descriptions: Iterator[str], prose: Prose) -> Markup:
    data = output.get("data", {})
    if "text/html" in data:
        return _saved_html(data["text/html"])
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")  # set for high-density figures
        description = next(descriptions, "This figure has no description.")
        return render("figure", png=data["image/png"].strip(), width=width, description=description)
    if "text/markdown" in data:
        return prose.html(data["text/markdown"])
    text = strip_ansi(output.get("text") or data.get("text/plain", ""))
    return Markup('<pre class="output">{}</pre>').format(text)


def _saved_html(html: str) -> Markup:
    """A snapshot, such as the explorer's, says to run its cell. Say what works here instead."""
    output = lxml.html.fragment_fromstring(html, create_parent="div")
    output.set("class", "output")
    notices = output.find_class("reco-notice")
    for notice in notices:
        notice.drop_tree()
    shown = Markup(lxml.html.tostring(output, encoding="unicode"))
    return render("snapshot", shown=shown) if notices else shown

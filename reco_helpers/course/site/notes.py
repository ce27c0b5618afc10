"""What a lesson's cells say to the site. docs/writing-lessons.md describes these notes."""

import re

from nbformat import NotebookNode


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def site_text(cell: NotebookNode) -> str:
    """A Markdown cell as the site shows it: with its `site` notes, and without the others."""
    site_note = re.compile(r"<!-- site:\s(.*?)\s-->", re.DOTALL)
    if has_tag(cell, "notebook-only"):
        return "\n\n".join(site_note.findall(cell.source))
    return re.sub(r"(?s)<!--.*?-->", "", site_note.sub(r"\1", cell.source))


def figure_descriptions(markdown: str) -> list[str]:
    return [" ".join(text.split()) for text in re.findall(r"(?s)<!-- figure:(.*?)-->", markdown)]


def choices(markdown: str) -> dict[str, dict[str, list[str]]]:
    """For each control that the text offers choices for, the ids behind each choice's label."""
    return {
        control: {label: ids.split() for label, ids in re.findall(r"(?m)^(.+):(.*)$", lines)}
        for control, lines in re.findall(r"(?s)<!-- choices for (\w+):(.*?)-->", markdown)
    }


def exercise(cell: NotebookNode) -> tuple[str, str] | None:
    """The name and the starting code of a cell that ends in `check(name)`."""
    found = re.fullmatch(r"(?s)(.*)\ncheck\((\w+)\)\s*", cell.source)
    return (found[2], found[1].rstrip()) if found and cell.cell_type == "code" else None

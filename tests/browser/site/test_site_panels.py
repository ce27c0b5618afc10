"""Moves every panel with the keyboard, from a file, and asks the package the same question."""

import ast

import nbformat
import pytest
from bs4 import BeautifulSoup
from IPython.core.inputtransformer2 import TransformerManager
from site_kit import PHONE

from reco_helpers.course.lessons import saved_lessons
from reco_helpers.views import ArticlePicker, HistoryEditor, Panel, QueryBox, Slider
from reco_helpers.views.explorer import Explorer

# What a visitor sees: each control's setting, and the result.
SEEN = """panel => [
    [...panel.querySelectorAll('.control')].map(control =>
        (control.querySelector('.readout, .articles:not([hidden])')
            ?? control.querySelector(':checked').parentNode).innerText.trim()),
    panel.querySelector('.output').textContent,
]"""
# The elements that are wider than their place, even if they would scroll.
TOO_WIDE = """() => {
    document.querySelectorAll('details').forEach(each => each.open = true);
    return [...document.querySelectorAll('html, pre, textarea, .formula.block, .table, .output')]
        .filter(each => each.scrollWidth > each.clientWidth + 1)
        .map(each => `${each.scrollWidth} px: ${each.textContent.trim().slice(0, 60)}`);
}"""


def real_panels(lesson):
    """Run the lesson as far as its last panel, and give each panel when it is made."""
    cells = [cell for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == "code"]
    while cells and "Panel(" not in cells[-1].source:
        cells.pop()
    names = {}
    for cell in cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            continue
        *lines, last = ast.parse(TransformerManager().transform_cell(cell.source)).body
        if isinstance(last, ast.Expr):
            last = ast.parse(f"shown = {ast.unparse(last)}").body[0]
        exec(compile(ast.Module([*lines, last], []), lesson.name, "exec"), names)
        shown = names.pop("shown", None)
        if isinstance(shown, Panel) and not isinstance(shown, Explorer):
            yield shown


def value_of(control, seen):
    ids = [line.split(" · ")[0] for line in seen.splitlines()]
    match control:
        case Slider():
            return ast.literal_eval(seen)
        case ArticlePicker():
            return ids[0]
        case HistoryEditor():
            return ids
        case QueryBox():
            return seen


def moves(form):
    """Each slider goes to both ends and one step back, and each choice is taken in turn."""
    yield
    for control in form.locator(".control").all():
        choices = control.get_by_role("radio").count()
        control.locator("[type=range], :checked").focus()
        for key in ["ArrowRight"] * (choices + 1) if choices else ["Home", "End", "ArrowLeft"]:
            form.page.keyboard.press(key)
            yield


@pytest.mark.parametrize("name", ["index", *(lesson.stem for lesson in saved_lessons())])
def test_every_panel_shows_the_packages_answer(page, site, name, tmp_path, monkeypatch):
    [lesson] = [each for each in saved_lessons() if each.stem == name] or saved_lessons()[:1]
    monkeypatch.chdir(tmp_path)
    page.goto((site / f"{name}.html").as_uri())
    for form, panel in zip(page.locator("form.panel").all(), real_panels(lesson), strict=True):
        results = set()
        for _ in moves(form):
            settings, result = form.evaluate(SEEN)
            for control, seen in zip(panel.controls.values(), settings, strict=True):
                control.value = value_of(control, seen)
            assert result == BeautifulSoup(panel.output.value, "html.parser").text, settings
            results.add(result)
        assert len(results) > 2


def test_nothing_overflows_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    too_wide = {}
    for path in sorted(site.glob("*.html")):
        page.goto(path.as_uri())
        too_wide[path.name] = page.evaluate(TOO_WIDE)
    assert {name: found for name, found in too_wide.items() if found} == {}

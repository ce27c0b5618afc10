"""The course as a website for any static host. docs/site.md describes it."""

import re
import sys
from pathlib import Path

from reco_helpers.course.lessons import course_files, saved_lessons
from reco_helpers.course.site.pages import Page, doc_page, lesson_page
from reco_helpers.course.site.prose import code_colours
from reco_helpers.course.site.recording import Recording, record_all
from reco_helpers.course.site.runtime import NoRuntime, runtime_files
from reco_helpers.course.site.templating import SIGNATURE, render
from reco_helpers.paths import NOTEBOOKS
from reco_helpers.support.writing import replacing

_FILES = "course-files"  # the folder of all that isn't a page
_CREDITS = f"{_FILES}/credits.html"  # signed like a page, so it marks that folder as ours


def write_site(folder: Path) -> Path:
    """Write the site, and return its first page. Only an earlier build's files are replaced."""
    lessons, docs = saved_lessons(), sorted((NOTEBOOKS.parent / "docs").glob("*.md"))
    names = ["index", *(path.stem for path in lessons + docs)]
    _refuse_to_overwrite(folder, names)

    print("Running the lessons, to record what their panels show...", flush=True)
    recordings = record_all(lessons)
    runtime = _runtime()
    files: dict[str, str | bytes] = {_CREDITS: render("credits"), **_shared_files()}
    files |= {f"{_FILES}/runtime/{name}": content for name, content in runtime.items()}

    course = [
        lesson_page(path, names, each) for path, each in zip(lessons, recordings, strict=True)
    ]
    for place, (page, recording) in enumerate(zip(course, recordings, strict=True)):
        around = {"previous": course[:place][-1:], "next": course[place + 1 :][:1]}
        files[f"{page.name}.html"] = render("lesson", page=page, marking=bool(runtime), **around)
        files[f"{_FILES}/toolboxes/{page.name}.bin"] = recording.toolbox
    files |= {f"{path.stem}.html": render("doc", page=doc_page(path, names)) for path in docs}
    files["index.html"] = _first_page(course, recordings[0], marking=bool(runtime))

    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as draft:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
    if runtime:
        python = "py" if sys.platform == "win32" else "python3"
        print("Exercises are marked only when a web server serves the site. To try that:")
        print(f'    {python} -m http.server -b 127.0.0.1 -d "{folder}"')
    return folder / "index.html"


def _refuse_to_overwrite(folder: Path, names: list[str]) -> None:
    def is_ours(page: Path) -> bool:
        return page.is_file() and SIGNATURE.encode() in page.read_bytes()

    proofs = {folder / f"{name}.html": folder / f"{name}.html" for name in names}
    for path, proof in (proofs | {folder / _FILES: folder / _CREDITS}).items():
        if path.exists() and not is_ours(proof):
            raise FileExistsError(f"{path} isn't part of the course's site. Choose another folder.")


def _runtime() -> dict[str, bytes]:
    try:
        return runtime_files()
    except NoRuntime as reason:
        print(
            f"Exercises won't be marked on this site: {reason}\n"
            "Panels, hints and solutions work. For marking, build again with a network.",
            file=sys.stderr,
        )
        return {}


def _shared_files() -> dict[str, str | bytes]:
    """Scripts, styles, and the notebooks to download."""
    static = Path(__file__).with_name("static").iterdir()
    files: dict[str, str | bytes] = {f"{_FILES}/{path.name}": path.read_bytes() for path in static}
    notebooks = {name: text for name, text in course_files().items() if name.endswith(".ipynb")}
    files |= {f"{_FILES}/notebooks/{name}": text for name, text in notebooks.items()}
    return files | {f"{_FILES}/colours.css": code_colours()}


def _first_page(course: list[Page], opening: Recording, marking: bool) -> str:
    """It borrows from lesson 0 its panel, and each lesson's question in its map of the course."""
    row = r'<td[^>]*><a href="(\w+)\.html">[^<]*</a></td>\s*<td[^>]*>(.*?)</td>'
    questions = dict(re.findall(row, course[0].body))
    panel = render("panel", panel=next(iter(opening.panels.values())), id="panel")
    return render("index", lessons=course, questions=questions, panel=panel, marking=marking)

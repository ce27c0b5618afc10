"""The `reco-course` command."""

import argparse
import io
import os
import sys
from pathlib import Path

from reco_helpers.course import lessons
from reco_helpers.support.command_names import course_command

DEFAULT_FOLDER = Path("my-lessons")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=course_command(),
        description="Copy the lessons to a folder of your own, and open them in JupyterLab.",
        epilog="Any other option goes to JupyterLab: --no-browser or --port 8890, for example.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "folder",
        nargs="?",
        type=_path,
        default=DEFAULT_FOLDER,
        metavar="FOLDER",
        help="where you work (default: %(default)s); files already there are never replaced",
    )
    task = parser.add_mutually_exclusive_group().add_argument
    task("--check", action="store_true", help="say whether this computer is ready, and what to fix")
    task(
        "--download",
        nargs="?",
        type=_path,
        const=True,
        metavar="STICK",
        help="fetch the model ahead of time and, given a folder, copy it there to hand round",
    )
    task("--model-from", type=_path, metavar="STICK", help="install the model from such a folder")
    task("--html", type=_path, metavar="FOLDER", help="write the course as a website")
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """Our own options, and JupyterLab's."""
    parser = _parser()
    options, others = parser.parse_known_args(words)
    if not others:
        return options, others
    if options.check or options.download or options.model_from or options.html:
        parser.error(f"unrecognized arguments: {' '.join(others)}")

    from jupyterlab.labapp import LabApp

    # In `--port 8890`, the second word is the option's value, and not the folder.
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        wants_value = last.startswith("--") and "=" not in last and last[2:] not in LabApp.flags
        if wants_value and not word.startswith("-"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return parser.parse_known_args(joined)


def prepare(folder: Path) -> None:
    """Copy the lessons. Only untouched copies of our own are trusted, so that their tables show."""
    import nbformat
    from nbformat.sign import NotebookNotary

    for path in lessons.cut_short(folder):
        print(f"{path.name} was cut short. It is now {lessons.set_aside(path).name}.")
    fresh = sum(path.suffix == ".ipynb" for path in lessons.copy_lessons(folder))
    notary = NotebookNotary()
    for name, text in lessons.course_files().items():
        path = folder / name
        if path.suffix == ".ipynb" and path.is_file() and path.read_bytes() == text.encode():
            notary.sign(nbformat.reads(text, as_version=4))
    kept = len(lessons.saved_lessons()) - fresh
    print(f"Lessons in {folder}: {fresh} copied, {kept} left as you had them.", flush=True)


def open_lab(folder: Path, lab_options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    settings = {
        "ServerApp.root_dir": str(folder),
        "ServerApp.allow_root": "True",  # a container often has no other user
        "LabApp.default_url": f"/lab/tree/{lessons.saved_lessons()[0].name}",
        "ContentsManager.pre_save_hook": f"{lessons.__name__}.before_save",
    }
    chosen = {option.lstrip("-").partition("=")[0] for option in lab_options}
    ours = [f"--{name}={value}" for name, value in settings.items() if name not in chosen]
    LabApp.launch_instance(ours + lab_options)


def run(options: argparse.Namespace, lab_options: list[str]) -> int:
    from reco_helpers.commands import readiness, stick

    if options.check:
        return readiness.report(options.folder)
    if options.download:
        stick.download(None if options.download is True else options.download)
    elif options.model_from:
        stick.install(options.model_from)
    elif options.html:
        from reco_helpers.course.site.build import write_site

        print(f"Open {write_site(options.html).resolve()} in a browser.")
    else:
        prepare(options.folder.resolve())
        open_lab(options.folder.resolve(), lab_options)
    return 0


def main(words: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Windows can't print every path
    options, lab_options = parse(sys.argv[1:] if words is None else words)
    os.environ.update(lessons.OWN_KERNEL)
    try:
        return run(options, lab_options)
    except (OSError, RuntimeError, ValueError) as error:
        print(f"reco-course: {error}", file=sys.stderr)
        return 1

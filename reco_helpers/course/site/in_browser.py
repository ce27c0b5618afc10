"""Runs in the learner's browser, where static/worker.js calls `check`. It needs only NumPy."""

import io
import json
import linecache
import pickle
import traceback
import zlib
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from typing import Any, NoReturn

from reco_helpers.course.checker.message import Message
from reco_helpers.course.checker.replies import mark

_LONGEST_PRINT = 5000  # characters


class Absent:
    """Stands for something of the lesson's, such as `reco`, that a browser can't have."""

    def __init__(self, name: str) -> None:
        self.__name = name

    def refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise NameError(f"{self.__name} needs the installed course. No exercise needs it.")

    __call__ = __getattr__ = __getitem__ = __iter__ = __len__ = __matmul__ = __repr__ = refuse


def check(toolbox: bytes, earlier: list[str], name: str, answer: str) -> str:
    """Mark an answer, after the page's `earlier` ones. The reply is JSON, for exercises.js."""
    names = _unpack(toolbox)
    for number, code in enumerate(earlier, 1):
        # An unfinished answer mustn't hold up the next one.
        with suppress(Exception, SystemExit), redirect_stdout(io.StringIO()):
            _run(code, f"<exercise {number}>", names)
    names.pop(name, None)
    with redirect_stdout(io.StringIO()) as printed:
        verdict = _verdict(name, answer, names)
    text = printed.getvalue()[:_LONGEST_PRINT]
    return json.dumps({"passed": verdict.passed, "html": verdict.html, "printed": text})


def _verdict(name: str, answer: str, names: dict[str, Any]) -> Message:
    try:
        _run(answer, "<your code>", names)
    except (Exception, SystemExit) as error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename == "<your code>"]
        return Message("failed", "Python couldn't run your code", code="".join(report.format()))
    if not callable(names.get(name)):
        advice = f"Keep the line that starts with `def {name}(`, and write your code under it."
        return Message("failed", f"There is no function called `{name}`", [advice])
    verdict = mark(name, names[name])
    if verdict.kind == "waiting":  # the checker's own advice is to run a cell
        return replace(verdict, paragraphs=["Replace the `...` with your code, then press Check."])
    return verdict


def _unpack(toolbox: bytes) -> dict[str, Any]:
    """The lesson's names, afresh for each check, so that no answer rests on one since erased."""
    code, values, others = pickle.loads(zlib.decompress(toolbox))
    names: dict[str, Any] = {name: Absent(name) for name in others} | values
    for number, statement in enumerate(code):
        with suppress(ImportError, NameError):  # the name stays absent
            _run(statement, f"<lesson {number}>", names)
    # A notebook's calls may come along with a pasted answer. Here, buttons do their work.
    names.update(dict.fromkeys(["check", "hint", "solution"], lambda _: None))
    return names


def _run(code: str, filename: str, names: dict[str, Any]) -> None:
    # Error messages find the line that they quote here.
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    exec(compile(code, filename, "exec"), names)

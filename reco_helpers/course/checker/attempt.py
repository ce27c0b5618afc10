"""Calling a function on one case, and noting all that it did."""

import contextlib
import copy
import inspect
import io
import linecache
import traceback
import warnings
from dataclasses import dataclass
from typing import Any

from reco_helpers.course.checker.exercise import Function
from reco_helpers.course.checker.values import as_builtins, same


@dataclass
class Attempt:
    arguments: tuple[Any, ...]  # as the function left them
    result: Any = None  # as a plain value
    labelled: dict[Any, Any] | None = None  # a Series may also stand for a dict
    printed: str = ""
    error: str = ""
    line: str = ""  # the function's own line that led to the error

    def matches(self, other: "Attempt", any_order: bool) -> bool:
        as_dict = isinstance(other.result, dict) and self.labelled is not None
        result = self.labelled if as_dict else self.result
        return self.error == other.error and same(result, other.result, any_order)


def attempt(function: Function, case: tuple[Any, ...]) -> Attempt:
    noted = Attempt(copy.deepcopy(case))
    with contextlib.redirect_stdout(io.StringIO()) as output, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a division by zero shows as NaN, which has its message
        try:
            result = function(*noted.arguments)
            noted.result = as_builtins(result)  # a generator's code only runs here
            noted.labelled = as_builtins(result.to_dict()) if hasattr(result, "to_dict") else None
        except (Exception, SystemExit) as error:
            noted.error = f"{type(error).__name__}: {error}".strip()
            noted.line = _own_line(function, error)
    noted.printed = output.getvalue().rstrip()
    return noted


def _own_line(function: Function, error: BaseException) -> str:
    """The last line to run in the function's own notebook, and so not in NumPy or here."""
    notebook = getattr(inspect.unwrap(function), "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is notebook:
            text = linecache.getline(frame.f_code.co_filename, number).strip()
            return f"{text}  # line {number}, in {frame.f_code.co_name}".strip()
    return ""

"""Calling a learner's function on one case, and noting all that it did."""

import inspect
import io
import linecache
import traceback
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from reco_helpers.course.checker.cases import Case, possible_results
from reco_helpers.course.checker.endless import Endless, stopping_endless_loops
from reco_helpers.course.checker.exercise import Arguments, Function
from reco_helpers.course.checker.values import as_builtins, same


@dataclass
class Attempt:
    case: Case
    afterwards: Arguments  # the arguments, as the function left them
    result: Any = None  # after a crash, the type of the error
    labelled: dict[Any, Any] | None = None  # a pandas Series may also stand for a dict
    printed: str = ""
    error: str = ""
    line: str = ""  # the function's own line that led to the error

    @property
    def endless(self) -> bool:
        return self.result is Endless or self.result is RecursionError

    @property
    def is_right(self) -> bool:
        return self._gave_one_of(self.case.right)

    def agrees_with(self, function: Function) -> bool:
        return self._gave_one_of(possible_results(function, self.case.arguments))

    def _gave_one_of(self, results: list[Any]) -> bool:
        if self.labelled is not None and any(same(self.labelled, each) for each in results):
            return True
        return any(same(self.result, each, self.case.any_order) for each in results)

    def changes(self) -> dict[int, Any]:
        """The arguments that the call altered, by position."""
        pairs = enumerate(zip(self.afterwards, self.case.arguments, strict=True))
        return {at: new for at, (new, old) in pairs if not same(as_builtins(new), as_builtins(old))}


def attempt(function: Function, case: Case) -> Attempt:
    noted = Attempt(case, deepcopy(case.arguments))
    bare = inspect.unwrap(getattr(function, "func", function))  # less any `partial` or decorator
    notebook = getattr(bare, "__globals__", None)
    with redirect_stdout(io.StringIO()) as output:
        try:
            with stopping_endless_loops(notebook):
                result = function(*noted.afterwards)
                noted.result = as_builtins(result)  # a generator's code only runs here
            noted.labelled = as_builtins(result.to_dict()) if hasattr(result, "to_dict") else None
        except (Exception, SystemExit, Endless) as error:
            noted.result = type(error)
            noted.error = f"{type(error).__name__}: {error}".strip()
            noted.line = _own_line(notebook, error)
    noted.printed = output.getvalue().rstrip()
    return noted


def _own_line(notebook: dict[str, Any] | None, error: BaseException) -> str:
    """The last line to run in the function's own notebook, and so not in NumPy or here."""
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is notebook:
            text = linecache.getline(frame.f_code.co_filename, number).strip()
            return f"{text}  # line {number}, in {frame.f_code.co_name}".strip()
    return ""

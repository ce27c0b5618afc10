"""The line of Python that the explorer shows. Pasted into a cell, it gives the same list."""

import ast
import inspect
import linecache
import operator
from dataclasses import dataclass
from html import escape
from types import FrameType
from typing import Any

from reco_helpers.lists.results import Results
from reco_helpers.recommender import Recommender
from reco_helpers.support.tables import NO_FORMULAS

UNNAMED = "your_recommender"
# An expression that calls only these gives the same recommender when it is run again.
_REPEATABLE = {"Recommender", "LocalEmbedder", "load_catalog", "load_log", *dir(Recommender)}


@dataclass(frozen=True)
class Call:
    """A call to a recommender's method, which can be both run and written out."""

    name: str
    method: str
    subject: Any
    options: dict[str, Any]

    def run(self, reco: Recommender) -> Results:
        results: Results = getattr(reco, self.method)(self.subject, **self.options)
        return results

    def __str__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        return f"{self.name}.{self.method}({self.subject!r}{options})"

    def _repr_html_(self) -> str:
        style = "white-space:pre-wrap;word-break:break-word;margin:.3em 0"
        return f'<pre class="{NO_FORMULAS}" style="{style}">{escape(str(self))}</pre>'


class RecommenderName:
    """What the code in `caller`, which called `explore`, would write to mean `reco`.

    It is what was written between explore's brackets, or else a variable that holds `reco`.
    Failing both, it is a placeholder: a NameError is better than another recommender's list.
    """

    def __init__(self, reco: Recommender, caller: FrameType) -> None:
        self._reco, self._notebook, self._function = reco, caller.f_globals, caller.f_locals
        self._argument = _argument(caller)
        self._ingredients = self._look_up_ingredients()

    def __str__(self) -> str:
        """Worked out each time, because a later cell may have given a variable a new value."""
        now = self._look_up_ingredients()
        unchanged = all(map(operator.is_, now, self._ingredients))
        written = ast.unparse(self._argument) if self._argument and unchanged else UNNAMED
        names = [
            name
            for name, value in [*self._notebook.items(), *self._function.items()]
            if value is self._reco and not name.startswith("_")
        ]
        # Inside a function, the notebook's name comes first: no cell can use the function's.
        usable = written in names and written in self._notebook
        return names[0] if names and not usable else written

    def _look_up_ingredients(self) -> list[object]:
        """The values that the argument is made from, as they are now."""
        values = []
        for code in _lookups(self._argument) if self._argument else []:
            try:
                values.append(eval(code, self._notebook, self._function))
            except (NameError, AttributeError, LookupError, TypeError):
                values.append(None)
        return values


def _lookups(argument: ast.expr) -> list[str]:
    """The whole of `recos["a"]`, which calls nothing; of any other argument, its variables."""
    if not _calls(argument):
        return [ast.unparse(argument)]
    return [node.id for node in ast.walk(argument) if isinstance(node, ast.Name)]


def _argument(caller: FrameType) -> ast.expr | None:
    """What `caller` wrote between the brackets of `explore(...)`, if it is safe to run again."""
    where = inspect.getframeinfo(caller, context=0).positions
    try:
        code = ast.parse("".join(linecache.getlines(caller.f_code.co_filename)))
    except SyntaxError:  # the file has been edited since it was run
        return None
    for call in _calls(code):
        here = where and (call.end_lineno, call.end_col_offset) == where[1::2]
        if here and _called(call) == "explore":
            [argument] = [*call.args, *(keyword.value for keyword in call.keywords)]
            takes_a_dot = isinstance(argument, ast.Name | ast.Attribute | ast.Subscript | ast.Call)
            if takes_a_dot and _REPEATABLE.issuperset(map(_called, _calls(argument))):
                return argument
    return None


def _calls(code: ast.AST) -> list[ast.Call]:
    return [node for node in ast.walk(code) if isinstance(node, ast.Call)]


def _called(call: ast.Call) -> str:
    """The function's own name: "only" for `reco.only("keywords")`."""
    return ast.unparse(call.func).rpartition(".")[2]

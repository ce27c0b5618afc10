"""A solution's source as a learner would write it: no annotations, and ready to paste."""

import ast
import inspect
import re
import sys

from reco_helpers.course.checker.exercise import Function


def listing(function: Function) -> str:
    """The function, after the imports, constants and functions of its module that it uses."""
    module = vars(sys.modules[function.__module__])
    header: list[str] = []
    functions: list[str] = []
    names = [function.__name__]
    for name in names:  # grows as each function's needs are found
        value = module[name]
        if inspect.ismodule(value):
            alias = "" if value.__name__ == name else f" as {name}"
            header.insert(0, f"import {value.__name__}{alias}")
        elif not callable(value):
            header.append(f"{name} = {value!r}")
        elif value.__module__ != function.__module__:
            header.insert(0, f"from {value.__module__} import {name}")
        else:
            source = _without_annotations(inspect.getsource(value))
            functions.insert(0, source.strip())
            used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
            names += sorted(used & set(module) - set(names) - set(value.__code__.co_varnames))
    return "\n\n\n".join(filter(None, ["\n".join(header), *functions]))


def _without_annotations(source: str) -> str:
    """Cut them out of the text, since writing the tree back would lose the comments."""
    text = source.encode()  # the tree counts columns in bytes
    lines = text.splitlines(keepends=True)
    spans = [
        (
            sum(map(len, lines[: note.lineno - 1])) + note.col_offset,
            sum(map(len, lines[: note.end_lineno - 1])) + note.end_col_offset,
        )
        for node in ast.walk(ast.parse(source))
        if (note := getattr(node, "annotation", None) or getattr(node, "returns", None))
    ]
    for start, end in sorted(spans, reverse=True):
        text = re.sub(rb"(: | -> )\Z", b"", text[:start]) + text[end:]
    return text.decode()

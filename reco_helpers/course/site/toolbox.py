"""The part of a lesson that an answer can use in the browser. in_browser.py unpacks it."""

import ast
import pickle
import zlib
from typing import Any

import numpy as np

_LARGEST_ARRAY = 2_000_000  # bytes


def pack(cells: list[str], names: dict[str, Any]) -> bytes:
    """The imports and functions in `cells`, and the plain values of `names` that those read."""
    code: list[str] = []
    read: set[str] = set()
    for cell in cells:
        for node in ast.parse(cell).body:
            if isinstance(node, ast.FunctionDef):
                code.append(ast.get_source_segment(cell, node) or "")
                read |= _outer_names(node)
            elif isinstance(node, ast.ImportFrom):
                # One name at a time, since `top_k` can be imported there and `explore` can't.
                code += [f"from {node.module} import {ast.unparse(name)}" for name in node.names]
            elif isinstance(node, ast.Import):
                code.append(ast.unparse(node))
    plain = {name for name, value in names.items() if _is_plain(value)}
    values = {name: names[name] for name in sorted(read & plain)}
    others = sorted(name for name in set(names) - plain if not name.startswith("_"))
    return zlib.compress(pickle.dumps((code, values, others), protocol=4))


def _outer_names(function: ast.FunctionDef) -> set[str]:
    """The names that a function uses without giving them a value itself."""
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - own


def _is_plain(value: Any) -> bool:
    """Whether Python and NumPy are enough to rebuild the value, and it is small enough to send."""
    if type(value) in (list, tuple, set, dict):
        return all(map(_is_plain, value.items() if isinstance(value, dict) else value))
    if isinstance(value, np.ndarray):
        return not value.dtype.hasobject and value.nbytes <= _LARGEST_ARRAY
    return value is None or isinstance(value, str | int | float | np.generic)

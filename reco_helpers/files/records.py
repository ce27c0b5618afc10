"""JSON, JSON Lines, and the same lists and dicts in Python."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from reco_helpers.files.grid import Grid, column_names
from reco_helpers.files.roles import Role, listed

Found = tuple[str, Any]  # a path such as "data['posts']", and the table there
_ARTICLES = re.compile(r"(?i)\['(articles|(blog_?)?posts|items|entries|billets)'\]$")
_DRUPAL_KEYS = {"value", "format", "processed", "summary", "target_type", "target_uuid", "url"}


def read_json(data: bytes, roles: Sequence[Role], by_line: bool) -> Grid:
    if not by_line:
        return from_json(_parse(data), roles)
    lines = {n: _parse(line, n) for n, line in enumerate(data.splitlines(), 1) if line.strip()}
    records = [*lines.values()]
    if len(records) == 1:  # it may be a whole export, on one line
        return from_json(records, roles)
    return _from_records(records, np.array([*lines]), "line")


def from_json(value: Any, roles: Sequence[Role]) -> Grid:
    """The one table in `value`, however deep it lies."""
    tables = dict(_tables(value, roles, "data"))
    if len(tables) > 1:
        raise ValueError(
            f"The JSON holds several lists of records: {listed([*tables])}. Read it with "
            f"data = json.load(file), and pass the right one, such as {next(iter(tables))}."
        )
    if not tables and isinstance(value, dict) and {dict, list} & set(map(type, value.values())):
        raise ValueError(
            f"Found no list of records in the JSON, whose keys are {listed([*map(str, value)])}. "
            "If it is a single record, put it in square brackets."
        )
    table = next(iter(tables.values()), value if isinstance(value, list) else [value])
    records, labels = ([*table.values()], [*table]) if isinstance(table, dict) else (table, None)
    return _from_records(records, np.arange(len(records)) + 1, "record", labels)


def _tables(value: Any, roles: Sequence[Role], path: str) -> Iterator[Found]:
    """Each list of records, or dict of records by label, in `value`."""
    if _is_records(value):
        yield from _records_or_contents(value, dict(enumerate(value[:2])), roles, path)
    elif isinstance(value, dict) and value:
        nested = all(isinstance(part, dict | list) for part in value.values())
        if _is_keyed_by_id(value, roles):
            yield from _records_or_contents(value, dict(islice(value.items(), 5)), roles, path)
        elif inner := _tables_within(value, roles, path):
            yield from inner
        elif nested and (path == "data" or _has_usual_name(value, roles)):
            yield path, _columns_as_records(value)


def _tables_within(parts: dict[Any, Any], roles: Sequence[Role], path: str) -> list[Found]:
    return [t for key, part in parts.items() for t in _tables(part, roles, f"{path}[{key!r}]")]


def _records_or_contents(
    records: Any, first: dict[Any, Any], roles: Sequence[Role], path: str
) -> list[Found]:
    """[{"name": "Blog", "posts": [...]}] only wraps its posts. Two blogs might be the table."""
    if len(records) > 1 and any(role.choice for role in roles):
        return [(path, records)]
    inner = [found for found in _tables_within(first, roles, path) if _ARTICLES.search(found[0])]
    return inner if inner and len(records) == 1 else [*inner, (path, records)]


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _has_usual_name(keys: Iterable[Any], roles: Sequence[Role]) -> bool:
    return any(role.recognises(str(key)) for key in islice(keys, 50) for role in roles)


def _is_keyed_by_id(value: dict[Any, Any], roles: Sequence[Role]) -> bool:
    """Such as {"a1": {"title": ...}, "a2": {"title": ...}}."""
    parts = [*value.values()]
    if not all(isinstance(part, dict) for part in parts):
        return False
    only_wraps = len(parts) == 1 and any(_tables(parts[0], roles, ""))
    return not only_wraps and _has_usual_name(set.intersection(*map(set, parts)), roles)


def _columns_as_records(value: dict[Any, Any]) -> Any:
    """From {"title": [...], "text": [...]}, or each column as an object, as pandas writes it."""
    if len({len(part) for part in value.values() if isinstance(part, list)}) > 1:
        raise ValueError(f"The columns {listed([*map(str, value)])} differ in length.")
    columns = {k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in value.items()}
    labels = dict.fromkeys(label for column in columns.values() for label in column)
    rows = {label: {k: v.get(label) for k, v in columns.items()} for label in labels}
    numbered = [*map(str, labels)] == [*map(str, range(len(labels)))]
    return [*rows.values()] if numbered else rows


def _from_records(records: list[Any], numbers: Any, unit: str, labels: Any = None) -> Grid:
    for number, record in zip(numbers, records, strict=True):
        if not isinstance(record, dict):
            raise ValueError(
                f'Each {unit} must be an object such as {{"id": "a1", ...}}, but {unit} '
                f"{number} is {str(record)[:40]}."
            )
    columns = list(_columns(records))
    if labels:
        columns.append(("index", np.array(labels, dtype=object)))
    names = column_names(name for name, _ in columns)
    return Grid(names, (c for _, c in columns), numbers, unit, names[-1] if labels else None)


def _columns(records: list[Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """{"author": {"name": "A"}} gives a column "author.name"."""
    for key, column in pd.DataFrame(records, dtype=object).items():
        cells = column.to_numpy()
        types = set(map(type, cells))
        if list in types:
            cells = np.fromiter(map(_without_wrappers, cells), object)
        if dict in types:
            nested = np.array([isinstance(cell, dict) for cell in cells])
            yield from _columns(np.where(nested, cells, np.array({})).tolist(), f"{prefix}{key}.")
            cells = np.where(nested, np.array(None), cells)
            if pd.isna(cells).all():
                continue
        yield f"{prefix}{key}", cells


def _without_wrappers(cell: Any) -> Any:
    """Drupal writes each field as a list, such as "title": [{"value": "Roses"}]."""
    if not _is_records(cell):
        return cell
    for key in ("value", "target_id"):
        if all(isinstance(i, dict) and key in i and i.keys() - {key} <= _DRUPAL_KEYS for i in cell):
            return cell[0][key] if len(cell) == 1 else [item[key] for item in cell]
    return cell


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):  # json would keep the last value and lose the others
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"A JSON object has the key {key!r} twice. Rename or remove one.")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _parse(data: bytes, line: int | None = None) -> Any:
    try:
        return _DECODER.decode(data.decode())
    except json.JSONDecodeError as error:
        raise ValueError(
            f"The JSON is broken at line {line or error.lineno}, column {error.colno}: "
            f"{error.msg}. Correct it there, or export the file again."
        ) from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply: export a plain list of records.") from None

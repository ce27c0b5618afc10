"""JSON and JSON Lines."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TextIO

from reco_helpers.files.cells import as_text
from reco_helpers.files.columns import Role, listed
from reco_helpers.files.grid import BLOCK_ROWS, Block, Grid, column_names, make_block, unused

Record = dict[str, Any]
Numbered = Iterable[tuple[int, Any]]


def read_json_lines(file: TextIO) -> Grid:
    def records() -> Numbered:
        file.seek(0)
        return ((n, _parse(line, n)) for n, line in enumerate(file, 1) if line.strip())

    return _grid(records, "line")


def read_json(file: TextIO, roles: Sequence[Role]) -> Grid:
    records, index = _records_in(_parse(file.read()), roles)
    return _grid(lambda: enumerate(records, 1), "record", index)


def _records_in(value: Any, roles: Sequence[Role]) -> tuple[list[Any], str | None]:
    """The records in each usual shape of JSON, and the column that their keys went to."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value], None
    lists = [k for k, v in value.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) > 1:
        raise ValueError(
            f"The JSON holds several lists of records: {listed(lists)}. Pass one as a DataFrame: "
            f"pd.DataFrame(data[{lists[0]!r}])."
        )
    if lists:  # {"articles": [{...}, {...}]}
        return value[lists[0]], None
    if not value or not all(isinstance(each, dict | list) for each in value.values()):
        return [value], None
    parts = {k: v if isinstance(v, dict) else dict(enumerate(v)) for k, v in value.items()}
    inner = list(dict.fromkeys(key for part in parts.values() for key in part))
    if any(role.recognises(str(key)) for key in inner[:50] for role in roles):
        index = unused("index", map(str, inner))  # {"a1": {"title": ...}, "a2": {...}}
        return [{index: key, **part} for key, part in parts.items()], index
    # {"title": [...], "text": [...]}, or each column as an object, which is how pandas writes it
    records = [{name: part.get(key) for name, part in parts.items()} for key in inner]
    if list(map(str, inner)) == list(map(str, range(len(inner)))):
        return records, None
    index = unused("index", parts)
    return [{index: key, **each} for key, each in zip(inner, records, strict=True)], index


def _grid(records: Callable[[], Numbered], unit: str, index: str | None = None) -> Grid:
    def flat_records() -> Iterator[tuple[int, Record]]:
        for number, record in records():
            if not isinstance(record, dict):
                raise ValueError(
                    f'Each {unit} must be an object such as {{"id": "a1", ...}}, but {unit} '
                    f"{number} is {str(record)[:40]}."
                )
            yield number, _flat(record)

    def blocks() -> Iterator[Block]:
        remaining = flat_records()
        while batch := dict(islice(remaining, BLOCK_ROWS)):
            columns = ([as_text(each.get(key)) for each in batch.values()] for key in keys)
            yield make_block(names, batch, columns)

    # A first pass, because the last record may have a key that no other has.
    keys = list(dict.fromkeys(key for _, record in flat_records() for key in record))
    names = column_names(keys)
    return Grid(names, blocks(), unit, index)


def _flat(record: Record) -> Record:
    """{"author": {"name": "A"}} becomes {"author.name": "A"}."""
    if dict not in map(type, record.values()):
        return record
    pairs: list[tuple[str, Any]] = []
    for key, value in record.items():
        if isinstance(value, dict):
            pairs += [(f"{key}.{inner}", each) for inner, each in _flat(value).items()]
        else:
            pairs.append((key, value))
    return _without_repeats(pairs)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):  # json would keep the last value and lose the others
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ValueError(f"A JSON object has the key {key!r} twice. Rename or remove one.")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats, strict=False)


def _parse(text: str, line: int | None = None) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"The JSON is broken at line {line or error.lineno}, column {error.colno}: "
            f"{error.msg}. Correct it there, or export the file again."
        ) from None
    except RecursionError:
        raise ValueError("The JSON is nested too deeply: export a plain list of records.") from None

"""A user's file or DataFrame -> a catalog or a log."""

from dataclasses import replace
from typing import Any

import pandas as pd

from reco_helpers.catalog import Catalog
from reco_helpers.log import Log
from reco_helpers.paths import DATA

__all__ = ["load_catalog", "load_log"]


def _read(source: Any) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        return source.astype(str).fillna("")
    with open(source, "rb") as file:  # noqa: PTH123
        return pd.read_csv(file, dtype=str, na_filter=False)


def _pop(frame: pd.DataFrame, *names: str | None) -> Any:
    return next((frame.pop(name).tolist() for name in names if name in frame), None)


def load_catalog(
    source: Any = None, *, id: str | None = None, title: str | None = None, text: str | None = None
) -> Catalog:
    frame = _read(DATA / "catalog.csv" if source is None else source)
    blank = [""] * len(frame)
    main = {
        "id": _pop(frame, id, "id", "item_id") or [str(n + 1) for n in range(len(frame))],
        "title": _pop(frame, title, "title", "titre", "name") or blank,
        "text": _pop(frame, text, "text", "contenu", "description") or blank,
    }
    return Catalog(main | {str(name): frame[name].tolist() for name in frame})


def load_log(
    source: Any = None,
    *,
    reader: str | None = None,
    article: str | None = None,
    time: str | None = None,
) -> Log:
    frame = _read(DATA / "simulated_log.csv" if source is None else source)
    times = _pop(frame, time, "time", "created_at")
    if times is not None:
        times = pd.to_datetime(times, format="ISO8601", utc=True).tz_localize(None).to_numpy()
    readers = _pop(frame, reader, "reader", "user_id")
    log = Log.from_columns(readers, _pop(frame, article, "article", "item_id"), times)
    return replace(log, simulated=source is None)

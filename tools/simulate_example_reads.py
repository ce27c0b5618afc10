"""Write data/examples/simulated_reads.csv: `python tools/simulate_example_reads.py`.

Each simulated reader has two favourite rubriques. No text or vector plays a part, so the log
can show that a method finds an article's rubrique, and nothing about real readers.
"""

import csv
import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from reco_helpers.files import load_catalog
from reco_helpers.paths import DATA
from reco_helpers.support.writing import replacing

EXAMPLES = DATA / "examples"
READERS = 150
DELETED = {"020": "Potager"}  # read, but no longer in blog.csv
FIRST_DAY = datetime(2026, 1, 5, 7)  # after the last article came out


def simulated_reads() -> Iterator[tuple[datetime, str, str]]:
    catalog = load_catalog(EXAMPLES / "blog.csv")
    rubrique_of = dict(zip(catalog.ids, catalog.column("Rubrique"), strict=True))
    rubriques = sorted(set(rubrique_of.values()) - {"Vie du blog"})
    rng = random.Random(0)
    for reader in range(1, READERS + 1):
        liking = dict(zip(rng.sample(rubriques, 2), (30.0, 8.0), strict=True))
        unread = {article: liking.get(name, 1.0) for article, name in rubrique_of.items()}
        unread |= {article: liking.get(name, 1.0) / 5 for article, name in DELETED.items()}
        day = FIRST_DAY + timedelta(days=rng.randrange(90))
        for _ in range(rng.randint(5, 12)):
            [article] = rng.choices(list(unread), list(unread.values()))
            del unread[article]
            day += timedelta(days=rng.randint(1, 10))
            yield day + timedelta(minutes=rng.randrange(15 * 60)), f"sim{reader:03}", article


def write(path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="cp1252", newline="") as file:
        writer = csv.writer(file, delimiter=";")
        writer.writerow(["Lecteur", "Réf article", "Lu le"])
        for time, reader, article in sorted(simulated_reads()):
            writer.writerow([reader, article, f"{time:%d/%m/%Y %H:%M}"])


if __name__ == "__main__":
    write(EXAMPLES / "simulated_reads.csv")

"""Write data/simulated_log.csv: invented readers of the bundled catalog.

They choose from topics, levels and dates alone, never from the texts or their embeddings. The
log is for practising evaluation, and says nothing about real readers.
"""

import random
from datetime import datetime, timedelta

from reco_helpers import Article, load_catalog
from reco_helpers.paths import DATA
from reco_helpers.support.writing import write_text

LEVELS = ["débutant", "intermédiaire", "avancé"]
READERS = 600
START, END = datetime(2026, 1, 5), datetime(2026, 12, 31)


def simulate(seed: int = 0) -> str:
    """The log, as the text of a CSV file."""
    chance = random.Random(seed)
    articles = list(load_catalog())
    topics = sorted({article.fields["topic"] for article in articles})
    lines = ["reader,article,time"]
    for number in range(1, READERS + 1):
        reads = one_reader(chance, articles, topics)
        lines += [f"sim{number},{article.id},{time:%Y-%m-%d %H:%M}" for article, time in reads]
    return "\n".join(lines) + "\n"


def one_reader(
    chance: random.Random, articles: list[Article], topics: list[str]
) -> list[tuple[Article, datetime]]:
    """A reader has a main topic, a second one and a level, and may move on after a long break."""
    (main, second), level = chance.sample(topics, 2), chance.randrange(len(LEVELS))
    time = START + timedelta(minutes=chance.randrange(280 * 24 * 60))
    reads: list[tuple[Article, datetime]] = []
    for _ in range(chance.randint(3, 14)):
        seen = {article.id for article, _ in reads}
        unread = [a for a in articles if a.id not in seen and published(a) < time]
        [topic] = chance.choices([main, second, chance.choice(topics)], [0.7, 0.2, 0.1])
        choices = [a for a in unread if a.fields["topic"] == topic] or unread
        [article] = chance.choices(choices, [appeal(a, level, time) for a in choices])
        reads.append((article, time))
        if chance.random() < 0.15:
            time += timedelta(days=chance.randint(20, 70))
            main, second = chance.choice(topics), main
        else:
            time += timedelta(minutes=chance.choice([7, 12, 25, 1500, 4400]))
        if time > END:
            break
    return reads


def appeal(article: Article, level: int, time: datetime) -> float:
    """Readers prefer their own level, and what came out lately."""
    gap = abs(LEVELS.index(article.fields["level"]) - level)
    return 0.3**gap * (0.3 + 0.5 ** ((time - published(article)).days / 60))


def published(article: Article) -> datetime:
    return datetime.fromisoformat(article.fields["date"])


if __name__ == "__main__":
    write_text(DATA / "simulated_log.csv", simulate())

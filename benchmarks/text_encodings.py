"""How three ways of using chardet read short files: the table of encodings in docs/files.md.

uv run python benchmarks/text_encodings.py
"""

import random
from collections import Counter
from functools import partial

import chardet

from reco_helpers import load_catalog
from reco_helpers.files.encodings import as_utf8

FRENCH = [title.replace("'", "’") for title in load_catalog().column("title")]
# Model-written titles, and the encodings in which each language's files are saved.
LANGUAGES = {
    "utf-8 utf-16 cp1252 mac-roman iso8859-15 cp850": FRENCH + ["Œufs à 5 €", "Cœur de bœuf"] * 9,
    "utf-8 cp1252 mac-roman": ["It’s a rose", "Roses – a guide", "“Best” soil", "Café", "£5"],
    "cp1252 mac-roman": ["Äpfel und Birnen", "Größe zählt", "¿Qué plantar?", "Coração de boi"],
    "cp1251 koi8-r": ["Борщ со сметаной", "Как посадить томаты", "Уход за розами", "Чай"],
    "cp1250 iso8859-2": ["Żurek z jajkiem", "Pielęgnacja róż zimą", "Kočka a pes", "Pomidory"],
    "shift_jis": ["トマトの育て方", "冬のバラの手入れ", "今週のニュース"],
}
WESTERN = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


def files():
    chance = random.Random(0)
    for encodings, titles in LANGUAGES.items():
        for encoding in encodings.split():
            for rows in [1, 2, 5, 20, 100] * 8:
                lines = (f"{n};{chance.choice(titles)}\r\n" for n in range(rows))
                data = "".join(["id;titre\r\n", *lines]).encode(encoding, "ignore")
                if not data.isascii():
                    yield data, data.decode(encoding)


def follow(data, **options):
    return data.decode(chardet.detect(data, compat_names=False, **options)["encoding"])


def outcome(policy, data, text):
    try:
        return "right" if policy(data) == text else "wrong letters"
    except ValueError:
        return "refused"


if __name__ == "__main__":
    policies = {
        "Follow chardet": follow,
        "Unicode and Windows-1252 alone": partial(follow, include_encodings=WESTERN),
        "The same, and ask about unlikely letters": lambda data: as_utf8(data, None).decode(),
    }
    for name, policy in policies.items():
        print(name, dict(Counter(outcome(policy, *file) for file in files())))

"""`reco-related` again after one post was edited, beside a script that caches its vectors."""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from reco_helpers import LocalEmbedder
from timings.clock import race

# What a site's owner would write. It reads only the start of each post, and uses no keywords.
SCRIPT = """
import hashlib, json, pickle, sys
from pathlib import Path
import numpy as np
from sentence_transformers import SentenceTransformer

site, model, revision = Path(sys.argv[1]), *sys.argv[2:]
texts = {path.stem: path.read_text("utf-8") for path in sorted(site.glob("posts/*.md"))}
keys = [hashlib.sha256(text.encode()).hexdigest() for text in texts.values()]
file = site / "vectors.pickle"
cache = pickle.loads(file.read_bytes()) if file.exists() else {}
if new := {key: text for key, text in zip(keys, texts.values()) if key not in cache}:
    model = SentenceTransformer(model, revision=revision, device="cpu")
    cache |= zip(new, model.encode(list(new.values()), normalize_embeddings=True))
    file.write_bytes(pickle.dumps(cache))
vectors, ids = np.array([cache[key] for key in keys]), list(texts)
best = np.argsort(-vectors @ vectors.T)[:, 1:6]
lists = {post: [ids[row] for row in rows] for post, rows in zip(ids, best)}
(site / "theirs.json").write_text(json.dumps(lists))
"""
# As in the course's own install, which has none of these three for its libraries to import.
OURS = """import sys; sys.modules.update(torch=None, transformers=None, pyarrow=None)
from reco_helpers.commands.related import main; sys.exit(main())"""


def write_posts(folder, paragraphs, size):
    """Posts of eight real paragraphs each, some 6,000 characters, with a link to another."""
    draw = random.Random(0)
    folder.mkdir()
    for number in range(size):
        body = "\n\n".join(draw.sample(paragraphs, 8))
        title = json.dumps(" ".join(body.split()[:6]))
        link = f"[À lire aussi](../post-{draw.randrange(size)}/)"
        post = f"---\ntitle: {title}\ndate: 2024-01-01\n---\n\n{body}\n\n{link}\n"
        (folder / f"post-{number}.md").write_text(post, "utf-8")


def run(folder, size=300):
    with (folder / "piaf/paragraphs.csv").open(encoding="utf-8") as file:
        paragraphs = [row["contenu"] for row in csv.DictReader(file)]
    model = LocalEmbedder()
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        write_posts(site / "posts", paragraphs, size)

        def after_an_edit(*command):
            def edit_and_run():
                # Never the same edit twice, even across runs, or the cache would have it.
                sentence = f"Mise à jour {random.getrandbits(32)}."
                with (site / "posts/post-0.md").open("a", encoding="utf-8") as post:
                    post.write(f"\n{sentence}\n")
                subprocess.run([sys.executable, "-c", *command], check=True, capture_output=True)

            edit_and_run()  # fills the cache
            return edit_and_run

        ours = after_an_edit(OURS, site / "posts", "-o", site / "ours.json")
        theirs = after_an_edit(SCRIPT, site, model.model, model.revision)
        os.environ["HF_HUB_OFFLINE"] = "1"  # so that the script doesn't wait for the hub
        race(f"one edit among {size} posts", ours, {"sentence-transformers": theirs}, rounds=5)

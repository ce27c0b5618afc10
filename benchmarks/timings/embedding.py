"""New texts through the local model, in float32 and int8, beside sentence-transformers."""

import itertools
import os
import tempfile
import timeit
from functools import partial
from pathlib import Path
from shutil import copytree

import pandas as pd
from sentence_transformers import SentenceTransformer

from reco_helpers import LocalEmbedder, load_catalog
from timings.clock import python, race

MODEL = "ibm-granite/granite-embedding-107m-multilingual"
# As in the course's own install, where CTranslate2 finds no PyTorch to import.
OURS = """import sys, uuid; sys.modules.update(torch=None, transformers=None)
import reco_helpers; reco_helpers.LocalEmbedder()([str(uuid.uuid4())])"""
THEIRS = f"""import uuid; from sentence_transformers import SentenceTransformer as S
model = S({MODEL!r}, local_files_only=True, model_kwargs=dict(dtype="float32"))
model.encode([str(uuid.uuid4())])"""
BATCH_SIZES = (2, 4, 8, 16, 32, 64, 128)


def run(folder):
    model = LocalEmbedder().download()
    theirs = SentenceTransformer(MODEL, model_kwargs={"dtype": "float32"})
    questions = pd.read_csv(folder / "piaf/questions.csv")["question"].tolist()
    inputs = {
        "one question": questions[:1],
        "500 questions": questions[:500],
        "200 paragraphs": load_catalog(folder / "piaf/paragraphs.csv").texts()[:200],
    }
    with tempfile.TemporaryDirectory() as cache:
        copytree(model, Path(cache, "models", model.name))
        os.environ["RECO_CACHE_DIR"] = cache
        ours = {precision: LocalEmbedder(precision=precision) for precision in ("float32", "int8")}
        runs = itertools.count()

        def timed(embed, texts):
            # A new number each time keeps the cache from answering.
            return lambda: embed([f"{text} {run}" for run in [next(runs)] for text in texts])

        for embed in (*ours.values(), theirs.encode):
            embed(["Prêt ?"])
        for name, texts in inputs.items():
            # The peer always runs in float32, at whichever batch size suits these texts best.
            peers = {n: timed(partial(theirs.encode, batch_size=n), texts) for n in BATCH_SIZES}
            best = min(peers, key=lambda n, peers=peers: timeit.timeit(peers[n], number=1))
            for precision, embedder in ours.items():
                race(
                    f"embed {name}, {precision}",
                    timed(embedder, texts),
                    {f"sentence-transformers in batches of {best}": peers[best]},
                )
        race("first vector", python(OURS), {"sentence-transformers": python(THEIRS)})

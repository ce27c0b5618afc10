"""New texts through the local model, beside sentence-transformers, both in float32."""

import itertools
import os
import tempfile
import warnings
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


def run(folder):
    warnings.filterwarnings("ignore", "(?s).*texts cut")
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
        ours, runs = LocalEmbedder(), itertools.count()

        def timed(embed, texts):
            # A new number each time keeps the cache from answering.
            return lambda: embed([f"{text} {run}" for run in [next(runs)] for text in texts])

        ours(["Prêt ?"]), theirs.encode(["Prêt ?"])
        for name, texts in inputs.items():
            race(
                f"embed {name}",
                timed(ours, texts),
                {"sentence-transformers": timed(theirs.encode, texts)},
            )
        race("first vector", python(OURS), {"sentence-transformers": python(THEIRS)})

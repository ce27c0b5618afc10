"""Small embedders and models for the tests. Their vectors mean nothing."""

import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "un", "deux", "trois", "quatre", "cinq"]


class Counting:
    """Gives each text a vector of its own, and remembers what it was asked."""

    def __init__(self, identity="test:1", dimensions=8, fail_after=None):
        self.identity, self.dimensions, self.fail_after = identity, dimensions, fail_after
        self.seen = []

    def __call__(self, texts):
        if self.fail_after is not None and len(self.seen) >= self.fail_after:
            raise KeyboardInterrupt
        self.seen += texts
        return 3 * expected(texts, self.dimensions)


def expected(texts, dimensions=8):
    seeds = np.array([zlib.crc32(text.encode()) for text in texts])
    vectors = np.sin(np.outer(seeds, np.arange(1, dimensions + 1)))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def numbered(count):
    return [f"texte {number}" for number in range(count)]


def start_python(code, **env):
    return subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parent,
        env=os.environ | env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def output_of(process):
    output = process.communicate()[0]
    assert process.returncode == 0, output
    return output.strip()


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")


def tiny_model(folder, seed=0, **config):
    """A sentence-transformers folder: a one-layer BERT with random weights, of 8 tokens at most."""
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 16}
    write_json(folder / "config.json", {"model_type": "bert", **sizes, **config})
    kinds = ("Transformer", "Pooling")
    write_json(folder / "modules.json", [{"type": f"st.models.{kind}"} for kind in kinds])
    write_json(folder / "sentence_bert_config.json", {"max_seq_length": 8})
    write_json(folder / "1_Pooling/config.json", {"pooling_mode_mean_tokens": True})

    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    tokenizer.save(str(folder / "tokenizer.json"))

    tables = {"word": len(WORDS), "position": 16, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, 8) for name, rows in tables.items()}
    layer = "encoder.layer.0"
    dense = ["self.query", "self.key", "self.value", "output.dense"]
    for name in [*(f"attention.{name}" for name in dense), "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{name}.weight": (8, 8), f"{layer}.{name}.bias": (8,)}
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (8,), f"{name}.LayerNorm.bias": (8,)}
    random, header, body = np.random.default_rng(seed), {}, b""
    for name, shape in shapes.items():
        data = random.standard_normal(shape).astype("<f4").tobytes()
        offsets = [len(body), len(body) + len(data)]
        header[name] = {"dtype": "F32", "shape": shape, "data_offsets": offsets}
        body += data
    head = json.dumps(header).encode()
    head += b" " * (-len(head) % 8)
    (folder / "model.safetensors").write_bytes(len(head).to_bytes(8, "little") + head + body)
    return folder

"""Turn a sentence-transformers folder into a CTranslate2 model, without PyTorch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from tokenizers import Tokenizer, normalizers, pre_tokenizers

from reco_helpers.embeddings.local.settings import (
    DamagedFile,
    first_position,
    needed,
    read_json,
    read_settings,
)
from reco_helpers.support.vectors import Floats

_FLOAT_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


def convert(source: Path, target: Path, model: str, identity: str) -> None:
    settings = read_settings(source, model, identity)
    tokenizer = _tokenizer(source)
    file = needed(source, "model.safetensors")
    try:
        spec = _spec(read_json(source, "config.json"), _read_weights(file))
    except (KeyError, ValueError) as error:
        raise DamagedFile(
            f"{file} is damaged, or isn't this model's weights ({error!r:.100}). Get it again."
        ) from None
    target.mkdir(parents=True)
    spec.save(str(target))
    tokenizer.save(str(target / "tokenizer.json"), pretty=False)
    settings.save(target)


def _tokenizer(source: Path) -> Tokenizer:
    """The model's tokenizer, with the changes that sentence-transformers makes on loading it."""
    file = needed(source, "tokenizer.json")
    try:
        tokenizer: Any = Tokenizer.from_file(str(file))
    except Exception as error:  # tokenizers raises nothing more precise
        raise DamagedFile(f"{file} is damaged ({error}). Get it again.") from None
    kind = read_json(source, "tokenizer_config.json", optional=True).get("tokenizer_class", "")
    if kind.startswith("XLMRoberta"):  # spaces at either end of a text then make no token
        steps = [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Metaspace()]
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
    if read_json(source, "sentence_bert_config.json", optional=True).get("do_lower_case"):
        usual = [tokenizer.normalizer] if tokenizer.normalizer else []
        tokenizer.normalizer = normalizers.Sequence([normalizers.Lowercase(), *usual])
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer  # type: ignore[no-any-return]


def _read_weights(path: Path) -> dict[str, Floats]:
    """A safetensors file is the size of a JSON header, that header, then the raw arrays."""
    raw = np.fromfile(path, np.uint8)
    body = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    weights = {}
    for name, entry in json.loads(raw[8:body].tobytes()).items():
        if entry.get("dtype") in _FLOAT_TYPES:
            start, end = entry["data_offsets"]
            values = raw[body + start : body + end].view(_FLOAT_TYPES[entry["dtype"]])
            if entry["dtype"] == "BF16":  # the upper half of a float32, which NumPy lacks
                values = np.left_shift(values, 16, dtype=np.uint32).view(np.float32)
            short_name = name.removeprefix("bert.").removeprefix("roberta.")
            weights[short_name] = values.astype(np.float32, copy=False).reshape(entry["shape"])
    return weights


def _spec(config: dict[str, Any], weights: dict[str, Floats]) -> Any:
    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def layer_norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = (weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    positions = weights["embeddings.position_embeddings.weight"][first_position(config) :]
    # Every token of a lone text has type 0, so that type's vector is added here, once for all.
    token_type = weights["embeddings.token_type_embeddings.weight"][0]
    encoder.position_encodings.encodings = positions + token_type
    layer_norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        at, attention = f"encoder.layer.{number}", layer.self_attention
        linear(
            attention.linear[0], *(f"{at}.attention.self.{p}" for p in ("query", "key", "value"))
        )
        linear(attention.linear[1], f"{at}.attention.output.dense")
        layer_norm(attention.layer_norm, f"{at}.attention.output")
        linear(layer.ffn.linear_0, f"{at}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{at}.output.dense")
        layer_norm(layer.ffn.layer_norm, f"{at}.output")

    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config.get("layer_norm_eps", 1e-12)
    spec.register_vocabulary([""] * spec.get_vocabulary_size())
    spec.validate()
    # The model is given token numbers, so it needn't load 250,000 words at every start.
    spec.register_vocabulary([spec.config.unk_token])
    return spec

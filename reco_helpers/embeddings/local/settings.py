"""How a model wants its texts read and pooled, as its own files say."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from reco_helpers.embeddings.types import EmbeddingError

SMALL_FILES = (
    "config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "tokenizer_config.json",
    "1_Pooling/config.json",
)
LARGE_FILES = ("tokenizer.json", "model.safetensors")
CONVERTED_FILES = ("model.bin", "config.json", "vocabulary.json", "tokenizer.json", "settings.json")

_POOLINGS = {"cls": "cls", "cls_token": "cls", "mean": "mean", "mean_tokens": "mean"}


@dataclass(frozen=True)
class Settings:
    identity: str
    pooling: str  # "cls": the first token's vector. "mean": the mean of all the tokens' vectors
    max_tokens: int

    def save(self, folder: Path) -> None:
        (folder / "settings.json").write_text(json.dumps(asdict(self)), encoding="utf-8")

    @staticmethod
    def load(folder: Path) -> "Settings":
        saved = read_json(folder, "settings.json")
        return Settings(saved["identity"], saved["pooling"], saved["max_tokens"])


def read_json(folder: Path, name: str, optional: bool = False) -> Any:
    if optional and not (folder / name).exists():
        return {}
    try:
        return json.loads(needed(folder, name).read_bytes())
    except ValueError as error:
        raise EmbeddingError(f"{folder / name} is damaged ({error}). Get it again.") from None


def needed(folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise EmbeddingError(
            f"The model has no {name} (looked in {folder}). LocalEmbedder takes a "
            "sentence-transformers model with tokenizer.json and model.safetensors."
        )
    return folder / name


def first_position(config: dict[str, Any]) -> int:
    """XLM-RoBERTa numbers its positions from just after the padding token's id."""
    return int(config.get("pad_token_id", 1)) + 1 if config["model_type"] == "xlm-roberta" else 0


def read_settings(source: Path, model: str, identity: str) -> Settings:
    """Read a sentence-transformers folder, refusing whatever would give other vectors here."""

    def require(what: str, value: Any, *supported: str) -> None:
        if value not in supported:
            raise EmbeddingError(
                f"{model} has the {what} {value!r}, but LocalEmbedder runs only "
                f"{' or '.join(map(repr, supported))}. Choose another model, or run this one with "
                "its own library and pass a function as embedder=."
            )

    config = read_json(source, "config.json")
    require("architecture", config.get("model_type"), "bert", "xlm-roberta")
    require("activation", config.get("hidden_act", "gelu"), "gelu")
    require("position encoding", config.get("position_embedding_type", "absolute"), "absolute")
    for module in read_json(source, "modules.json"):
        require("module", module["type"].rpartition(".")[2], "Transformer", "Pooling", "Normalize")
    prompts = read_json(source, "config_sentence_transformers.json", optional=True)
    prompt = prompts.get("prompts", {}).get(prompts.get("default_prompt_name")) or ""
    require("default prompt", prompt, "")

    pooling = read_json(source, "1_Pooling/config.json")
    flags = [name.removeprefix("pooling_mode_") for name, on in pooling.items() if on is True]
    modes = pooling.get("pooling_mode") or [flag for flag in flags if flag != "include_prompt"]
    mode = modes if isinstance(modes, str) else "+".join(modes)
    require("pooling", _POOLINGS.get(mode, mode), "cls", "mean")

    positions = config["max_position_embeddings"] - first_position(config)
    length = (
        read_json(source, "sentence_bert_config.json", optional=True).get("max_seq_length")
        or read_json(source, "tokenizer_config.json", optional=True).get("model_max_length")
        or positions
    )
    return Settings(identity, _POOLINGS[mode], int(min(length, positions)))

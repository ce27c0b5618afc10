"""How a model wants its texts read and pooled, as its own files say."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from reco_helpers.embeddings.local.checksums import CHECKED_FILES, checksum
from reco_helpers.embeddings.types import EmbeddingError
from reco_helpers.support.writing import write_text

SMALL_FILES = (
    "config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "tokenizer_config.json",
    "1_Pooling/config.json",
)
LARGE_FILES = ("tokenizer.json", "model.safetensors")
CONVERTED_FILES = (*CHECKED_FILES, "settings.json")

_POOLINGS = {"cls": "cls", "cls_token": "cls", "mean": "mean", "mean_tokens": "mean"}
_OTHER_WAYS = (
    "Choose another model, or run this one with its own library in a function (embedder=)."
)


class DamagedFile(EmbeddingError):
    """One of a model's original files can't be read."""


@dataclass(frozen=True)
class Settings:
    identity: str
    pooling: str  # "cls": the first token's vector. "mean": the mean of all the tokens' vectors
    max_tokens: int
    checksums: dict[str, int] = field(default_factory=dict)  # release 0.1 saved none

    def save(self, folder: Path) -> None:
        """Write these settings beside the converted files, with each file's checksum."""
        checksums = {name: checksum(folder / name) for name in CHECKED_FILES}
        write_text(folder / "settings.json", json.dumps(asdict(self) | {"checksums": checksums}))

    @staticmethod
    def load(folder: Path) -> "Settings | None":
        """The settings of a converted model, or None if they are missing or damaged."""
        try:
            settings = Settings(**json.loads((folder / "settings.json").read_bytes()))
        except (FileNotFoundError, NotADirectoryError, TypeError, ValueError):
            return None
        return settings if settings.pooling in _POOLINGS else None


def read_json(folder: Path, name: str, optional: bool = False) -> Any:
    if optional and not (folder / name).exists():
        return {}
    try:
        return json.loads(needed(folder, name).read_bytes())
    except ValueError as error:
        raise DamagedFile(f"{folder / name} is damaged ({error}). Get it again.") from None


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
                f"{' or '.join(map(repr, supported))}. {_OTHER_WAYS}"
            )

    config = read_json(source, "config.json")
    require("architecture", config.get("model_type"), "bert", "xlm-roberta")
    require("activation", config.get("hidden_act", "gelu"), "gelu")
    require("position encoding", config.get("position_embedding_type", "absolute"), "absolute")
    for module in read_json(source, "modules.json"):
        require("module", module["type"].rpartition(".")[2], "Transformer", "Pooling", "Normalize")
    _refuse_extras(read_json(source, "config_sentence_transformers.json", optional=True), model)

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


def _refuse_extras(extras: dict[str, Any], model: str) -> None:
    """Refuse what sentence-transformers would add to the texts, or take from the vectors."""
    prompts = extras.get("prompts") or {}
    asked = {
        f"{name} prompt": prompts.get(name) for name in ("query", "document", "passage", "corpus")
    }
    asked["default prompt"] = prompts.get(extras.get("default_prompt_name"))
    asked["truncate_dim"] = extras.get("truncate_dim")
    if found := [f"the {what} {value!r}" for what, value in asked.items() if value]:
        raise EmbeddingError(
            f"{model} sets {' and '.join(found)} in config_sentence_transformers.json, which "
            f"LocalEmbedder doesn't apply. {_OTHER_WAYS}"
        )

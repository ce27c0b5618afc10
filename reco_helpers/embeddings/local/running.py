"""The models that are in memory. Every LocalEmbedder() of a notebook shares one copy."""

import ctypes
import os
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from reco_helpers.embeddings.types import EmbeddingError

if TYPE_CHECKING:
    from reco_helpers.embeddings.local.encoder import Encoder

_loaded: dict[tuple[Path, str], "Encoder"] = {}


def encoder_for(
    folder: Path, identity: str, precision: str, check: Callable[[], object]
) -> "Encoder":
    """The model in `folder`. If it has to be loaded, `check` first makes sure that it is whole."""
    if (encoder := _loaded.get((folder, identity))) is None:
        check()
        import_runtime()
        from reco_helpers.embeddings.local.encoder import Encoder

        for old in list(_loaded)[:-1]:  # two models in memory are enough
            _loaded.pop(old, None)
        encoder = _loaded[folder, identity] = Encoder(folder, precision)
    return encoder


def import_runtime() -> None:
    """Import CTranslate2, the library that runs the model, or say why that fails."""
    try:
        import_module("ctranslate2")
    except (ImportError, OSError) as error:
        remedy = "Install the course again."
        if sys.platform == "win32":
            remedy = (
                "It needs Microsoft's Visual C++ runtime. Install that from "
                "https://aka.ms/vs/17/release/vc_redist.x64.exe and try again."
            )
        raise EmbeddingError(f"The local model can't run ({error}). {remedy}") from None


def _forget_parents_models() -> None:
    """A forked worker inherits the models but not their threads, so it must load its own."""
    for encoder in _loaded.values():
        # Never freed, even at exit, since freeing a model waits for its threads to end.
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(encoder))
    _loaded.clear()


if hasattr(os, "register_at_fork"):  # Windows doesn't fork
    os.register_at_fork(after_in_child=_forget_parents_models)

"""Keeps every test away from the user's cache and keys, and lends a real model and a server."""

import hashlib
import os
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from openai_server import OpenAIServer

ROOT = Path(__file__).parent.parent


def pytest_configure(config):
    """Covers what runs outside any test too: wider fixtures, and nbval's kernels."""
    folder = tempfile.TemporaryDirectory(prefix="reco-tests-", ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
    for name in list(os.environ):
        if name == "RECO_EMBEDDER" or name.startswith("OPENAI_"):
            patch.delenv(name)
    patch.setenv("RECO_CACHE_DIR", str(Path(folder.name, "reco")))
    patch.setenv("HF_HOME", str(Path(folder.name, "hub")))
    patch.delenv("HF_HUB_CACHE", raising=False)
    patch.delenv("RECO_COURSE_COMMAND", raising=False)
    # Tests run side by side, where NumPy's threads would only spin, waiting for each other.
    patch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def no_hints_yet(monkeypatch):
    """As in a new kernel, whichever tests ran before in this process."""
    monkeypatch.setattr("reco_helpers.course.checker.tutor._hints_asked", Counter())


@pytest.fixture(autouse=True)
def cache_dir(monkeypatch):
    """This test's own cache folder, which doesn't exist yet."""
    with tempfile.TemporaryDirectory(prefix="reco-test-", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("RECO_CACHE_DIR", str(Path(folder, "cache")))
        yield Path(folder, "cache")


@pytest.fixture(scope="session")
def cache_with_model():
    """A cache folder for this run, with the default model, which is kept between runs."""
    from reco_helpers.embeddings import EmbeddingError, LocalEmbedder

    converter = (ROOT / "reco_helpers/embeddings/local/convert.py").read_bytes()
    kept = ROOT / ".pytest_cache" / f"model-{hashlib.sha256(converter).hexdigest()[:8]}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RECO_CACHE_DIR", str(kept))
        try:
            model = LocalEmbedder().download()
        except EmbeddingError as error:
            if os.environ.get("CI") == "true" or "Hugging Face hub" not in str(error):
                raise
            pytest.skip(str(error))
    with tempfile.TemporaryDirectory(dir=kept, ignore_cleanup_errors=True) as folder:
        shutil.copytree(model, Path(folder, "models", model.name), copy_function=os.link)
        yield Path(folder)


@pytest.fixture
def real_model(cache_with_model, cache_dir, monkeypatch):
    """The default LocalEmbedder, downloaded, with no cached vector. Subprocesses get it too."""
    from reco_helpers.embeddings import LocalEmbedder

    (cache_with_model / "vectors.sqlite").unlink(missing_ok=True)
    monkeypatch.setenv("RECO_CACHE_DIR", str(cache_with_model))
    return LocalEmbedder()


@pytest.fixture
def openai_server(monkeypatch):
    """An embeddings API on loopback. It sets no variable: `.env` has those that choose it."""
    monkeypatch.setenv("no_proxy", f"127.0.0.1,{os.environ.get('no_proxy', '')}".rstrip(","))
    with OpenAIServer() as server:
        yield server

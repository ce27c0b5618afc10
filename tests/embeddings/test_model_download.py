"""Fetching, checking and mending a model, against a stand-in for the hub on loopback."""

import hashlib
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from embedding_kit import tiny_model
from huggingface_hub import constants

from reco_helpers.embeddings import EmbeddingError, LocalEmbedder
from reco_helpers.embeddings.local import sources
from reco_helpers.support import progress

NEW = ["un deux trois"]


class Hub(ThreadingHTTPServer):
    commit = "a" * 40
    status = None  # answers everything with this
    stall_on = None  # never answers an address that holds this
    garble = False  # changes a byte of the weights on their way


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        if hub.stall_on and hub.stall_on in self.path:
            hub.stopped.wait()
            return
        file = hub.folder / self.path.split("/", 5)[-1]
        body = file.read_bytes() if file.is_file() else b""
        self.send_response(hub.status or (200 if body else 404))
        self.send_header("X-Repo-Commit", hub.commit)
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(flipped(body) if hub.garble and file.suffix != ".json" else body)

    do_HEAD = do_GET

    def log_message(self, *_):
        """Keep quiet."""


def flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with Hub(("127.0.0.1", 0), Handler) as server:
        server.folder, server.stopped = tiny_model(tmp_path), threading.Event()
        address = f"http://127.0.0.1:{server.server_port}"
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 10)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.stopped.set()
        server.shutdown()


def test_a_model_is_fetched_with_no_listing_and_says_when_it_converts(hub, monkeypatch):
    said, hub.stall_on = [], "/api/"
    monkeypatch.setattr(progress, "say", said.append)
    assert np.allclose(LocalEmbedder("some/model")(NEW), LocalEmbedder(hub.folder)(NEW))
    assert said[0].startswith("Converting")


def test_a_branch_stays_at_the_commit_that_was_downloaded(hub):
    LocalEmbedder("some/model").download()
    hub.commit = "b" * 40
    assert LocalEmbedder("some/model").identity == f"local:some/model@{'a' * 40}"
    shutil.rmtree(LocalEmbedder("some/model").folder)
    assert LocalEmbedder("some/model").identity == f"local:some/model@{'b' * 40}"


@pytest.mark.parametrize("trouble", ["offline", "proxy", "config.json", "model.safetensors"])
def test_with_no_hub_a_new_text_offers_the_stick(hub, monkeypatch, trouble):
    hub.status, hub.stall_on = 403 if trouble == "proxy" else None, trouble
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", trouble == "offline")
    monkeypatch.setattr(constants, "HF_HUB_ETAG_TIMEOUT", 0.5)
    monkeypatch.setattr(sources, "_CONNECT_SECONDS", 0.5)
    with pytest.raises(EmbeddingError, match="can't be reached.*--model-from") as caught:
        LocalEmbedder()(NEW)
    assert str(LocalEmbedder().folder) in str(caught.value)


def test_an_unknown_model_is_not_blamed_on_the_network(hub):
    hub.status = 404
    with pytest.raises(EmbeddingError, match="has no model 'some/model'"):
        LocalEmbedder("some/model")(NEW)


def test_an_interrupted_download_can_be_tried_again(hub, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    embedder = LocalEmbedder("some/model")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(progress.DownloadBar, "update", interrupt)
        embedder(NEW * 2 + ["cinq"])
    assert not embedder.is_downloaded()
    assert embedder(NEW).shape == (1, 8)


def test_weights_that_arrive_damaged_are_not_kept(hub):
    embedder, hub.garble = LocalEmbedder("some/model"), True
    with pytest.raises(EmbeddingError, match="model.safetensors arrived damaged"):
        embedder(NEW)
    hub.garble = False
    assert np.allclose(embedder(NEW), LocalEmbedder(hub.folder)(NEW))


@pytest.mark.parametrize("harm", [flipped, lambda data: data[:9], lambda data: b""])
@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "settings.json"])
def test_a_damaged_model_stores_nothing_and_download_mends_it(hub, name, harm):
    embedder = LocalEmbedder("some/model")
    file = embedder.download() / name
    file.write_bytes(harm(file.read_bytes()))
    for use in (embedder.verify, lambda: embedder(NEW)):
        with pytest.raises(EmbeddingError, match=r"is damaged.*\.download\(\)"):
            use()
    embedder.download()
    assert np.allclose(embedder(NEW), LocalEmbedder(hub.folder)(NEW))

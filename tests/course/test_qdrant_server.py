"""Lesson 11's own Qdrant cells, beside someone else's collection: embedded, and on a server."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import closing, suppress

import httpx
import pytest
import qdrant_client
from build_lessons import read_source
from qdrant_client import QdrantClient, models

from reco_helpers.paths import NOTEBOOKS

URL_LINE = 'QDRANT_URL = ":memory:"'


def cells():
    """The code of the set-up cell, and of those tagged "qdrant"."""
    notebook = read_source(NOTEBOOKS / "source" / "11_scaling_up.py")
    set_up, *others = [cell for cell in notebook.cells if cell.cell_type == "code"]
    tagged = [cell for cell in others if "qdrant" in cell.metadata.get("tags", [])]
    return [cell.source for cell in [set_up, *tagged]]


def run_cells(url):
    """Run them all, with only the URL changed."""
    code = "\n".join(cells())
    assert code.count(URL_LINE) == 1
    names = {}
    exec(code.replace(URL_LINE, f"QDRANT_URL = {url!r}"), names)
    names["client"].close()
    return names


def check_two_runs(url, connect):
    """Each run agrees with the helper, and leaves the store as it found it."""
    theirs = "reco-lesson-of-someone-else"
    shape = models.VectorParams(size=2, distance=models.Distance.DOT)
    with closing(connect()) as client:
        client.create_collection(theirs, vectors_config=shape)
        client.upsert(theirs, [models.PointStruct(id=0, vector=[1, 2], payload={"kept": True})])
    runs = [run_cells(url), run_cells(url)]
    assert runs[0]["collection"] != runs[1]["collection"]
    for names in runs:
        assert names["agreement"] == {"similar": True, "profile": True, "filtered": True}
        assert list(names["mmr_agreement"].values()) == [True, True]
    with closing(connect()) as client:
        assert [each.name for each in client.get_collections().collections] == [theirs]
        points, _ = client.scroll(theirs, with_vectors=True)
        assert [(p.id, p.vector, p.payload) for p in points] == [(0, [1, 2], {"kept": True})]


def free_ports():
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        return a.getsockname()[1], b.getsockname()[1]


def wait_until_ready(url, process, log):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(f"{url}/readyz").is_success:
                return
        time.sleep(0.2)
    pytest.fail(f"Qdrant didn't start:\n{log.read_text(encoding='utf-8')}")


@pytest.fixture
def server_url(tmp_path, monkeypatch):
    """A Qdrant server of this test's own: on loopback, in an empty folder, with no telemetry."""
    binary = shutil.which("qdrant")
    if binary is None:
        pytest.skip("No `qdrant` binary on PATH, so lesson 11 wasn't run against a server.")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    http_port, grpc_port = free_ports()
    env = {name: value for name, value in os.environ.items() if not name.startswith("QDRANT")}
    env |= {
        "QDRANT__SERVICE__HOST": "127.0.0.1",
        "QDRANT__SERVICE__HTTP_PORT": str(http_port),
        "QDRANT__SERVICE__GRPC_PORT": str(grpc_port),
        "QDRANT__STORAGE__STORAGE_PATH": str(tmp_path / "storage"),
        "QDRANT__TELEMETRY_DISABLED": "true",
    }
    url, log = f"http://127.0.0.1:{http_port}", tmp_path / "qdrant.log"
    with (
        log.open("wb") as output,
        subprocess.Popen([binary], cwd=tmp_path, env=env, stdout=output, stderr=output) as process,
    ):
        try:
            wait_until_ready(url, process, log)
            yield url
        finally:
            process.kill()


def test_embedded_it_agrees_with_the_helper_and_spares_other_collections(tmp_path, monkeypatch):
    def connect(location=None):  # on disk, so that collections outlive a client, as on a server
        return QdrantClient(path=str(tmp_path))

    monkeypatch.setattr(qdrant_client, "QdrantClient", connect)
    check_two_runs(":memory:", connect)


def test_each_cell_can_be_run_again_after_run_all():
    set_up, connect, *others, clean_up = cells()
    names = {}
    exec("\n".join([set_up, connect, *others, clean_up]), names)
    for code in [*others, clean_up]:
        exec(code, names)
        exec(clean_up, names)
        assert all(names["agreement"].values()) and all(names["mmr_agreement"].values())
        assert names["client"].get_collections().collections == []


def test_on_a_server_it_agrees_with_the_helper_and_spares_other_collections(server_url):
    check_two_runs(server_url, lambda: QdrantClient(server_url))

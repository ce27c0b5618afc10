"""OpenAIEmbedder against llama.cpp's real server, with a tiny model of random weights.

To get the server: micromamba create -p DIR -c conda-forge llama.cpp, then put DIR/bin on the PATH.
"""

import shutil
import socket
import string
import subprocess
import time
from http.client import HTTPConnection

import numpy as np
import pytest

from reco_helpers.embeddings import EmbeddingError, OpenAIEmbedder, embed_texts

pytestmark = pytest.mark.skipif(not shutil.which("llama-server"), reason="needs llama-server")

WIDTH, TOKENS, KEY = 32, 512, "sk-llama-test"
LONG = " ".join(np.random.default_rng(0).choice(["tomates", "et", "radis."], 400))


def write_model(file):
    """A one-layer BERT that makes a token of each letter."""
    gguf = pytest.importorskip("gguf")
    letters = string.ascii_lowercase + string.digits + "."
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"▁{c}" for c in letters)]
    writer = gguf.GGUFWriter(file, "bert")
    writer.add_context_length(TOKENS)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_eps(1e-12)
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)
    writer.add_tokenizer_model("bert")
    writer.add_token_list(words)
    writer.add_token_type_count(2)
    for number, role in enumerate(["pad", "unk", "bos", "sep", "mask"]):
        getattr(writer, f"add_{role}_token_id")(number)

    rows = {"token_embd": len(words), "token_types": 2, "position_embd": TOKENS}
    shapes = {f"{name}.weight": (count, WIDTH) for name, count in rows.items()}
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_up", "ffn_down"):
        shapes |= {f"blk.0.{name}.weight": (WIDTH, WIDTH), f"blk.0.{name}.bias": WIDTH}
    for name in ("token_embd_norm", "blk.0.attn_output_norm", "blk.0.layer_output_norm"):
        shapes |= {f"{name}.weight": WIDTH, f"{name}.bias": WIDTH}
    random = np.random.default_rng(0)
    for name, shape in shapes.items():
        writer.add_tensor(name, random.standard_normal(shape, np.float32) / 4)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def is_up(port):
    connection = HTTPConnection("127.0.0.1", port, timeout=5)
    try:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()


@pytest.fixture(scope="module")
def base_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("llama")
    write_model(folder / "tiny.gguf")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"-m tiny.gguf --embeddings --threads 1 --host 127.0.0.1 --port {port}"
    command = ["llama-server", *options.split(), "--api-key", KEY, "--log-file", "log"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, **quiet) as server:
        try:
            deadline = time.monotonic() + 60
            while not is_up(port):
                assert server.poll() is None and time.monotonic() < deadline, f"see {folder}/log"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def embedder_for(base_url, **options):
    return OpenAIEmbedder("tiny", base_url=base_url, **{"api_key": KEY, "max_retries": 0} | options)


def test_each_text_of_a_batch_gets_its_own_vector(base_url):
    embedder, texts = embedder_for(base_url), ["tomates", "radis du jardin", "un 2 trois"]
    alone = np.concatenate([embedder.embed_some([text]) for text in texts])
    assert (embedder(texts) @ alone.T).argmax(axis=1).tolist() == [0, 1, 2]
    np.testing.assert_allclose(embedder(texts), alone, atol=1e-2)


def test_an_overlong_text_is_named_with_the_servers_reason_and_the_remedy_works(base_url):
    texts = ["court", "bref", LONG, "petit"]
    with pytest.raises(EmbeddingError, match=r"article 2.*HTTP \d+: input.*large.*max_bytes=. 500"):
        embed_texts(embedder_for(base_url), texts, "article {}".format)
    vectors, cut = embed_texts(embedder_for(base_url, max_bytes=500), texts)
    assert vectors.shape == (4, WIDTH) and cut.tolist() == [False, False, True, False]


def test_a_wrong_key_is_told(base_url):
    with pytest.raises(EmbeddingError, match="refused the API key"):
        embedder_for(base_url, api_key="another")(["tomates"])

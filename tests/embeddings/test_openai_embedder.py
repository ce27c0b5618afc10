import copy
import pickle
import socket
import traceback

import numpy as np
import openai
import pytest
from embedding_kit import numbered
from openai_server import vector_of

from reco_helpers import Recommender, load_catalog
from reco_helpers.embeddings import EmbeddingError, OpenAIEmbedder, default_embedder, embed_texts

TEXTS = ["un chat", "deux chiens", "trois oiseaux"]


def embedder_for(server, **options):
    usual = {"base_url": server.base_url, "api_key": server.api_key, "dimensions": 8}
    return OpenAIEmbedder(**usual | options)


def assert_right(vectors, texts):
    np.testing.assert_allclose(vectors, [vector_of(text, 8) for text in texts], atol=1e-6)


def test_the_variables_choose_the_large_model_and_nothing_is_paid_twice(openai_server, monkeypatch):
    for name, value in openai_server.env.items():
        monkeypatch.setenv(name, value)
    assert default_embedder()(TEXTS * 2).shape == (6, 3072)
    monkeypatch.delenv("OPENAI_API_KEY")
    assert default_embedder()(TEXTS).shape == (3, 3072)
    [request] = openai_server.requests
    assert request["model"] == "text-embedding-3-large" and "dimensions" not in request
    assert request["input"] == TEXTS


@pytest.mark.parametrize("inputs", [[""], ["a"] * 2049, ["a" * 8193], ["a" * 8000] * 38])
def test_the_server_enforces_the_rules(openai_server, inputs):
    client = openai.OpenAI(base_url=openai_server.base_url, api_key=openai_server.api_key)
    with pytest.raises(openai.BadRequestError):
        client.embeddings.create(model="text-embedding-3-large", input=inputs)


def test_requests_keep_within_the_input_limit(openai_server):
    texts = numbered(2100)
    assert_right(embedder_for(openai_server, batch_size=5000)(texts), texts)
    assert [len(request["input"]) for request in openai_server.requests] == [2048, 52]
    assert OpenAIEmbedder().batch_size == 2048


def test_requests_keep_within_the_token_limit(openai_server):
    texts = [f"{number} {'é' * 4000}" for number in range(80)]
    assert_right(embedder_for(openai_server)(texts), texts)
    assert [len(request["input"]) for request in openai_server.requests] == [37, 37, 6]


def test_long_texts_are_sent_whole_in_passages_and_paid_for_once(openai_server):
    texts = ["a" * 8192, "€" * 3000, "b" * 9000]
    for _ in ("new", "cached"):
        assert embed_texts(embedder_for(openai_server), texts).cut.tolist() == [False, True, True]
    assert "".join(openai_server.texts) == "".join(texts)


@pytest.mark.parametrize(
    "quirks",
    [
        {"reverse_rows": True, "omit_zero_index": True},
        {"scale": 7.0},
        {"floats_only": True},
        {"max_inputs": 10},
        {"max_inputs": 32, "max_inputs_status": 413},
        {"tokens_a_minute": 400},
    ],
    ids=str,
)
def test_a_compatible_servers_quirks_change_nothing(openai_server, quirks):
    vars(openai_server).update(quirks)
    assert_right(embedder_for(openai_server)(numbered(150)), numbered(150))


def rows(*embeddings, indexes=(0, 1, 2)):
    data = [{"index": i, "embedding": e} for i, e in zip(indexes, embeddings, strict=True)]
    return {"reply": {"data": data}}


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({"api_key": "another"}, "refused the API key"),
        ({"quota": 0}, "quota is spent"),
        ({"status": 429}, "Wait a minute"),
        ({"status": 404}, "doesn't offer you the model"),
        ({"status": 400}, r"refused text 0 .HTTP 400: Failed for Bearer \*\*\*"),
        ({"status": 500}, r"HTTP 500: Failed for Bearer \*\*\*"),
        ({"tokens_a_minute": 5}, "text 0, a passage of 7 bytes.*Limit 5.*max_bytes="),
        ({"status": 502, "html": True}, "HTTP 502"),
        ({"ignore_dimensions": True}, "3072 dimensions when asked for 8"),
        ({"html": True}, "malformed.*not JSON"),
        ({"drop_row": True}, "malformed.*each of the 3 texts"),
        ({"null_vector": True}, "malformed"),
        ({"scale": 0.0}, "malformed"),
        ({"reply": []}, "malformed"),
        ({"reply": {"data": None}}, "malformed"),
        (rows([1], [1], [1], indexes=(0, 1, 1)), "malformed"),
        (rows([1], [1], [1, 2]), "malformed"),
        (rows([1], [1], [None]), "malformed"),
        (rows([], [], []), "malformed"),
        (rows("?", "?", "?"), "malformed"),
    ],
)
def test_a_fault_gets_a_short_error_and_leaves_nothing_behind(openai_server, faults, message):
    embedder, key = embedder_for(openai_server), openai_server.api_key
    vars(openai_server).update(faults)
    with pytest.raises(EmbeddingError, match=message) as caught:
        embedder(TEXTS)
    assert len(str(caught.value)) < 300
    assert key not in "".join(traceback.format_exception(caught.value))
    for name in faults:
        delattr(openai_server, name)
    assert_right(embedder(TEXTS), TEXTS)


def test_what_was_paid_for_survives_a_spent_quota(openai_server):
    embedder, texts = embedder_for(openai_server), numbered(250)
    openai_server.quota = 2
    with pytest.raises(EmbeddingError, match="quota"):
        embedder(texts)
    openai_server.quota, openai_server.requests = None, []
    assert_right(embedder(texts), texts)
    assert openai_server.texts == texts[200:]


@pytest.mark.parametrize(("key", "message"), [(None, "Set OPENAI_API_KEY"), ("sk-é", "Copy it")])
def test_nothing_is_sent_without_a_usable_key(openai_server, key, message):
    with pytest.raises(EmbeddingError, match=message):
        embedder_for(openai_server, api_key=key)(TEXTS)
    assert openai_server.requests == []


def test_a_servers_limit_is_found_once(openai_server):
    vars(openai_server).update(max_inputs=32, max_inputs_status=413)
    embedder_for(openai_server)(numbered(200))
    assert [len(request["input"]) for request in openai_server.requests] == [100, 50] + [25] * 8


@pytest.mark.parametrize("end", ["", "/", "/embeddings"])
def test_azures_address_works_as_it_is_pasted(openai_server, monkeypatch, end):
    openai_server.azure = True
    embedder = embedder_for(openai_server, base_url=f"{openai_server.base_url}{end}?api-version=1")
    assert_right(embedder(TEXTS), TEXTS)
    monkeypatch.setenv("OPENAI_API_KEY", openai_server.api_key)
    assert_right(pickle.loads(pickle.dumps(embedder))(["neuf"]), ["neuf"])


def test_a_pickle_holds_no_secret_before_or_after_a_request(openai_server):
    embedder = embedder_for(openai_server, base_url=f"{openai_server.base_url}?token=hush")
    with_password = OpenAIEmbedder(base_url="https://me:hush@example.test/v1")
    embed_texts(embedder_for(openai_server), load_catalog().texts())
    reco = Recommender(load_catalog(), embedder)  # from the cache, with no request of its own
    for _ in ("before", "after"):
        pickled = pickle.dumps([embedder, with_password, reco])
        assert openai_server.api_key.encode() not in pickled and b"hush" not in pickled
        embedder(TEXTS)
    assert_right(pickle.loads(pickled)[0](TEXTS), TEXTS)
    assert_right(copy.deepcopy(embedder)(["neuf"]), ["neuf"])


def test_an_unpickled_embedder_takes_only_a_key_that_is_meant_for_its_server(
    openai_server, monkeypatch
):
    embedder = pickle.loads(pickle.dumps(embedder_for(openai_server)))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-openai")
    with pytest.raises(EmbeddingError, match="pickled.*Set OPENAI_API_KEY"):
        embedder(TEXTS)
    assert openai_server.requests == []
    openai_server.api_key = "sk-for-openai"
    monkeypatch.setenv("OPENAI_BASE_URL", openai_server.base_url)
    assert_right(embedder(TEXTS), TEXTS)


def test_a_silent_server_times_out(openai_server):
    openai_server.hang = True
    with pytest.raises(EmbeddingError, match="too long.*timeout="):
        embedder_for(openai_server, timeout=0.05, max_retries=0)(TEXTS)


def test_a_dead_server_is_named(openai_server):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        with pytest.raises(EmbeddingError, match=f"{url} (can't be reached|took too long)"):
            embedder_for(openai_server, base_url=url, timeout=3, max_retries=0)(TEXTS)


def test_the_identity_holds_the_server_but_no_secret(monkeypatch):
    usual = OpenAIEmbedder()
    monkeypatch.setenv("OPENAI_BASE_URL", "https://me:secret@Example.test/v1/?key=secret")
    other = OpenAIEmbedder(api_key="secret")
    assert other.identity == 'openai:["https://example.test/v1", "text-embedding-3-large", null]'
    assert "secret" not in repr(other)
    assert "api.openai.com" in usual.identity


@pytest.mark.parametrize(
    "option",
    [
        {"model": ""},
        {"dimensions": 0},
        {"base_url": ""},
        {"batch_size": 0},
        {"timeout": None},
        {"max_bytes": 9000},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        OpenAIEmbedder(**option)

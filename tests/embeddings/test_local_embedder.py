import shutil
import socket

import numpy as np
import pytest
from embedding_kit import output_of, start_python, tiny_model, write_json

from reco_helpers.embeddings import EmbeddingError, LocalEmbedder
from reco_helpers.embeddings.local import sources


@pytest.fixture
def folder(tmp_path):
    return tiny_model(tmp_path / "tiny")


def test_constructing_touches_nothing(cache_dir):
    assert not LocalEmbedder().is_downloaded() and not LocalEmbedder("some/model").is_downloaded()
    assert not cache_dir.exists()


def test_the_default_model_gives_the_vectors_of_sentence_transformers(real_model):
    vectors = real_model(["Un chat dort sur le canapé.", " Deploying  a web API\n"])
    # The first numbers that sentence-transformers 6.3 gives, in float32.
    known = [[0.037985, 0.105632, 0.004478, -0.005957], [0.016425, -0.065508, 0.017441, 0.024645]]
    np.testing.assert_allclose(vectors[:, :4], known, atol=2e-5)


def test_a_copied_folder_needs_no_hub(real_model, tmp_path):
    shutil.copytree(real_model.folder, tmp_path / "models" / real_model.folder.name, symlinks=True)
    assert not any(path.is_symlink() for path in tmp_path.rglob("*"))
    code = """
import sys
from reco_helpers.embeddings import LocalEmbedder
shape = LocalEmbedder()(["Une phrase jamais vue"]).shape
print(shape, {"huggingface_hub", "torch", "openai"} & set(sys.modules))
"""
    process = start_python(code, RECO_CACHE_DIR=str(tmp_path), HF_HUB_OFFLINE="1")
    assert output_of(process) == "(1, 384) set()"
    shutil.rmtree(tmp_path / "models")


@pytest.mark.parametrize("offline", ["0", "1"])
def test_with_no_hub_a_new_text_says_what_to_do(offline):
    code = """
from reco_helpers.embeddings import EmbeddingError, LocalEmbedder
try:
    LocalEmbedder()(["Une phrase jamais vue"])
except EmbeddingError as error:
    print(error)
"""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        process = start_python(code, HF_ENDPOINT=hub, HF_HUB_OFFLINE=offline, no_proxy="127.0.0.1")
        [line] = output_of(process).splitlines()  # no line about retries
    assert "can't be reached" in line and str(LocalEmbedder().folder) in line


def test_a_vector_doesnt_depend_on_its_neighbours(folder):
    texts = ["un", "un deux trois quatre", "cinq deux", "trois", "deux un un"] * 3
    embedder = LocalEmbedder(folder)
    alone = np.concatenate([embedder.embed_some([text]) for text in texts])
    np.testing.assert_allclose(embedder.embed_some(texts), alone, atol=1e-4)
    assert len(np.unique(alone, axis=0)) == 5


def test_a_folder_is_known_by_its_content(folder, tmp_path):
    embedder = LocalEmbedder(str(folder))
    assert LocalEmbedder(shutil.copytree(folder, tmp_path / "copy")).identity == embedder.identity
    before = embedder(["un deux"])
    tiny_model(folder, seed=1)
    retrained = embedder(["un deux"])
    write_json(folder / "1_Pooling/config.json", {"pooling_mode": "cls", "include_prompt": True})
    assert not np.allclose(before, retrained) and not np.allclose(retrained, embedder(["un deux"]))


def test_lower_casing_follows_the_models_files(folder):
    assert not np.allclose(*LocalEmbedder(folder)(["UN", "un"]))
    write_json(folder / "sentence_bert_config.json", {"do_lower_case": True})
    assert np.allclose(*LocalEmbedder(folder)(["UN", "un"]))


def test_a_branch_stays_at_the_commit_that_was_downloaded(folder, monkeypatch):
    monkeypatch.setattr(sources, "ask_commit", lambda *_: "a" * 40)
    monkeypatch.setattr(sources, "fetch", lambda *_: folder)
    LocalEmbedder("some/model")(["un"])
    monkeypatch.setattr(sources, "ask_commit", lambda *_: "b" * 40)
    assert LocalEmbedder("some/model").identity == f"local:some/model@{'a' * 40}"
    shutil.rmtree(LocalEmbedder("some/model").folder)
    assert LocalEmbedder("some/model").identity == f"local:some/model@{'b' * 40}"


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("config.json", {"model_type": "mpnet"}, "architecture 'mpnet'"),
        ("config.json", {"model_type": "bert", "hidden_act": "silu"}, "activation 'silu'"),
        ("modules.json", [{"type": "st.models.Dense"}], "module 'Dense'"),
        ("1_Pooling/config.json", {"pooling_mode_max_tokens": True}, "pooling 'max_tokens'"),
        ("1_Pooling/config.json", {"pooling_mode": ["cls", "mean"]}, "pooling 'cls.mean'"),
        (
            "config_sentence_transformers.json",
            {"prompts": {"q": "query: "}, "default_prompt_name": "q"},
            "default prompt 'query: '",
        ),
        ("tokenizer.json", {}, "tokenizer.json is damaged"),
        ("model.safetensors", {}, "model.safetensors is damaged"),
        ("model.safetensors", None, "no model.safetensors"),
    ],
)
def test_an_unfit_model_is_refused_by_name(folder, file, content, message):
    (folder / file).unlink() if content is None else write_json(folder / file, content)
    with pytest.raises(EmbeddingError, match=message):
        LocalEmbedder(folder)(["un"])
    assert not LocalEmbedder(folder).is_downloaded()


def test_an_interrupted_conversion_leaves_no_model(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    embedder = LocalEmbedder(folder)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("reco_helpers.embeddings.local.settings.Settings.save", interrupt)
        embedder.download()
    assert not embedder.folder.exists()
    assert embedder(["un"]).shape == (1, 8)


def test_two_processes_convert_at_once(folder):
    code = f"from reco_helpers.embeddings import *; print(LocalEmbedder({str(folder)!r})(['un']))"
    first, second = map(output_of, [start_python(code), start_python(code)])
    assert first == second


@pytest.mark.parametrize("name", ["model.bin", "tokenizer.json", "settings.json"])
def test_a_half_copied_model_says_what_to_do(folder, name):
    file = LocalEmbedder(folder).download() / name
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    with pytest.raises(EmbeddingError, match="again"):
        LocalEmbedder(folder)(["un"])


@pytest.mark.parametrize("model", ["", "./no/such/folder", "granite", None])
def test_a_model_is_a_hub_name_or_a_folder(model):
    with pytest.raises(ValueError, match="model must be"):
        LocalEmbedder(model)
